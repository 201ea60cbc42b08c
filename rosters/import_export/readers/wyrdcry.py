"""Exports of the Wyrdcry warband builder."""

import re

from rosters.import_export.description import Description, Fighter, Mention
from rosters.import_export.readers.fields import Fields, as_words

_STARTING_GOLD = 1000


def recognises(top: Fields) -> bool:
    return "fighters" in top and ("factionId" in top or "favour" in top)


def read(top: Fields) -> Description:
    described = Description("Wyrdcry builder", "wyrdcry", top.line("name"), top.line("factionId"))
    gold = top.number("gold")
    described.budget = _STARTING_GOLD if gold is None else gold
    described.amounts["favour"] = str(top.number("favour") or 0)
    own = {}
    for weapon in top.inners("customWeapons"):
        id, name = weapon.text("id"), weapon.line("name")
        told = as_words({key: weapon.raw(key) for key in ("range", "attacks", "hit", "crit", "special")})
        own[id] = Mention(name or id, "item", text=told)
    described.stash = _items(top, "stash", own)
    described.fighters = [_fighter(entry, own, described) for entry in top.inners("fighters")]
    described.notes += filter(None, [top.text("factionNotes")])
    carried = [*described.stash, *(item for fighter in described.fighters for item in fighter.gear)]
    if spare := [f"Home-made weapon, {each.name}: {each.text}" for each in own.values() if each not in carried]:
        described.notes += spare
        described.warnings.append("Home-made weapons that nobody carries are kept in the notes.")
    for ability in top.inners("customAbilities"):
        _ability(ability, described)
    described.notes += top.rest(described, "id")
    return described


def _items(owner: Fields, key: str, own: dict[str, Mention]) -> list[Mention]:
    return [own.get(id) or Mention(id, "item") for id in map(as_words, owner.each(key))]


def _fighter(entry: Fields, own: dict[str, Mention], described: Description) -> Fighter:
    if not (type := entry.line("fighterId")):
        raise entry.fault("fighterId", "this is missing.")
    fighter = Fighter(entry.line("customName"), type, with_kit=True, before_gear=True)
    fighter.experience, fighter.cost = entry.number("renown"), entry.number("costOverride")
    fighter.gear = _items(entry, "equipment", own) + _items(entry, "pendingEquipment", own)
    stats = entry.inner("statOverrides")
    fighter.columns = {"armour" if label == "defense" else label: stats.text(label) for label in stats.written}
    fighter.notes += filter(None, [entry.text("notes"), entry.text("specialRules")])
    if entry.flag("isPending") or entry.each("pendingEquipment"):
        described.warnings.append("Fighters and equipment that the file marks as pending count as bought.")
    if "defense" in stats:
        described.warnings.append("A changed defense is read as Armour. Version 0.5 had another scale, so check it.")
    fighter.notes += entry.rest(described, "instanceId")
    return fighter


def _ability(entry: Fields, described: Description) -> None:
    """It names its fighters in free text, or else the faction."""
    whose, text = entry.text("fighter"), entry.text("ability")
    names = {name.strip().casefold() for name in whose.split(",")}
    bearers = [fighter for fighter in described.fighters if fighter.name and fighter.name.casefold() in names]
    titled = re.fullmatch(r"(?s)(?:\[[^\]]{0,30}\] ?)?([^:\n]{1,60}): ?(.*)", text)
    if bearers and titled:
        for fighter in bearers:
            fighter.traits.append(Mention(titled[1].strip(), "rule", text=titled[2]))
    elif text:
        described.notes.append(" · ".join(filter(None, [whose, entry.text("type"), text])))
        described.warnings.append("Abilities that belong to no one fighter are kept in the notes.")
