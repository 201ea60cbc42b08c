"""A result that has been entered: reading it back from the ledger, and the organiser's putting it right."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied

from campaign.engine.errors import Refused
from campaign.engine.story import Line, note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Member, Side
from campaign.leagues.operations.battles import about, outcome, set_results, sides_of
from campaign.leagues.operations.guards import a_reason, require_running
from campaign.ledger.models import SEALED, Entry
from campaign.ledger.undoing import changes_of, standing
from events.league import realms_of, results_of
from events.operations.dispatches import SECRET, publish
from events.operations.oversight import sees_all
from events.presenters.history import before_entry
from events.rules.combat import overturning
from events.rules.combat.overturning import Fought
from events.rules.combat.results import DRAWN, VICTORY, Outcome, form_for, verdict
from events.rules.realms import score
from events.rules.scene import MapScene
from events.rules.state import Army, Report, Task, Unit
from events.store import Die, OpenMap, rules_of

LONGEST_ACTION = 100  # entries; a result writes one for each realm, and a few more
NOT_SHOWN = "To put that right, switch on the all-seeing view at the turn desk, or have one of its sides dispute it."
_DOWN = re.compile(r"(.*: )([0-9]+) down(, and gone for good)?\.")
Forces = Sequence[tuple[Army, Unit]]


@dataclass(frozen=True)
class Result:
    """`battle` is the league's record, which only a battle between realms has."""

    fought: Fought
    battle: Battle | None

    def known_to(self, member: Member) -> bool:
        """Whether they may know where it was fought, and with what."""
        return sees_all(member) or not _played_by(member).isdisjoint(self.fought.task.realms)


def _played_by(member: Member) -> set[str]:
    return {id for id, entrant in realms_of(member.campaign).items() if entrant.player_id == member.pk}


def tells_a_result(entry: Entry) -> bool:
    return entry.kind == SECRET and any(line.text.startswith((DRAWN, VICTORY)) for line in entry.lines[:1])


def action_of(battle: Battle) -> int | None:
    entries = standing(battle.campaign_id).filter(mentions__subject=battle.uuid, kind="result")
    return entries.values_list("action", flat=True).first()


def battle_of(campaign: Campaign, action: int) -> Battle | None:
    span = standing(campaign.pk).filter(number__range=(action, action + LONGEST_ACTION))
    subjects = span.filter(action=action, kind="result").values("mentions__subject")
    return Battle.objects.filter(campaign=campaign, uuid__in=subjects).first()


def result_for(member: Member, action: int) -> Result | None:
    """The result that an action entered, if it stands. An organiser who plays is not told which actions are results."""
    result = _read(member.campaign, action)
    disputed = result and result.battle and any(side.dispute for side in sides_of(result.battle))
    if not (disputed or (result.known_to(member) if result else sees_all(member))):
        raise PermissionDenied(NOT_SHOWN)
    return result


def _read(campaign: Campaign, action: int) -> Result | None:
    secrets = standing(campaign.pk).filter(kind=SECRET).order_by("number")
    entries = list(secrets.filter(number__range=(action, action + LONGEST_ACTION), action=action))
    if not (told := next(filter(tells_a_result, entries), None)):
        return None
    changes = {change.id: change.after for entry in entries for change in changes_of(entry)}
    land, world = before_entry(campaign, action)
    done = (task for id, task in world.tasks.items() if id in changes and changes[id] is None and task.sides)
    if not (task := next((task for task in done if task.title.removesuffix(".") == told.sentence), None)):
        return None
    verdicts = {verdict(task, each): each for each in (*range(len(task.sides)), None)}
    since = secrets.filter(mentions__subject=task.id, number__gte=action)
    *_, winner = (verdicts[line.text] for entry in since for line in entry.lines[:2] if line.text in verdicts)
    forces = [(world.armies[id], unit) for side in task.sides for id in side.armies for unit in world.armies[id].units]
    touched = {
        unit.id
        for army, unit in forces
        if army.id in changes and vars(unit) not in (changes[army.id] or {"units": []}).get("units", [vars(unit)])
    }
    thrown = _dice(forces, touched, entries)
    said = [line.text for line in told.lines]
    hired = [unit for _, unit in forces if unit.terms]
    # An older entry does not say “wounded”, but a hireling leaves the winners for no other reason.
    first_won = task.sides[first].armies if (first := verdicts.get(said[0])) is not None else []
    wounded = [
        unit.id
        for army, unit in forces
        if f"{unit.name}: wounded, so the debt is paid, and {army.name} is left without." in said
        or (army.id in first_won and f"{unit.name}: the debt is paid, and {army.name} is left without." in said)
    ]
    turned = [unit.id for unit in hired if any(text.startswith(f"{unit.name}: gone over to") for text in said)]
    entered = Outcome(winner, _losses(forces, touched, thrown, said), wounded, turned)
    return Result(Fought(land, world, task, entered, thrown), battle_of(campaign, action))


def _named(forces: Forces, start: str, touched: set[str], most: int) -> list[Unit]:
    """The units that so many lines with one beginning are about. Of namesakes, it is those that the fight changed."""
    units = [unit for army, unit in forces if unit.models and start == f"{army.name}, {unit.name}: "]
    likeliest = sorted(units, key=lambda unit: unit.id not in touched)[:most]
    return [unit for unit in units if unit in likeliest]


def _dice(forces: Forces, touched: set[str], entries: Sequence[Entry]) -> dict[str, list[int]]:
    """A unit's casualty dice are in its own realm's entry, just before the line that tells their fates."""
    thrown: dict[str, list[int]] = {}
    for entry in entries:
        own = [(army, unit) for army, unit in forces if entry.audience == (UUID(army.realm) if army.realm else SEALED)]
        for start, throws in _throws(entry.lines).items():
            units = _named(own, start, touched, len(throws))
            thrown |= {unit.id: faces[: unit.models] for unit, faces in zip(units, throws, strict=False)}
    return thrown


def _throws(lines: Sequence[Line]) -> dict[str, list[list[int]]]:
    throws, faces = defaultdict(list), list[int]()
    for line in lines:
        if line.kind == "roll" and line.text.startswith("Casualties of "):
            faces += line.faces
        elif faces:
            throws[f"{line.text.rpartition(': ')[0]}: "].append(faces)
            faces = []
    return throws


def _losses(forces: Forces, touched: set[str], thrown: Mapping[str, list[int]], said: list[str]) -> dict[str, int]:
    """One die is one model. Losses that were never rolled for are only in the lines that list them."""
    losses, listed = {id: len(faces) for id, faces in thrown.items()}, defaultdict(list)
    for down in filter(None, map(_DOWN.fullmatch, said)):
        listed[down[1]].append(int(down[2]))
    for army, unit in forces:
        if losses.get(unit.id) in (numbers := listed[f"{army.name}, {unit.name}: "]):
            numbers.remove(losses[unit.id])
    unrolled = [(army, unit) for army, unit in forces if unit.id not in losses]
    for start, numbers in listed.items():
        units = _named(unrolled, start, touched, len(numbers))
        losses |= {unit.id: min(number, unit.models) for unit, number in zip(units, numbers, strict=False)}
    return losses


def other_endings(campaign: Campaign, fought: Fought) -> list[int | None]:
    draws = form_for(rules_of(campaign), fought.world, fought.task).draw
    return [each for each in (*range(len(fought.task.sides)), *[None] * draws) if each != fought.outcome.winner]


def preview(member: Member, scene: MapScene, result: Result, winner: int | None) -> list[str]:
    """What putting it right would change, as far as the member may know. The game is left as it is."""
    trial = MapScene(scene.rules, scene.land, deepcopy(scene.world))
    reports = overturning.rehearse(trial, result.fought, winner)
    had, has = (score(scene.rules, scene.land, world) for world in (scene.world, trial.world))
    lines = []
    if result.battle:
        lines.append(f"The league's record becomes: {outcome(_sides_if(result.battle, result.fought.task, winner))}.")
    lines += [report.title for report in reports if report.audience is None]
    for id, realm in scene.world.realms.items():
        lines += [f"{realm.name} has {has[id]} towards victory, not {had[id]}."] * (has[id] != had[id])
    readable = set(scene.world.realms) if sees_all(member) else _played_by(member)
    return lines + [line.text for each in reports if readable.intersection(each.audience or ()) for line in each.lines]


def _sides_if(battle: Battle, fight: Task, winner: int | None) -> list[Side]:
    sides = sides_of(battle)
    set_results(sides, results_of(fight, sides, winner), {side.pk: side.alliance for side in sides})
    return sides


def put_right(operation: Operation, result: Result, winner: int | None, reason: str, die: Die) -> None:
    """Each side is told what becomes of its own armies, and everyone that a result was changed."""
    require_running(operation)
    opened, fought, why = OpenMap(operation, die), result.fought, note(f"Reason: {a_reason(reason)}")
    if winner not in other_endings(operation.campaign, fought):
        raise Refused("That is the result as it stands.")
    if opened.world.realms.keys().isdisjoint(fought.task.realms):
        raise Refused("Every realm that fought it has left the map.")
    if battle := result.battle:
        was, sides = outcome(sides_of(battle)), _sides_if(battle, fought.task, winner)
        for side in sides:
            side.confirmed, side.dispute = True, ""
            operation.ledger.save(side)
        sentence, lines = f"The result is corrected: {outcome(sides)}", [note(f"It was: {was}")]
        operation.ledger.log("settlement", sentence, about=about(battle, sides), lines=lines)
    notice = Report("correction", f"The organiser puts right a result of turn {fought.world.turn}", None, [why])
    reports = overturning.overturn(opened.scene, fought, winner)
    publish(opened, [notice, *reports], kind="correction", about=[fought.task.id], flagged=True)
