"""An export of ours, held to a campaign's rules. The file may have been edited, so it is checked as a pack is."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, fields, replace
from typing import Any, get_args
from uuid import uuid4

from pydantic import TypeAdapter, ValidationError

from campaign.engine.errors import Refused
from campaign.engine.expressions.glossary import TEXT
from campaign.engine.expressions.parsing import Expression
from campaign.engine.expressions.values import LARGEST_NUMBER
from campaign.engine.packs.references import few_hints
from campaign.engine.packs.steps import Step, rules_within
from campaign.engine.packs.walking import walk
from campaign.leagues.models import Entrant
from campaign.packs.checking import check_pack
from rosters.import_export.description import MOST_EACH, MOST_FIGHTERS, MOST_IN_GROUP, Description, Fighter
from rosters.import_export.matching import fighter_types
from rosters.import_export.matching.arrival import Arrival, builds_warbands
from rosters.import_export.matching.catalogue import catalogue_of
from rosters.import_export.matching.warband_types import HOME_MADE, warband_type
from rosters.import_export.own_format import VERSION, Export, first_fault
from rosters.operations.amending import NAME_LENGTH, NOTES_LENGTH
from rosters.rules import market
from rosters.rules.legality import is_draft
from rosters.rules.sheet import Sheet
from rosters.rules.state import PARTS, Roster
from rosters.schema.fighters import FighterType, Role, WarbandType
from rosters.schema.items import ItemRule
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectKind, EffectRule, Trait
from rosters.store import TABLES
from rosters.verbs.warriors import Mark

MOST_ON_FILE = {"warrior": 400, "item": 2000, "effect": 500}
LONGEST_RULES = 100_000
_SMALL = {"count": MOST_IN_GROUP, "lost": 1000, "advances": 1000, "place": LARGEST_NUMBER, "experience": LARGEST_NUMBER}
# Marks that the code counts with, though no pack need declare them.
_COUNTED = {"able", market.PURSE_KEPT}
_NAMING = {"foe", "attacker"}
_UNDER_WAY = ("settling", "afield")


def vet(export: Export, rules: WarbandRules, counts_as: str = "") -> Arrival:
    """`counts_as` is the player's choice, for a type that the rules lack."""
    _require_well_formed(export.warband, rules)
    roster = _with_new_ids(export.warband)
    arrival = Arrival(Sheet(rules, roster), f"Wyrdledger export, version {VERSION}")
    if roster.type not in rules.warbands:
        _adopt_type(arrival, export.type_name or roster.type, counts_as)
    _require_sound_rules(arrival)
    _settle(arrival)
    return arrival


def _faults_in(value: Any, where: str) -> Iterator[str]:
    if isinstance(value, float) or (isinstance(value, int) and abs(value) > LARGEST_NUMBER):
        yield f"{where}: a number is whole, and at most {LARGEST_NUMBER:,}"
    elif isinstance(value, str) and len(value) > NOTES_LENGTH:
        yield f"{where}: a text has at most {NOTES_LENGTH:,} characters"
    elif isinstance(value, dict | list):
        if len(value) > 200:
            yield f"{where}: this has at most 200 entries"
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _faults_in(inner, f"{where} › {str(key)[:60]}")


def _row_faults(kind: str, part: Any, where: str, rules: WarbandRules) -> Iterator[str]:
    """What the database, or a rule that counts with a mark, would choke on."""
    columns = {column.name: column for column in TABLES[kind]._meta.concrete_fields}
    for name in (each.name for each in fields(part) if each.name in columns and each.name != "id"):
        value = getattr(part, name)
        yield from _faults_in(value, f"{where} › {name}")
        longest = columns[name].max_length if name not in ("holder", "item") else None
        if isinstance(value, str) and longest and len(value) > longest:
            yield f"{where} › {name}: this has at most {longest} characters"
        if name in _SMALL and not 0 <= value <= _SMALL[name]:
            yield f"{where} › {name}: this is a number from 0 to {_SMALL[name]:,}"
    if not part.name.strip():
        yield f"{where} › name: this is empty"
    for name, value in getattr(part, "marks", {}).items():
        if name == "uniques" and not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
            yield f"{where} › marks › uniques: this must be a list of ids"
        elif name in _COUNTED | rules.marks.keys() and not _fits_mark(name, value, rules):
            yield f"{where} › marks › {name}: this must be a whole number"


def _fits_mark(mark: str, held: Any, rules: WarbandRules) -> bool:
    """Text is only for a mark that some rule fills with text."""
    if not isinstance(held, str) or mark in _NAMING:
        return isinstance(held, int | str)
    values = [step.mark[mark] for step in rules_within(rules) if isinstance(step, Mark) and mark in step.mark]
    return any(rules.glossary().kind(value.tree, {}) == TEXT for value in values)


def _faults(roster: Roster, rules: WarbandRules) -> Iterator[str]:
    for kind, most in MOST_ON_FILE.items():
        if len(roster.parts(kind)) > most:
            yield f"warband › {kind}s: a roster has at most {most:,}"
    if len(roster.living) > MOST_FIGHTERS:
        yield f"warband › warriors: at most {MOST_FIGHTERS} can be alive"
    if len(roster.name) > NAME_LENGTH:
        yield f"warband › name: this has at most {NAME_LENGTH} characters"
    if roster.status not in Entrant.Status.values:
        yield f"warband › status: this must be one of {', '.join(Entrant.Status.values)}"
    if any(amount < 0 for amount in roster.purse.values()):
        yield "warband › purse: an amount cannot be less than nothing"
    yield from _row_faults("warband", roster, "warband", rules)
    ids = Counter([roster.id, *(part.id for kind in PARTS for part in roster.parts(kind))])
    known = {"holder": {None, *(w.id for w in roster.warriors)}, "item": {None, *(item.id for item in roster.items)}}
    for kind in PARTS:
        for place, part in enumerate(roster.parts(kind), 1):
            where = f"warband › {kind}s › {place}"
            yield from _row_faults(kind, part, where, rules)
            if ids[part.id] > 1 or not part.id:
                yield f"{where} › id: each thing needs an id of its own"
            for name, among in known.items():
                if getattr(part, name, None) not in among:
                    yield f"{where} › {name}: nothing in the file has this id"
    held = Counter(part.holder for kind in ("item", "effect") for part in roster.parts(kind))
    for place, warrior in enumerate(roster.warriors, 1):
        where = f"warband › warriors › {place}"
        if warrior.role not in get_args(Role):
            yield f"{where} › role: this must be one of {', '.join(get_args(Role))}"
        if warrior.alive and (tiers := getattr(rules, "tiers", None)) and warrior.tier not in tiers:
            yield f"{where} › tier: this must be one of {', '.join(tiers)}"
        if warrior.count > 1 and warrior.role != "henchman":
            yield f"{where} › count: only henchmen come in groups"
        if held[warrior.id] + len(warrior.skills) + len(warrior.spells) > 2 * MOST_EACH:
            yield f"{where}: a warrior has at most {2 * MOST_EACH} items, skills and effects"
    for place, effect in enumerate(roster.effects, 1):
        if effect.kind not in get_args(EffectKind):
            yield f"warband › effects › {place} › kind: this must be one of {', '.join(get_args(EffectKind))}"
    if sum(warrior.leader for warrior in roster.living) > 1:
        yield "warband › warriors: only one can be the leader"


def _require_well_formed(roster: Roster, rules: WarbandRules) -> None:
    if fault := next(_faults(roster, rules), None):
        raise Refused(f"{fault}.")


def _with_new_ids(roster: Roster) -> Roster:
    """So that one file can be imported twice. A mark may hold an id too."""
    old = [roster.id, *(part.id for kind in PARTS for part in roster.parts(kind))]
    ids = {id: str(uuid4()) for id in old}

    def renamed(value: Any, is_id: bool = False) -> Any:
        if isinstance(value, dict):
            return {renamed(key): renamed(inner, key in ("id", "holder", "item")) for key, inner in value.items()}
        if isinstance(value, list):
            return [renamed(inner) for inner in value]
        # An id as short as "1" could be anything where it is not expected.
        return ids.get(value, value) if isinstance(value, str) and (is_id or len(value) >= 32) else value

    return TypeAdapter(Roster).validate_python(renamed(asdict(roster)))


def _adopt_type(arrival: Arrival, name: str, counts_as: str) -> None:
    roster, rules = arrival.sheet.roster, arrival.sheet.rules
    if not builds_warbands(rules):
        raise Refused(f"These rules have no “{name[:60]}”. An organiser can add it to them.")
    described = Description("", type=name, fighters=[Fighter("", w.title, w.role) for w in roster.living])
    found = warband_type(replace(described, choice=HOME_MADE, counts_as=counts_as), rules)
    roster.type, arrival.status = found.id, found.status
    arrival.type_written, arrival.likeliest = name[:NAME_LENGTH], found.likeliest
    roster.custom = roster.custom or fighter_types.home_made_warband(name, rules.warbands[found.id], rules)


def _require_sound_rules(arrival: Arrival) -> None:
    """An effect whose rule does not hold here keeps its name and text. A faulty home-made type is refused."""
    roster, rules = arrival.sheet.roster, arrival.sheet.rules
    context: dict[str, Any] = {name: value for name, value in vars(rules).items() if isinstance(value, dict)}
    # A home-made item need have no category, and a home-made type may know skills by names of its own.
    context["categories"] = rules.categories | {"": None}
    context["skills"] = rules.skills | {id: None for warrior in roster.warriors for id in _named_skills(warrior.custom)}
    context["warbands"] = {id: {"fighters": kind.fighters} for id, kind in rules.warbands.items()}
    own = [effect for effect in roster.effects if not catalogue_of(rules).defines(effect.definition)]
    arrival.own_effects = [effect.name for effect in own if effect in roster.effects_in_force]
    written: list[tuple[str, type[Trait], dict[str, Any], Any]] = [
        *([("warbands", WarbandType, roster.custom, roster)] if roster.custom else []),
        *(
            ("other_fighters", FighterType, {"name": w.title, "role": w.role} | w.custom, w)
            for w in roster.warriors
            if w.custom
        ),
        *(
            ("items", ItemRule, {"name": item.name, "category": ""} | item.custom, item)
            for item in roster.items
            if item.custom
        ),
        *(("effects", EffectRule, effect.definition | {"name": "-", "text": "-"}, effect) for effect in own),
    ]
    if len(json.dumps([each[2] for each in written])) > LONGEST_RULES:
        raise Refused(f"The home-made rules in a file have at most {LONGEST_RULES:,} characters in all.")
    sections: dict[str, dict[str, Any]] = {}
    faults: dict[int, str] = {}
    with few_hints():
        for place, (section, model, each, part) in enumerate(written):
            try:
                if section == "effects":
                    Trait.model_validate(part.definition)
                rule = model.model_validate(each, context=context)
            except ValidationError as invalid:
                faults[place] = first_fault(invalid)
                continue
            # Checking a whole pack is slow, and only steps and expressions need it.
            if any(_is_worked_out(each.value) for each in walk(rule)):
                sections.setdefault(section, dict(getattr(rules, section)))[f"imported {place}"] = rule
    for fault in check_pack(rules.model_copy(update=sections)) if sections else ():
        if len(fault.path) > 1 and str(fault.path[1]).startswith("imported "):
            faults.setdefault(int(str(fault.path[1]).split()[1]), fault.message)
    for place, message in faults.items():
        section, _, _, part = written[place]
        if section != "effects":
            raise Refused(f"The home-made rules of {part.name} do not hold here. {message}")
        part.definition = {}
        arrival.warnings.append(
            f"{part.name} keeps its text, but its rule does not hold here and is left off. {message}"
        )


def _named_skills(custom: dict[str, Any]) -> list[str]:
    skills = custom.get("skills")
    return [each for each in skills if isinstance(each, str)] if isinstance(skills, list) else []


def _is_worked_out(value: object) -> bool:
    return isinstance(value, Step) or (isinstance(value, Expression) and value.constant is None)


def _settle(arrival: Arrival) -> None:
    """What belongs to the campaign that it leaves."""
    sheet, roster = arrival.sheet, arrival.sheet.roster
    if [name for name in _UNDER_WAY if roster.marks.pop(name, None)]:
        unfinished = "It was exported during $a_battle or $a_post_battle. The rest of that is not played here."
        arrival.warnings.append(sheet.rules.terms.fill(unfinished))
    for effect in roster.effects_in_force:
        if "absent" in effect.definition.get("modifies", ()) and not effect.until and not effect.definition.get("when"):
            arrival.warnings.append(f"“{effect.name}” keeps a warrior away until an organiser lifts it.")
    if is_draft(sheet) and builds_warbands(sheet.rules) and (kept := market.gold(sheet) - market.founding_gold(sheet)):
        # A draft's gold is worked out from its type's purse, which may differ here.
        sheet.roster.marks[market.PURSE_KEPT] = sheet.roster.marks.get(market.PURSE_KEPT, 0) + kept
