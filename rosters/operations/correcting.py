"""An organiser sets anything on a roster. Each correction is logged with its reason, and flagged."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from campaign.engine.errors import Refused
from campaign.engine.expressions.parsing import Expression
from campaign.engine.packs.schema import Procedure
from campaign.engine.packs.steps import rules_within
from campaign.engine.prose.expressions import capital
from campaign.engine.story import Line, note
from campaign.leagues.acting import Operation
from rosters.models import Warband
from rosters.operations import uniques
from rosters.rules import ranks
from rosters.rules.facts import AboutEffect
from rosters.rules.scene import RosterScene
from rosters.rules.sheet import Sheet
from rosters.rules.state import Effect, Item, Warrior
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectRule
from rosters.store import OpenRoster, subjects_of
from rosters.verbs.effects import TONES, Lay, Lift


@contextmanager
def _correcting(operation: Operation, warband: Warband, reason: str) -> Iterator[tuple[Sheet, list[Line]]]:
    operation.require_organiser()
    if not reason.strip():
        raise Refused("Give a reason.")
    opened = OpenRoster(operation, warband.uuid)
    lines: list[Line] = []
    yield opened.sheet, lines
    changes = opened.save()
    if not operation.ledger.unlogged:
        raise Refused("That would change nothing.")
    operation.ledger.log(
        "correction",
        f"An organiser corrects {opened.sheet.roster.name}",
        about=subjects_of(warband, changes),
        lines=[*lines, note(f"Reason: {reason.strip()}")],
        packs=operation.campaign.stack,
        flagged=True,
    )


def find_warrior(sheet: Sheet, id: str) -> Warrior:
    if warrior := sheet.roster.warrior(id):
        return warrior
    raise Refused(sheet.rules.terms.fill("That $warrior is not on this roster."))


def _holder(sheet: Sheet, id: str) -> Warrior:
    """He may have left since the form was checked."""
    warrior = find_warrior(sheet, id)
    if not warrior.alive:
        raise Refused(f"{warrior.name} is no longer with the {sheet.rules.terms.warband}.")
    return warrior


def _changed(what: str, before: Any, after: Any, names: Mapping[str, str] | None = None) -> list[Line]:
    if before == after:
        return []
    if not isinstance(before, list):
        return [note(f"{what}: {before} → {after}")]
    gained = [f"+{(names or {}).get(id, id)}" for id in after if id not in before]
    return [
        note(f"{what}: {', '.join([*gained, *(f'−{(names or {}).get(id, id)}' for id in before if id not in after)])}")
    ]


def correct_warband(operation: Operation, warband: Warband, values: Mapping[str, Any], reason: str) -> None:
    """`values` may hold `tags`, `status`, and an amount under `purse_<resource>`."""
    with _correcting(operation, warband, reason) as (sheet, lines):
        roster, rules = sheet.roster, sheet.rules
        if roster.status == "draft" and values.keys() - {"tags"}:
            raise Refused("Until it is mustered, a warband's purse follows from what it has bought.")
        for id, word in rules.resources.items():
            if (amount := values.get(f"purse_{id}")) is not None:
                lines += _changed(capital(word), roster.purse.get(id, 0), amount)
                roster.purse[id] = amount
        tags, status = values.get("tags", roster.tags), values.get("status", roster.status)
        lines += _changed("Tags", roster.tags, tags, rules.tags) + _changed("Status", roster.status, status)
        roster.tags, roster.status = list(tags), status


def correct_warrior(operation: Operation, warband: Warband, id: str, values: Mapping[str, Any], reason: str) -> None:
    """`values` are by field of `Warrior`, with characteristics under `profile_<id>` and `increases_<id>`."""
    with _correcting(operation, warband, reason) as (sheet, lines):
        warrior, rules = find_warrior(sheet, id), sheet.rules
        spells = {id: spell.name for lore in rules.lores.values() for id, spell in lore.spells.items()}
        names = {"skills": {id: skill.name for id, skill in rules.skills.items()}, "spells": spells}
        lines.append(Line("heading", warrior.name))
        for field, value in values.items():
            part, _, key = field.partition("_")
            if part in ("profile", "increases"):
                held = getattr(warrior, part)
                what = f"{rules.characteristics[key]} ({'as hired' if part == 'profile' else 'advances'})"
                lines += _changed(what, held.get(key, 0), value or 0)
                setattr(
                    warrior, part, {id: amount for id, amount in (held | {key: value}).items() if amount is not None}
                )
            else:
                what = rules.terms.get(field.capitalize(), field.replace("_", " ").capitalize())
                lines += _changed(what, getattr(warrior, field), value, names.get(field, rules.skill_lists))
                # A spell that stands twice is an easier one, which a list of ticks cannot say.
                twice = [each for each in value if warrior.spells.count(each) > 1] if field == "spells" else None
                setattr(warrior, field, value + twice if twice else value)
        if warrior.count > 1 and warrior.role != "henchman":
            raise Refused("Only a henchman group can have more than one model.")
        if "role" in values and "advances" not in values:
            warrior.advances = sheet.advances_earned(warrior)
        warrior.fate = "" if warrior.alive else warrior.fate or "Struck off by an organiser."
        if warrior.leader and warrior.alive:
            ranks.make_leader(sheet, warrior)
        warrior.leader = warrior.leader and warrior.alive


def give_item(operation: Operation, warband: Warband, type_id: str, holder_id: str, reason: str) -> Item:
    with _correcting(operation, warband, reason) as (sheet, lines):
        holder = _holder(sheet, holder_id) if holder_id else None
        uniques.require_unowned(operation.campaign, sheet, type_id)
        item = ranks.add_item(sheet, type_id, holder)
        lines.append(note(f"{holder.name if holder else 'The stash'} gains: {item.name}", "good"))
    return item


def take_item(operation: Operation, warband: Warband, id: str, reason: str) -> None:
    with _correcting(operation, warband, reason) as (sheet, lines):
        lines += [note(f"Taken away: {item.name}", "bad") for item in sheet.roster.items if item.id == id]
        sheet.roster.items = [item for item in sheet.roster.items if item.id != id]


def ready_effects(rules: WarbandRules) -> dict[str, Lay]:
    """The pack's effects that need nothing from the story they come from, by name, curses first."""
    steps = [Lay(effect=id) for id in rules.effects] + [step for step in rules_within(rules) if isinstance(step, Lay)]
    found: dict[str, tuple[EffectRule, Lay]] = {}
    for step in steps:
        rule = rules.effects[step.effect] if isinstance(step.effect, str) else step.effect
        if "{" not in f"{rule.name}{rule.text}{rule.tag or ''}" and rule.times.constant is not None:
            found[rule.name.text] = rule, step
    order = sorted(found, key=lambda name: (found[name][0].kind != "curse", name))
    return {name: found[name][1] for name in order}


def lay_effect(operation: Operation, warband: Warband, name: str, holder_id: str, reason: str) -> None:
    """Lay one of `ready_effects`, by the very verb that its table uses."""
    with _correcting(operation, warband, reason) as (sheet, lines):
        if (step := ready_effects(sheet.rules).get(name)) is None:
            raise Refused(f"There is no effect “{name}” in these rules.")
        if step.to and not holder_id:
            raise Refused(f"{name} lies on one {sheet.rules.terms.warrior}. Say which.")
        holder = {"warrior": {"kind": "warrior", "id": _holder(sheet, holder_id).id}} if holder_id else {}
        scene = RosterScene(sheet.rules, sheet.roster, uuid4())
        scene.play(Procedure(do=[Lay(effect=step.effect, to=Expression("warrior") if holder else None)]), holder)
        lines += scene.story


def lay_own_effect(operation: Operation, warband: Warband, written: Mapping[str, Any], reason: str) -> None:
    """`written` has the fields of an `Effect`."""
    with _correcting(operation, warband, reason) as (sheet, lines):
        effect = Effect(id=sheet.new_id(), tag=written["name"], **written)
        if effect.holder:
            _holder(sheet, effect.holder)
        sheet.roster.effects.append(effect)
        lines.append(note(f"{AboutEffect(sheet, effect).label}: {effect.text}", TONES[effect.kind]))


def lift_effect(operation: Operation, warband: Warband, id: str, reason: str) -> None:
    with _correcting(operation, warband, reason) as (sheet, lines):
        scene = RosterScene(sheet.rules, sheet.roster, uuid4())
        scene.play(Procedure(do=[Lift(lift=Expression("effect"))]), {"effect": {"kind": "effect", "id": id}})
        lines += scene.story
