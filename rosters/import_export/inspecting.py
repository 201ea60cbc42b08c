"""What importing a file would find under the shipped rules. It needs no database."""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from typing import IO, Any

from campaign.engine.errors import Refused
from campaign.engine.packs.loading import build_pack, parse_file, parse_files, read_folder
from campaign.engine.prose.expressions import listed
from campaign.packs.store import shipped_folders
from rosters.import_export import games
from rosters.import_export.description import Description
from rosters.import_export.matching.arrival import Arrival
from rosters.import_export.matching.names import key
from rosters.import_export.reading import Reading, read, text_of
from rosters.import_export.writers.chat import counted
from rosters.import_export.writers.spreadsheet import RANKS
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.sections import WarbandRules

_ASSUMED = "mordheim"


@cache
def _layers(id: str) -> tuple[dict[str, Any], ...]:
    layer = parse_files(read_folder(next(folder for folder in shipped_folders() if folder.name == id)))
    return (*(_layers(layer["extends"]) if "extends" in layer else ()), layer)


@cache
def _rules(id: str) -> WarbandRules | None:
    pack = build_pack(_layers(id))
    return pack if isinstance(pack, WarbandRules) else None


def _games(reading: Reading) -> Iterator[str]:
    """The packs to try. Reading one is most of the command's time, so the likeliest comes first."""
    folders = {folder.name: folder for folder in shipped_folders()}
    if named := [id for id in (getattr(reading, "setting", ""), reading.game.casefold()) if id in folders]:
        yield named[0]
        return
    for id in sorted(folders, key=lambda id: id != _ASSUMED):
        head = parse_file("pack.yaml", read_folder(folders[id]).get("pack.yaml", ""))
        if "extends" not in head and key(reading.game) in ("", key(head.get("name", ""))):
            yield id


def best_arrival(reading: Reading) -> Arrival:
    """For a file that names no game, under the rules that know most of its fighters and columns."""
    tried, refusals = list[tuple[int, Arrival]](), []
    for rules in filter(None, map(_rules, _games(reading))):
        try:
            games.prepare(attempt := deepcopy(reading), rules)
            arrival = games.arrive(attempt, rules)
        except Refused as refusal:
            refusals.append(refusal)
            continue
        if not isinstance(attempt, Description) or attempt.game:
            return arrival
        misfit = len(set(attempt.unplaced)) + sum(each.status == "unknown" for each in arrival.fighters)
        if not misfit or any(len(each.profile) == len(rules.characteristics) for each in attempt.fighters):
            return arrival
        tried.append((misfit, arrival))
    if tried:
        return min(tried, key=lambda pair: pair[0])[1]
    raise refusals[0] if refusals else Refused(f"That file is for “{reading.game[:60]}”, which is not a shipped game.")


def _warrior(sheet: Sheet, warrior: Warrior) -> dict[str, Any]:
    skills = sheet.rules.skills
    return {
        "name": warrior.name,
        "type": warrior.title,
        "rank": "Leader" if warrior.leader else RANKS[warrior.role],
        "models": warrior.count,
        "experience": warrior.experience,
        "advances_due": sheet.advances_due(warrior),
        "profile": {
            id: sheet.characteristic(warrior, id) for id in sheet.rules.characteristics if id in warrior.profile
        },
        "equipment": counted(item.name for item in sheet.roster.gear(warrior)),
        "skills": [skills[id].name if id in skills else id for id in warrior.skills],
        "spells": [sheet.spell(id).name for id in warrior.spells],
        "effects": [effect.name for effect in sheet.roster.effects_on(warrior)],
        "notes": warrior.notes,
    }


def _choice_needed(arrival: Arrival) -> list[str]:
    if not arrival.needs_a_type:
        return []
    names = [arrival.sheet.rules.warbands[id].name for id in arrival.likeliest]
    likeliest = f" The likeliest {'are' if names[1:] else 'is'} {listed(names)}." if names else ""
    return [f"{arrival.why_a_type_is_needed} The player must choose a type when importing it.{likeliest}"]


def report(arrival: Arrival) -> dict[str, Any]:
    sheet, roster = arrival.sheet, arrival.sheet.roster
    hired = [warrior for warrior in roster.living if warrior.role == "hired"]
    rated = sum(sheet.figure("rating", each) for each in hired) if "rating" in sheet.rules.warrior_figures else 0
    return {
        "format": arrival.format,
        "game": sheet.rules.id,
        "name": roster.name,
        "type": sheet.type.name,
        "type_id": None if roster.custom else roster.type,
        "type_must_be_chosen": arrival.needs_a_type,
        "likeliest_types": list(arrival.likeliest),
        "heroes": arrival.models("hero"),
        "hired_swords": arrival.models("hired"),
        "henchmen": arrival.models("henchman"),
        "groups": sum(warrior.role == "henchman" for warrior in roster.living),
        "fallen": sum(warrior.lost for warrior in roster.warriors),
        **{id: roster.purse.get(id, 0) for id in ("gold", "treasure", *sheet.rules.resources)},
        "gold_is_a_guess": arrival.gold_is_guess,
        "rating": sheet.rating,
        "rating_without_hired_swords": sheet.rating - rated,
        "flagged": bool(irregular := arrival.irregular),
        "warnings": [*_choice_needed(arrival), *arrival.warnings, *irregular],
        "warriors": [_warrior(sheet, warrior) for warrior in roster.living],
        "stash": counted(item.name for item in roster.gear(None)),
        "notes": roster.notes,
    }


def inspect(file: IO[bytes]) -> dict[str, Any]:
    text, note = text_of(file)
    arrival = best_arrival(read(text))
    arrival.warnings += [note] if note else []
    return report(arrival)
