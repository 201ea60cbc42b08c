"""Reinforcements: one new army, or replacements for the fallen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.engine.errors import Refused
from events.rules.forces.armies import new_army
from events.rules.forces.units import MOST_UNITS, Recruit, between, counted, described, enlist, rank_and_file
from events.rules.movement.ground import settlements
from events.rules.scene import MapScene, action
from events.rules.state import Army, Task
from events.terrain.hexes import Hex, distance

NOTES = [
    "Spend the points all at once on one new army, with a character and a core unit; what is left over is lost.",
    "Or replace troops that you have lost, as many at a time as you like.",
]


REPLACING = "What is left can only replace troops that you have lost."


def _posts(scene: MapScene, realm: str) -> list[tuple[Hex, str]]:
    """Its armies, or if it has none its settlements."""
    armies = [(army.at, army.id) for army in scene.world.armies_of(realm)]
    return armies or [(at, "") for at in settlements(scene.rules, scene.land, scene.world, realm)]


def send(scene: MapScene, realm: str, points: int, towards: Hex) -> None:
    if not (posts := _posts(scene, realm)):
        return scene.say("You have no army or settlement for them to come to.", "bad")
    at, army = min(posts, key=lambda post: distance(post[0], towards))
    title = f"Reinforcements of turn {scene.world.turn}"
    scene.add_task("reinforce", title, [realm], at=at, army=army, points=points, notes=list(NOTES))
    return scene.say(f"{counted(points, 'point')} of reinforcements come to {scene.where(at)}.", "good")


def follow_the_army(scene: MapScene) -> None:
    """Those who are not yet called up stay with the army that they came to, or else go to the nearest."""
    for task in scene.world.tasks.values():
        if task.kind == "reinforce" and task.at and (posts := _posts(scene, task.realms[0])):
            was = task.at
            task.at, task.army = min(posts, key=lambda post: (post[1] != task.army, distance(post[0], was)))


def _arrival(scene: MapScene, realm: str | None, id: str) -> tuple[Task, Hex]:
    scene.still_on()
    task = scene.task(realm, id, "reinforce")
    follow_the_army(scene)
    if not (task.at and _posts(scene, task.realms[0])):
        raise Refused("You have no army or settlement for them to come to.")
    fights = (each for each in scene.world.tasks.values() if each.kind == "battle" and task.realms[0] in each.realms)
    if any(fight.at == task.at for fight in fights):
        raise Refused(f"They cannot reach {scene.where(task.at)} until the battle there is over.")
    return task, task.at


def _arrived(scene: MapScene, army: Army, more: str) -> None:
    scene.tell([army.realm], "army", f"{army.name} arrives at {scene.where(army.at)}: {described(army.units)}. {more}")


@action
def raise_reinforcements(scene: MapScene, realm: str | None, task: str, name: str, recruits: Sequence[Recruit]) -> None:
    due, at = _arrival(scene, realm, task)
    if due.replacing:
        raise Refused("Some of these points have replaced losses, so the rest must too.")
    units, core = enlist(scene, recruits), scene.rules.neutrals.core
    if (points := sum(unit.points for unit in units)) > due.points:
        raise Refused(f"That is {points:,} points, and you have {due.points:,}.")
    if not (any(unit.character for unit in units) and any(unit.tier == core for unit in units)):
        raise Refused(f"To raise a new army, include a character and a {scene.rules.tiers[core].name.lower()} unit.")
    del scene.world.tasks[due.id]
    _arrived(scene, new_army(scene, due.realms[0], name, at, units), f"It took {points:,} of {due.points:,} points.")


@action
def replace_losses(scene: MapScene, realm: str | None, task: str, models: Mapping[str, int]) -> None:
    """They come as an army of their own. When it merges with their old one, they rejoin their units."""
    due, at = _arrival(scene, realm, task)
    own, units = scene.realm(due.realms[0]), []
    fallen = {unit.id: unit for unit in own.fallen}
    for id, number in models.items():
        if id not in fallen:
            raise Refused("Only troops that you have lost can be replaced.")
        if between(number, 0, fallen[id].models, f"{fallen[id].name}: replacements"):
            called = rank_and_file(scene.rules, fallen[id], number)
            units.append(replace(called, id=scene.new_id(), rejoin=called.origin))
            fallen[id].models -= number
    if not 1 <= len(units) <= MOST_UNITS:
        raise Refused(f"Choose replacements for 1 to {MOST_UNITS} units.")
    if (points := sum(unit.points for unit in units)) > due.points:
        raise Refused(f"That is {points:,} points, and you have {due.points:,}.")
    own.fallen = [unit for unit in own.fallen if unit.models]
    due.points, due.replacing, due.notes = due.points - points, True, [REPLACING]
    if not due.points:
        del scene.world.tasks[due.id]
    _arrived(scene, new_army(scene, own.id, "Replacements", at, units), f"{counted(due.points, 'point')} left.")
