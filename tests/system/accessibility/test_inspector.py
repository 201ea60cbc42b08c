"""A clean report means something only if a bad page gets a bad one."""

from tests.system.accessibility.inspector import Shown

ROW = "<li><label>Name <input></label></li>"
BAD = f"""<!doctype html><html lang="en"><title>Bad</title>
<style>
  body {{ background: white }}
  @media (prefers-color-scheme: dark) {{ h1 {{ color: #ddd }} }}
</style>
<main class="page"><h1>Bad</h1><p>Kurt</p>
<details><summary>More</summary><ul>{ROW * 9}<li><input></li></ul></details></main>
"""


def test_each_kind_of_fault_is_found(inspector):
    faults = "\n".join(inspector.faults(Shown("bad", "/", BAD, ("Kurt",))))
    for fault in (
        "(360 px, light): label (critical)",  # folded away, in the tenth row
        "(360 px, light): under 44 px",
        "(desktop, dark): color-contrast (serious)",
        "(320 px, long names): scrolls sideways",
    ):
        assert fault in faults
