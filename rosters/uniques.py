"""Items of which a campaign has only one."""

from collections.abc import Collection

from campaign.engine.errors import Refused
from campaign.leagues.models import Campaign
from rosters.models import Item, Warband, Warrior
from rosters.sheet import Sheet

# A mark on a roster: the types of unique item that have come to it, whether or not it still has them.
FOUND = "uniques"


def found_in_campaign(campaign: Campaign) -> set[str]:
    marks = Warband.objects.filter(campaign=campaign).values_list("marks", flat=True)
    return {id for each in marks for id in each.get(FOUND, ())}


def _owners(campaign: Campaign, types: Collection[str]) -> dict[str, str]:
    """The name of the warband that has each. What the fallen carried is nobody's."""
    fallen = set(Warrior.objects.filter(campaign=campaign, count=0).values_list("uuid", flat=True))
    items = Item.objects.filter(campaign=campaign, type__in=types)
    rows = items.values_list("type", "holder", "warband__entrant__name")
    return {type_id: name for type_id, holder, name in rows if holder not in fallen}


def require_unowned(campaign: Campaign, sheet: Sheet, type_id: str) -> None:
    rule = sheet.rules.items.get(type_id)
    if rule and rule.unique and (owner := _owners(campaign, [type_id]).get(type_id)):
        raise Refused(f"There is only one {rule.name}, and {owner} have it. An organiser must take it from them first.")


def settle_arrival(campaign: Campaign, sheet: Sheet) -> list[str]:
    """A roster from elsewhere leaves behind what has been found here already. Returns a sentence for each such item."""
    roster, found, kept, left = sheet.roster, found_in_campaign(campaign), [], []
    for item in [item for holder in (None, *roster.living) for item in roster.gear(holder)]:
        if not sheet.rule_of(item).unique:
            continue
        if item.type in found or item.type in kept:
            roster.items = [other for other in roster.items if other is not item]
            left.append(f"{item.name} is left behind: there is only one, and it has been found in this campaign.")
        else:
            kept.append(item.type)
    if kept or roster.marks.get(FOUND):
        roster.marks[FOUND] = kept
    return left
