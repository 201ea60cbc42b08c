"""The entries that stand in the way of a change, by name and with a link to each."""

from collections.abc import Sequence

from campaign.editor.access import Desk
from campaign.editor.contents import sections_of
from campaign.editor.publishing.fault_wording import AtFault, FaultWording
from campaign.engine.errors import PackFault
from campaign.engine.packs.layers import Path


def in_the_way(desk: Desk, faults: Sequence[PackFault]) -> list[tuple[AtFault, str]]:
    at_fault = FaultWording([desk.bench.layers()], {}).entries(faults, once_sound=False) if faults else []
    return [(each, _link(desk, each.path)) for each in at_fault]


def _link(desk: Desk, path: Path) -> str:
    found = sections_of(desk.bench).get(str(path[0])) if path else None
    if found and found.by_entry and len(path) > 1:
        return desk.url("editor-entry", *path)
    return desk.url("editor-section", found.key) if found else ""
