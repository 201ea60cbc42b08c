"""Items of which a campaign has only one."""

from collections.abc import Collection

from campaign.engine.errors import Refused
from campaign.leagues.models import Campaign, Entrant
from rosters import models
from rosters.rules.sheet import FOUND, GONE_FOR_GOOD, Sheet
from rosters.rules.state import Item
from rosters.store import warband_rules


def found_in_campaign(campaign: Campaign) -> set[str]:
    """Those that cannot be found: all that ever were, unless the rules put back one that nobody holds."""
    rules = warband_rules(campaign.stack)
    marks = models.Warband.objects.filter(campaign=campaign).values_list("marks", flat=True)
    if not rules.numbers.get("uniques_found_again"):
        return {id for each in marks for id in each.get(FOUND, ())}
    held = _owners(campaign, [id for id, rule in rules.items.items() if rule.unique], retired=False)
    return held.keys() | {id for each in marks for id in each.get(GONE_FOR_GOOD, ())}


def _owners(campaign: Campaign, types: Collection[str], retired: bool = True) -> dict[str, str]:
    """The name of the warband that has each. What the fallen carried is nobody's."""
    fallen = set(models.Warrior.objects.filter(campaign=campaign, count=0).values_list("uuid", flat=True))
    items = models.Item.objects.filter(campaign=campaign, type__in=types)
    if not retired:
        items = items.exclude(warband__entrant__status=Entrant.Status.RETIRED)
    rows = items.values_list("type", "holder", "warband__entrant__name")
    return {type_id: name for type_id, holder, name in rows if holder not in fallen}


def require_unowned(campaign: Campaign, sheet: Sheet, type_id: str) -> None:
    rule = sheet.rules.items.get(type_id)
    if rule and rule.unique and (owner := _owners(campaign, [type_id]).get(type_id)):
        raise Refused(f"There is only one {rule.name}, and {owner} have it. An organiser must take it from them first.")


def _held(sheet: Sheet) -> list[Item]:
    roster = sheet.roster
    return [item for holder in (None, *roster.living) for item in roster.gear(holder) if sheet.rule_of(item).unique]


def surplus(campaign: Campaign, sheet: Sheet) -> list[Item]:
    """What a roster from elsewhere cannot bring in: it has been found here already, or the roster has two."""
    held = _held(sheet)
    found = found_in_campaign(campaign) if held else set()
    first = {item.type: item for item in reversed(held)}
    return [item for item in held if item.type in found or item is not first[item.type]]


def left_behind(item: Item) -> str:
    return f"{item.name} is left behind, since this campaign has only one."


def settle_arrival(campaign: Campaign, sheet: Sheet) -> list[str]:
    """Drop the surplus, and count the rest as found here. Returns a sentence for each item dropped."""
    roster, dropped = sheet.roster, surplus(campaign, sheet)
    roster.items = [item for item in roster.items if item not in dropped]
    if (kept := [item.type for item in _held(sheet)]) or roster.marks.get(FOUND):
        roster.marks[FOUND] = kept
    roster.marks.pop(GONE_FOR_GOOD, None)
    return [left_behind(item) for item in dropped]
