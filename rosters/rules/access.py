"""Who will work for whom, and which types of warband an item is for. Both go by the tags of the type."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from rosters.schema.fighters import FighterType, WarbandType
from rosters.schema.items import ItemRule

if TYPE_CHECKING:
    from rosters.rules.sheet import Sheet


def _willing(hireling: FighterType, tags: Collection[str]) -> bool:
    return (not hireling.serves or any(tag in tags for tag in hireling.serves)) and not any(
        tag in tags for tag in hireling.shuns
    )


def works_for(id: str, hireling: FighterType, type_id: str, band: WarbandType) -> bool:
    if hireling.hired_by:
        return type_id in hireling.hired_by
    if id in band.hires_only:
        return True
    if not {id, *hireling.tags}.isdisjoint(band.never_hires):
        return False
    welcome = not band.hires_only or not {*hireling.tags, *hireling.serves}.isdisjoint(band.hires_only)
    return welcome and _willing(hireling, band.tags)


def will_serve(sheet: "Sheet", id: str, hireling: FighterType) -> bool:
    if works_for(id, hireling, sheet.roster.type, sheet.counts_as):
        return True
    return any(_willing(hireling, tags) for tags in sheet.hires_as) and not hireling.hired_by


def is_for(rule: ItemRule, type_id: str, band: WarbandType) -> bool:
    """A list of types, such as a house rule gives, overrules the tags."""
    if rule.only_warbands:
        return type_id in rule.only_warbands and type_id not in rule.not_warbands
    if type_id in rule.not_warbands or any(tag in band.tags for tag in rule.not_for):
        return False
    return not rule.only_for or any(tag in band.tags for tag in rule.only_for)


def suits(sheet: "Sheet", rule: ItemRule) -> bool:
    return is_for(rule, sheet.roster.type, sheet.counts_as)
