"""Saving one entry from its form."""

from typing import Any

from campaign.editor.contents import put
from campaign.editor.forms.fields import Place
from campaign.editor.forms.paper import Paper
from campaign.editor.workbench import Path, Workbench, stamp
from campaign.engine.errors import PackError, PackFault
from campaign.engine.packs.layers import differences, merge_layers, outdated, overlay, without_outdated
from campaign.engine.packs.walking import at


def drop_outdated(paper: Paper, path: Path) -> list[str]:
    """Take out each summary whose steps have changed on this paper, and return what they said."""
    before, after = ({path[0]: {path[-1]: each}} for each in (paper.opened, paper.working))
    said = [at(after, place) for place in outdated(before, after)]
    paper.working = without_outdated(before, after)[path[0]][path[-1]]
    return said


def save_entry(bench: Workbench, path: Path, paper: Paper, seen: str) -> list[PackFault]:
    """Faults in the entry are left on the paper, and those elsewhere returned. May raise `Conflict`.

    If someone else has changed the entry, only what was changed on this paper is laid over it. Where both changed
    the same field, `seen` must be the stamp of their version.
    """
    wanted, theirs = paper.working, bench.get(path)
    if paper.opened is not None and theirs is not None and theirs != paper.opened:
        mine, others = (differences({"": paper.opened}, {"": each}) for each in (wanted, theirs))
        wanted = overlay({"": theirs}, mine).get("")
        seen = seen if _clash(mine, others) else stamp(theirs)
    try:
        bench.save(lambda rules: put(rules, path, wanted), {tuple(path): seen})
    except PackError as error:
        checked: Any = merge_layers(bench.layers(layer=bench.layer_with(lambda rules: put(rules, path, wanted))))
        for key in path:
            checked = (checked or {}).get(key)
        here = [fault for fault in error.faults if fault.path[: len(path)] == tuple(path)]
        paper.faults = [(_as_shown(fault.path[len(path) :], checked, paper.working), fault.message) for fault in here]
        return [fault for fault in error.faults if fault not in here]
    return []


def _clash(mine: Any, theirs: Any) -> bool:
    """Whether two sets of changes give one field different values. A list is one field."""
    if isinstance(mine, dict) and isinstance(theirs, dict):
        return any(_clash(mine[key], theirs[key]) for key in mine.keys() & theirs.keys())
    return bool(mine != theirs)


def _as_shown(place: Place, checked: Any, working: Any) -> Place:
    """A table's rows are checked in the order of their rolls, which need not be the form's."""
    if not isinstance(working, dict) or "rows" not in working:
        return place
    if not place:
        return ("rows",)
    if place[0] != "rows" or len(place) < 2 or checked["rows"] == working["rows"]:
        return place
    rolls, roll = [row.get("roll") for row in working["rows"]], checked["rows"][place[1]].get("roll")
    return ("rows", rolls.index(roll), *place[2:]) if roll in rolls else ("rows",)
