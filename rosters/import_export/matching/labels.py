"""Values under a file's own labels become the pack's characteristics and resources. The rest become notes."""

import re

from campaign.engine.errors import Refused
from rosters.import_export.description import HIGHEST_SCORE, Description, Fighter
from rosters.import_export.matching.names import Names, without_brackets
from rosters.import_export.readers import phrases
from rosters.schema.sections import WarbandRules

_ALSO_CALLED = {
    "gold": ("gc", "cash", "gold crowns", "gold coins", "crowns", "treasury"),
    "treasure": ("wyrdstone", "shards", "wyrdstone shards", "valuables"),
}


def characteristics(rules: WarbandRules) -> dict[str, str]:
    """Each id, by the labels that can stand for it."""
    found: dict[str, str] = {}
    for place, (id, name) in enumerate(rules.characteristics.items(), 1):
        found |= dict.fromkeys([f"#{place}", plain(name), plain(id)], id)
    return found


def plain(label: str) -> str:
    return re.sub(r"[\s_.:-]", "", without_brackets(label)).casefold()


def sort_columns(fighter: Fighter, rules: WarbandRules, described: Description) -> None:
    ids, who = characteristics(rules), (fighter.name or fighter.type)[:60]
    if "#1" in fighter.columns and f"#{len(rules.characteristics)}" not in fighter.columns:
        raise Refused(f"{who}: a profile of bare numbers needs all {len(rules.characteristics)} of them.")
    for label, value in fighter.columns.items():
        id = ids.get(plain(label))
        if phrases.is_blank(value):
            continue
        # A column of this name holds a score in one sheet, and suits of armour in another.
        if plain(label) in ("armour", "armor") and value[0].isalpha():
            fighter.gear += phrases.mentions(value[: phrases.LONGEST_PHRASE], "item")
            continue
        if not id:
            fighter.notes.append(f"{label}: {value}")
            described.unplaced.append(label)
            continue
        if id in fighter.profile:
            raise Refused(f"{who}: {rules.characteristics[id]} is given twice.")
        score = re.fullmatch(r"""\+?([0-9]{1,3})(?:[.,]00?)?(?:\+|"|”|'')?( ?[(+*/].*)?""", value)
        if score and int(score[1]) <= HIGHEST_SCORE:
            fighter.profile[id] = int(score[1])
        if id not in fighter.profile or (score and score[2]):
            fighter.notes.append(f"{rules.characteristics[id]}: {value}")
            taken = (
                f"is read as {fighter.profile[id]}" if id in fighter.profile else "is no score, so his type's stands"
            )
            described.warnings.append(
                f"{who}: {rules.characteristics[id]} “{value[:30]}” {taken}. The notes have it as written."
            )
    fighter.columns = {}


def sort_labels(described: Description, rules: WarbandRules) -> None:
    resources = Names((id, [id, name, *_ALSO_CALLED.get(id, ())]) for id, name in rules.resources.items())
    amounts = {id: str(amount) for id, amount in described.purse.items()} | described.amounts
    described.purse, described.amounts = {}, {}
    for label, value in amounts.items():
        if not (found := resources.exact(without_brackets(label))):
            if value != "0":
                described.notes.append(f"{label}: {value}" if value else label)
                described.unplaced.append(label)
            continue
        try:
            amount = phrases.whole_number(value)
        except ValueError as fault:
            raise Refused(f"{label}: {fault}") from None
        if amount is not None and described.purse.setdefault(found.ids[0], amount) != amount:
            raise Refused(f"The {rules.resources[found.ids[0]]} is given twice. Remove one of the lines.")
    for fighter in described.fighters:
        sort_columns(fighter, rules, described)
    described.require_bounded()
