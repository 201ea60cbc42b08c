"""Saves of Mordheim Companion. Its three layouts have no version number, and differ in their keys."""

from dataclasses import replace

from rosters.import_export.description import Description, Fighter, Mention
from rosters.import_export.readers import phrases
from rosters.import_export.readers.fields import Fields

_PROFILE = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
_ROLES = {"true": "hero", "false": "henchman", "0": "henchman", "1": "hero", "2": "hired", "": ""}
_OF_THE_APP = ("id", "limit", "log", "bodycount", "routlimit")
_OF_THE_TYPE = (
    *("warband", "warbandId", "max", "maximum", "equipment", "equipmentList", "ethnicity"),
    *("totalCost", "position", "fixedEquipment"),
)


def recognises(top: Fields) -> bool:
    return "faction" in top and ("warriors" in top or "units" in top)


def read(top: Fields) -> Description:
    entries = top.inners("warriors", "units")
    layout = "C" if "units" in top else "B" if any("WarriorType" in entry for entry in entries) else "A"
    described = Description(f"Mordheim Companion, layout {layout}", "mordheim", top.line("name"), top.line("faction"))
    for id, name in (("gold", "cash"), ("treasure", "treasure")):
        if (amount := top.number(name)) is not None:
            described.purse[id] = amount
    described.rating = top.number("rating")
    described.stash = _mentions(top, "stash", "item")
    described.effects = _mentions(top, "warbandRules", "rule")
    described.fighters = [_fighter(entry, layout, described) for entry in entries]
    if log := top.each("log"):
        described.warnings.append(f"The app's own history, {len(log)} steps, stays in the file.")
    described.notes += top.rest(described, *_OF_THE_APP)
    return described


def _mentions(owner: Fields, key: str, kind: str) -> list[Mention]:
    found = []
    for place, written in enumerate(owner.each(key), 1):
        entry = Fields(written if isinstance(written, dict) else {"name": written}, f"{owner.place(key)} › {place}")
        name = entry.line("name", "weapon", "equipmentName", "rule", "ruleName", "spellName", "injuryName", "skill")
        if not name:
            raise entry.fault("name", "this is missing.")
        each, text = phrases.mention(name, kind), entry.text("text", "effect")
        if kind == "item":
            told = {"Range": entry.text("range", "distance"), "Strength": entry.text("strength")}
            parts = [f"{label} {value}" for label, value in told.items() if value not in ("", "0", "Melee")]
            text = ". ".join(filter(None, [*parts, entry.text("traits").replace(";", ", "), text]))
        if count := each.count * entry.count("quantity"):
            found.append(replace(each, count=count, text=text, paid=entry.number("price")))
    return found


def _fighter(entry: Fields, layout: str, described: Description) -> Fighter:
    fighter = Fighter(entry.line("name"), entry.line("type", "warriorType"), count=entry.count("headCount"))
    if not fighter.type:
        raise entry.fault("WarriorType" if layout == "B" else "type", "this is missing.")
    fighter.experience, fighter.cost = entry.number("xp", "experience"), entry.number("cost")
    fighter.skill_lists = entry.names("skills" if layout == "A" else "skillLists")
    if layout == "C":
        stats = entry.inner("stats")
        fighter.columns = {label: stats.text(label) for label in stats.written} | {"Sv": entry.text("armour")}
        fighter.role = "hero" if fighter.skill_lists else "henchman"
    else:
        fighter.columns = {label: entry.text(label) for label in _PROFILE}
        if (rank := entry.text("hero").casefold()) not in _ROLES:
            raise entry.fault("hero", f"“{rank[:60]}” is not a rank.")
        fighter.role = _ROLES[rank]
    for key in ("weapons", "armour", "wargear", *(["equipment"] if layout == "B" else [])):
        fighter.gear += _mentions(entry, key, "item") if (layout, key) != ("C", "armour") else []
    if entry.flag("hasFreeDagger"):
        fighter.gear.insert(0, Mention("Dagger", "item", paid=0))
    for key, kind in (("rules", "rule"), ("spells", "spell"), ("injuries", "injury")):
        fighter.traits += _mentions(entry, key, kind)
    fighter.traits += [Mention(key.title(), "rule") for key in ("large", "animal") if entry.flag(key)]
    if (rating := entry.number("rating")) is not None and fighter.role == "hired":
        fighter.usual["rating"] = rating
    fighter.notes += entry.rest(described, *_OF_THE_TYPE)
    return fighter
