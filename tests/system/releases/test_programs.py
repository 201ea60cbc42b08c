"""A program or a pack that follows a release's docs works in every later one."""

from importlib.metadata import version

from tests.system.releases.conftest import RELEASES
from tests.system.releases.surface import missing_from_today


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def test_this_version_has_its_files():
    assert version("wyrdledger") in [folder.name for folder in RELEASES], "run: python -m tests.system.releases.freeze"


def test_no_route_command_flag_verb_key_or_id_has_gone(release):
    assert missing_from_today(lines_of(release / "surface.txt")) == []


def test_a_key_may_become_optional_but_not_required():
    lines = ["verb item: count", "verb item: item (optional)", "verb item: colour (optional)"]
    assert missing_from_today(lines) == sorted(lines[1:])
