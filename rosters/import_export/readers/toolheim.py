"""Toolheim's YAML, which players type by hand."""

import re
from typing import Any

from campaign.engine.errors import Refused
from rosters.import_export.description import Description, Fighter
from rosters.import_export.readers import phrases
from rosters.import_export.readers.fields import Fields, as_words, plain_key

_EXPERIENCE = re.compile(r"\[([^\[\]]*)\]|\(\s*(\d+)\s*e?xp\s*\)|\b(\d+)\s*e?xp$", re.IGNORECASE)
_NAME_AND_TYPE = re.compile(r"(.*?) ?\(((?:[^()]|\([^()]*\))*)\)")
_HEADINGS = ("hero", "group", "henchman", "henchmen", "name")


def recognises(top: Fields) -> bool:
    return any(key in top for key in ("heros", "heroes", "henchmen"))


def read(top: Fields) -> Description:
    described = Description("Toolheim YAML", "mordheim")
    heading = top.line("warband")
    found = _NAME_AND_TYPE.fullmatch(heading)
    described.name, described.type = (found[1], found[2].strip()) if found else (heading, "")
    for id, keys in (("gold", ("gc", "gold")), ("treasure", ("shards", "wyrdstone"))):
        if (amount := top.number(*keys)) is not None:
            described.purse[id] = amount
    described.stash = top.mentions("item", "equipment", "stash")
    if side := top.line("alignment"):
        described.alignment = side.casefold().replace("chaotic", "evil").replace("lawful", "good")
        described.notes.append(f"Alignment: {side}")
    for role, names in (("hero", ("heros", "heroes")), ("henchman", ("henchmen",)), ("hired", ("hiredswords",))):
        described.fighters += [_fighter(entry, role, described) for entry in top.inners(*names)]
    for note in top.each("notes"):
        _note(note, described)
    if stated := re.search(r"(?i)warband rating:? *(\d{1,6})", "\n".join(described.notes)):
        described.rating = int(stated[1])
    described.notes += top.rest(described, "active")
    for stray in top.unread.values():
        if re.search(r"(?i)^(hero|group): ", as_words(top.written[stray])) or plain_key(stray) in _HEADINGS[:2]:
            raise top.fault(stray, "warriors belong under “heros:” or “henchmen:”, each after a dash.")
    return described


def _note(note: Any, described: Description) -> None:
    """Players park a warrior who is away among the notes."""
    if isinstance(note, dict) and ("hero" in note or "group" in note):
        try:
            fighter = _fighter(Fields(note), "hero" if "hero" in note else "henchman", described)
        except Refused:
            described.notes.append(as_words(note))
        else:
            fighter.left_out = True
            described.fighters.append(fighter)
    else:
        described.notes.append(as_words(note))


def _fighter(entry: Fields, role: str, described: Description) -> Fighter:
    key = next((key for key in _HEADINGS if key in entry), "hero" if role != "henchman" else "group")
    fighter = entry.parsed(lambda text: _heading(text, role), key)
    if entry.flag("hiredsword"):
        fighter.role = "hired"
    fighter.columns = entry.parsed(phrases.labelled_values, "stats")
    for name in ("weapons", "armour", "armor", "equipment"):
        fighter.gear += entry.mentions("item", name)
    for name, kind in (("rules", "rule"), ("skills", "skill"), ("injuries", "injury"), ("spells", "spell")):
        fighter.traits += entry.mentions(kind, name)
    fighter.skill_lists = entry.names("skilllists", "skillists")
    fighter.notes += filter(None, [entry.text("notes"), *entry.rest(described)])
    return fighter


def _heading(text: str, role: str) -> Fighter:
    text = phrases.one_line(text)
    form = "Name (3 Type) [0XP]" if role == "henchman" else "Name (Type) [0XP]"
    if len(text) > 300:
        raise ValueError("a heading has at most 300 characters.")
    experience = None
    if marks := list(_EXPERIENCE.finditer(text))[-1:]:
        mark = marks[0]
        if not text[mark.end() :].strip():
            written = next(group for group in mark.groups() if group is not None)
            experience = phrases.whole_number(re.sub(r"(?i)^\s*e?xp:?", "", written))
            text = text[: mark.start()].strip()
    if not (found := _NAME_AND_TYPE.fullmatch(text)) or not found[2].strip():
        raise ValueError(f"“{text}” does not say what type of warrior this is. Write it as {form}.")
    kind = phrases.mention(found[2].strip(), "item")
    if empty := re.fullmatch(r"0 ?x? (.+)", kind.name):
        return Fighter(found[1], empty[1], role, 0, experience)
    name = phrases.one_line(re.sub(r"\{[^{}]*\}", "", found[1]))
    return Fighter(name, kind.name, role, kind.count, experience, notes=re.findall(r"\{([^{}]*)\}", found[1]))
