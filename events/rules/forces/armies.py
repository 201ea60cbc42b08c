"""Raising and arranging a realm's armies."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.engine.errors import Refused
from events.rules.combat.losses import pass_on_relics, remove_army
from events.rules.forces.units import (
    LONGEST_NAME,
    MOST_MODELS,
    MOST_UNITS,
    Recruit,
    between,
    counted,
    described,
    enlist,
    rank_and_file,
    tidy_text,
)
from events.rules.movement.ground import settlements
from events.rules.scene import MapScene, action
from events.rules.schema import MapRules
from events.rules.state import Army, Realm, Unit, World
from events.terrain.hexes import Hex
from events.terrain.land import Land

MOST_ARMIES = 30


def muster_places(rules: MapRules, land: Land, world: World, realm: str) -> list[Hex]:
    return settlements(rules, land, world, realm)


def new_army(scene: MapScene, realm: str, name: str, at: Hex, units: list[Unit]) -> Army:
    if len(scene.world.armies_of(realm)) >= MOST_ARMIES:
        raise Refused(f"A realm has at most {MOST_ARMIES} armies. Merge two first.")
    army = Army(scene.new_id(), tidy_text(name, "The army's name"), at, realm, units=units)
    # Or a part split from a retreating army, or reinforcements that came to it, would conquer in its place.
    beside = [each for each in scene.world.armies_of(realm) if each.at == at]
    army.spent = bool(beside) and all(each.spent for each in beside)
    scene.world.armies[army.id] = army
    return army


def at_ease(scene: MapScene, realm: str, id: str) -> Army:
    """An army that can be rearranged: it is not lost, and has no fight to come."""
    scene.still_on()
    army = scene.army(realm, id)
    if army.lost:
        raise Refused(f"{army.name} is lost, and takes no orders until it finds its way.")
    for task in scene.world.tasks.values():
        if any(army.id in side.armies for side in task.sides):
            due = "its casualties are rolled for" if task.kind == "held" else f"“{task.title}” is reported"
            raise Refused(f"{army.name} cannot be changed until {due}.")
    return army


def unit_of(army: Army, id: str) -> Unit:
    unit = next((unit for unit in army.units if unit.id == id), None)
    if unit is None:
        raise Refused(f"{army.name} has no such unit.")
    return unit


def _pay(realm: Realm, points: int) -> str:
    if points > realm.points:
        raise Refused(f"That costs {points:,} points, and {realm.name} has {realm.points:,}.")
    realm.points -= points
    return f"for {counted(points, 'point')}, leaving {realm.points:,}"


def _recruiting(scene: MapScene, realm: str, id: str) -> Army:
    army = at_ease(scene, realm, id)
    if army.hungry:
        raise Refused(f"{army.name} is out of supply, so no recruits can reach it.")
    return army


def _add(army: Army, units: list[Unit]) -> None:
    army.units += units
    if len(army.units) > MOST_UNITS:
        raise Refused(f"An army has at most {MOST_UNITS} units.")


@action
def raise_army(scene: MapScene, realm: str, name: str, at: Hex, recruits: Sequence[Recruit]) -> None:
    scene.still_on()
    own, units = scene.realm(realm), enlist(scene, recruits)
    if at not in muster_places(scene.rules, scene.land, scene.world, realm):
        raise Refused("A new army is raised in one of your own settlements.")
    if any(task.kind == "battle" and task.at == at and realm in task.realms for task in scene.world.tasks.values()):
        raise Refused(f"No army can be raised at {scene.where(at)} until the battle there is over.")
    paid = _pay(own, sum(unit.points for unit in units))
    army = new_army(scene, realm, name, at, units)
    scene.tell([realm], "army", f"{army.name} is raised at {scene.where(at)}, {paid}: {described(units)}.")


@action
def recruit(scene: MapScene, realm: str, army: str, recruits: Sequence[Recruit]) -> None:
    own, units = _recruiting(scene, realm, army), enlist(scene, recruits)
    paid = _pay(scene.realm(realm), sum(unit.points for unit in units))
    _add(own, units)
    scene.tell([realm], "army", f"{own.name} recruits {described(units)}, {paid}.")


@action
def enlarge(scene: MapScene, realm: str, army: str, unit: str, models: int) -> None:
    own = _recruiting(scene, realm, army)
    grown = unit_of(own, unit)
    if grown.terms:
        raise Refused(f"{grown.name}: they serve on terms of their own, and no more can be bought.")
    if between(models, 1, MOST_MODELS, "The models to add") + grown.living > MOST_MODELS:
        raise Refused(f"A unit has at most {MOST_MODELS} models.")
    paid = _pay(scene.realm(realm), models * grown.cost)
    grown.models += models
    scene.tell([realm], "army", f"{own.name}: {grown.name} grows by {counted(models, 'model')}, {paid}.")


@action
def dismiss(scene: MapScene, realm: str, army: str, unit: str) -> None:
    """Its points come back only before the first turn."""
    own = at_ease(scene, realm, army)
    leaving = unit_of(own, unit)
    refund = leaving.points if scene.world.phase == "muster" else 0
    scene.realm(realm).points += refund
    own.units.remove(leaving)
    with scene.telling([realm], "army", f"{own.name} dismisses {described([leaving])}."):
        scene.say(f"{counted(refund, 'point')} come back." if refund else "No points come back.")
        pass_on_relics(scene, own, leaving, own)
        if not own.units:
            remove_army(scene, own)


@action
def split(scene: MapScene, realm: str, army: str, models: Mapping[str, int], name: str) -> None:
    """Part of a unit leaves its command, items and wounded behind."""
    own, leaving = at_ease(scene, realm, army), []
    for id, number in models.items():
        unit = unit_of(own, id)
        if not between(number, 0, unit.models, f"{unit.name}: the models that leave"):
            continue
        if number == unit.models:
            own.units.remove(unit)
            leaving.append(unit)
        else:
            unit.models -= number
            leaving.append(replace(rank_and_file(scene.rules, unit, number), id=scene.new_id(), rejoin=unit.origin))
    if not (leaving and own.units):
        raise Refused("To split an army, some of it must leave and some must stay.")
    new = new_army(scene, realm, name, own.at, leaving)
    new.hungry, new.came_from, new.arrived = own.hungry, own.came_from, own.arrived
    scene.tell([realm], "army", f"{new.name} splits from {own.name} at {scene.where(own.at)}: {described(leaving)}.")


@action
def merge(scene: MapScene, realm: str, army: str, into: str) -> None:
    """Parts of one unit become one again. The whole is as short of supply as the hungrier part."""
    own, host = at_ease(scene, realm, army), at_ease(scene, realm, into)
    if own is host or own.at != host.at:
        raise Refused("Only two armies in the same hex can merge.")
    for unit in own.units:
        kin = next((each for each in host.units if _same_unit(each, unit)), None)
        if kin:
            for name in ("models", "extra", "out", "resting", "items"):
                setattr(kin, name, getattr(kin, name) + getattr(unit, name))
            notes = sorted((kin.notes, unit.notes), key=len, reverse=True)
            kin.notes = ", ".join(dict.fromkeys(each for note in notes for each in note.split(", ") if each))
        else:
            _add(host, [unit])
    host.hungry = max(host.hungry, own.hungry)
    for marker in scene.world.marked("find"):
        marker.digger = host.id if marker.digger == own.id else marker.digger
    for task in scene.world.tasks.values():
        task.army = host.id if task.army == own.id else task.army
    remove_army(scene, own)
    scene.tell([realm], "army", f"{own.name} merges into {host.name} at {scene.where(host.at)}.")


def _same_unit(one: Unit, other: Unit) -> bool:
    alike = (one.origin, one.cost) == (other.origin, other.cost)
    return alike and one.living + other.living <= MOST_MODELS


@action
def set_garrison(scene: MapScene, realm: str, army: str, on: bool) -> None:
    """A garrison is not sighted and fights from the walls, but takes no orders to march."""
    own = at_ease(scene, realm, army)
    if on and own.at not in settlements(scene.rules, scene.land, scene.world, realm):
        raise Refused(f"{own.name} is not in one of your settlements.")
    own.garrison = on
    if on:
        own.route, own.attack = [], False
    scene.tell([realm], "army", f"{own.name} {'garrisons' if on else 'takes the field at'} {scene.where(own.at)}.")


@action
def rename(scene: MapScene, realm: str, army: str, name: str) -> None:
    own = scene.army(realm, army)
    was, own.name = own.name, tidy_text(name, "The army's name")
    scene.tell([realm], "army", f"{was} is now called {own.name}.")


@action
def hand_item(scene: MapScene, realm: str, army: str, item: str, unit: str) -> None:
    own = at_ease(scene, realm, army)
    taker, giver = unit_of(own, unit), next((each for each in own.units if item in each.items), None)
    if giver is None:
        raise Refused(f"Nobody in {own.name} bears “{item[:LONGEST_NAME]}”.")
    giver.items.remove(item)
    taker.items.append(item)
    scene.tell([realm], "army", f"{own.name}: {item} is handed to {taker.name}.")
