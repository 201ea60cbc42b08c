"""Saves of the Mordheim Roster Builder, which hold its own ids and no profiles. `builder.toml` explains the ids."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from campaign.engine.expressions.values import LARGEST_NUMBER
from rosters.import_export.description import Description, Fighter, Mention
from rosters.import_export.readers.fields import Fields, as_words

_OF_THE_APP = ("uid", "uidSeq", "xpPaid", "joined", "missWhy", "budget", "ledger", "format")


@cache
def _ids() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def recognises(top: Fields) -> bool:
    return "wb" in top and "models" in top


def read(top: Fields) -> Description:
    id, subtype, names = top.line("wb"), top.line("subtype"), _ids()["warbands"]
    kind = names.get(f"{id} {subtype}") or f"{names.get(id, id)} {subtype}".strip()
    described = Description("Mordheim Roster Builder", "mordheim", top.line("name"), kind)
    stash, units, leader = top.inner("stash"), _ids()["units"].get(id, {}), top.text("leaderUid")
    described.purse["treasure"] = stash.number("wyrd") or 0
    if (cash := top.number("goldNow", least=-LARGEST_NUMBER)) is None:
        described.budget = stash.number("gold") or top.number("budget")
    else:
        described.purse["gold"] = max(0, cash)
        described.warnings += [f"The file is {-cash} gold in debt. The warband starts from 0."] if cash < 0 else []
    described.stash = [_item(each.line("name", "key"), each.count("qty")) for each in stash.inners("items")]
    described.stash = [each for each in described.stash if each.name and each.count]
    for entry in top.inners("models"):
        fighter = _fighter(entry, units, described)
        fighter.leader = bool(leader) and entry.text("uid") == leader
        described.fighters.append(fighter)
    for entry in (*top.inners("hired"), *top.inners("dp")):
        fighter = _fighter(entry, {}, described)
        fighter.role, fighter.with_kit = "hired", True
        described.fighters.append(fighter)
    for entry in top.inners("fallen"):
        fighter = _fighter(entry.inner("m"), units, described)
        fighter.role, fighter.fate = "hero" if entry.text("kind") == "hero" else "henchman", "Died before the import."
        described.fighters.append(fighter)
    _campaign(top, described)
    described.notes += top.rest(described, *_OF_THE_APP)
    return described


def _campaign(top: Fields, described: Description) -> None:
    house, usual = top.inner("house"), _ids()["house"]
    plain = {key: value for key, value in house.written.items() if not isinstance(value, dict)}
    if changed := as_words({key: value for key, value in plain.items() if value != usual.get(key, False)}):
        described.notes.append(f"House rules in the Roster Builder: {changed}")
        described.warnings.append("The file's house rules are kept in the notes. This campaign's rules apply.")
    campaign = top.inner("campaign")
    if districts := campaign.text("districts"):
        described.notes.append(f"Districts: {districts}")
    if campaign.each("log") or campaign.each("battles") or top.each("ledger"):
        described.warnings.append("The app's own chronicle and accounts stay in the file.")


def _item(key: str, count: int, paid: int | None = None) -> Mention:
    bare = re.sub(r" ?\(1\. gratis\)", "", key)
    return Mention(_ids()["equipment"].get(bare, bare), "item", count, paid=paid)


def _changes(changes: Fields) -> dict[str, int]:
    return {key: amount for key in changes.written if (amount := changes.number(key, least=-100))}


def _fighter(entry: Fields, units: dict[str, str], described: Description) -> Fighter:
    if not (id := entry.line("uid_def", "key")):
        raise entry.fault("uid_def", "this is missing.")
    fighter = Fighter(entry.line("name"), units.get(id, id), count=entry.count("qty"))
    fighter.experience, fighter.misses = entry.number("exp"), entry.number("miss") or 0
    fighter.role = "hero" if entry.flag("promoted") else ""
    fighter.increases, fighter.skill_lists = _changes(entry.inner("adv")), entry.names("promoCats")
    common, rare = entry.inner("eq"), entry.inner("rare")
    fighter.gear = [_item(key, count) for key in common.written if (count := common.number(key))]
    for key in rare.written:
        held = rare.inner(key)
        fighter.gear += [_item(key, count, held.number("paid"))] if (count := held.count("q")) else []
        fighter.notes += [f"{_item(key, 1)} on: {_item(on, 1)}"] if (on := held.line("on")) else []
    fighter.gear += [_item(as_words(each), 1) for each in entry.each("mut")]
    fighter.traits = [Mention(as_words(each), "skill") for each in entry.each("skills")]
    for spell in entry.inners("spells"):
        fighter.traits.append(Mention(spell.line("name"), "spell", 1 + (spell.number("red") or 0)))
    for hurt in entry.inners("inj"):
        name = hurt.line("name", "code")
        fighter.traits.append(Mention(name, "injury", text=hurt.text("text"), modifies=_changes(hurt.inner("mod"))))
    fighter.notes += entry.rest(described, *_OF_THE_APP)
    return fighter
