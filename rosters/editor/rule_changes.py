"""What moving a campaign to other rules means for its warbands."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from campaign.editor.publishing.differences import plain
from campaign.editor.publishing.moving import Touch
from campaign.engine.errors import RuleError
from campaign.engine.packs.schema import Pack
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant
from rosters.models import Warband
from rosters.rules import market
from rosters.rules.legality import breaches, is_draft
from rosters.rules.sheet import Sheet
from rosters.schema.sections import WarbandRules
from rosters.store import OpenRoster, load_roster

Use = tuple[str, str, Any, Any]  # who, what, and its rule before and after


def _uses(old: Sheet, new: Sheet) -> Iterator[Use]:
    roster = old.roster
    kinds = [sheet.rules.warbands.get(roster.type) for sheet in (old, new)]
    # Its fighters count only where the warband has one.
    before, after = (kind and kind.model_copy(update={"fighters": {}}) for kind in kinds)
    yield "the warband's type", old.type.name, before, after
    for warrior in (*roster.living, None):
        who = warrior.name if warrior else "the stash"
        if warrior and not warrior.custom:
            was, now = (sheet.fighter_type(warrior.type, warrior.role) for sheet in (old, new))
            yield who, was.name if was else warrior.title, was, now
        for id in warrior.skills if warrior else ():
            if skill := old.rules.skills.get(id):
                yield who, skill.name, skill, new.rules.skills.get(id)
        for id in old.spells(warrior) if warrior else ():
            known = any(id in lore.spells for lore in new.rules.lores.values())
            yield who, old.spell(id).name, old.spell(id), new.spell(id) if known else None
        for item in roster.gear(warrior):
            if not item.custom:
                yield who, item.name, old.rules.items.get(item.type), new.rules.items.get(item.type)


def _notes(old: Sheet, new: Sheet) -> list[str]:
    users: dict[str, dict[str, None]] = defaultdict(dict)
    for who, what, before, after in _uses(old, new):
        if before is not None and plain(before) != plain(after):
            users[f"{what} is removed, but stays on the roster" if after is None else f"{what} changes"][who] = None
    notes = [f"{change}: {', '.join(names)}." for change, names in users.items()]
    if is_draft(old) and market.founding_gold(old) != market.founding_gold(new):
        notes.append(f"It has not mustered yet, and keeps the {market.money(old, market.gold(old))} that it has left.")
    return notes


def _breaches(sheet: Sheet) -> list[str] | None:
    """None if one of the limits cannot be worked out."""
    try:
        return [str(breach) for breach in breaches(sheet)]
    except RuleError:
        return None


def _touch(entrant: Entrant, old: Sheet, new: Sheet) -> Touch:
    notes, was, now = _notes(old, new), _breaches(old), _breaches(new)
    if entrant.status == Entrant.Status.RETIRED:
        return Touch(entrant, new.rating, notes)
    lost = [what for _, what, before, after in _uses(old, new) if before is not None and after is None]
    if was is not None and now is None:
        lost.append("the limits on its roster")
    notes += [f"Against the new rules, but left as it is. {each}" for each in now or () if each not in (was or ())]
    return Touch(entrant, new.rating, notes, list(dict.fromkeys(lost)))


def touched(campaign: Campaign, old: Pack, new: Pack) -> list[Touch]:
    assert isinstance(old, WarbandRules) and isinstance(new, WarbandRules)
    touches = []
    for warband in Warband.objects.filter(campaign=campaign).select_related("entrant").order_by("entrant__name"):
        roster = load_roster(warband)
        touch = _touch(warband.entrant, Sheet(old, roster), Sheet(new, roster))
        if touch.notes or touch.lost or touch.rating != warband.entrant.rating:
            touches.append(touch)
    return touches


def rate_afresh(operation: Operation) -> None:
    for id in Warband.objects.filter(campaign=operation.campaign).values_list("uuid", flat=True):
        opened = OpenRoster(operation, id)
        if is_draft(opened.sheet):
            # A draft's gold is worked out from its type's purse, so what the new rules would add or take is set off.
            marks = opened.sheet.roster.marks
            marks.pop(market.PURSE_KEPT, None)
            if kept := market.gold(opened.sheet) - market.founding_gold(opened.sheet):
                marks[market.PURSE_KEPT] = kept
        opened.save()
