"""Items of which a campaign has only one."""

from collections.abc import Collection

from campaign.engine.errors import Refused
from campaign.leagues.models import Campaign
from rosters import models
from rosters.sheet import Sheet
from rosters.state import Item

# A mark on a roster: the types of unique item that have come to it, whether or not it still has them.
FOUND = "uniques"


def found_in_campaign(campaign: Campaign) -> set[str]:
    marks = models.Warband.objects.filter(campaign=campaign).values_list("marks", flat=True)
    return {id for each in marks for id in each.get(FOUND, ())}


def _owners(campaign: Campaign, types: Collection[str]) -> dict[str, str]:
    """The name of the warband that has each. What the fallen carried is nobody's."""
    fallen = set(models.Warrior.objects.filter(campaign=campaign, count=0).values_list("uuid", flat=True))
    items = models.Item.objects.filter(campaign=campaign, type__in=types)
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
    return [left_behind(item) for item in dropped]
