"""The organiser's hand on an army."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.engine.errors import Refused
from events.rules.combat.losses import clear_the_dead
from events.rules.forces.reinforcements import follow_the_army
from events.rules.forces.units import MOST_MODELS, MOST_UNITS, between, counted, mourn, rank_and_file, unmourn
from events.rules.movement.ground import impassable
from events.rules.scene import MapScene, action
from events.rules.schema import MapRules
from events.rules.state import Army, Unit, World
from events.terrain.hexes import Hex


def correctable(rules: MapRules, world: World, army: Army) -> list[Unit]:
    """Its units, and with no models those of its realm that were wiped out, which can be put back in it."""
    alive = {unit.origin for each in world.armies_of(army.realm) for unit in each.units}
    fallen = world.realms[army.realm].fallen if army.realm else []
    wiped_out = {unit.origin: rank_and_file(rules, unit, 0) for unit in fallen if unit.origin not in alive}
    return [*army.units, *wiped_out.values()]


@action
def correct_army(
    scene: MapScene,
    army: str,
    at: Hex | None = None,
    models: Mapping[str, int] | None = None,
    recovering: Mapping[str, int] | None = None,
) -> None:
    """`models` are all that a unit has alive, and `recovering` those of them that are out of action."""
    own, models, recovering = scene.army(None, army), models or {}, recovering or {}
    units = {unit.id: unit for unit in correctable(scene.rules, scene.world, own)}
    with scene.telling([own.realm], "correction", f"The organiser corrects {own.name}."):
        if at and at != own.at:
            _move(scene, own, at)
        for id in {**models, **recovering}:
            if id not in units:
                raise Refused(f"{own.name} has no such unit.")
            unit = units[id]
            if unit not in own.units:
                own.units.append(unit := replace(unit))
            _recount(scene, own, unit, models.get(id, unit.living), recovering.get(id))
        if not scene.story:
            raise Refused("That changes nothing.")
        clear_the_dead(scene, own)
        if len(own.units) > MOST_UNITS:
            raise Refused(f"An army has at most {MOST_UNITS} units.")
    follow_the_army(scene)


def _move(scene: MapScene, army: Army, at: Hex) -> None:
    if impassable(scene.rules, scene.land, scene.on_map(at)):
        raise Refused(f"No army can stand at {at}.")
    if any(army.id in side.armies for task in scene.world.tasks.values() for side in task.sides):
        raise Refused(f"{army.name} has a fight to come. Report it or call it off first.")
    scene.say(f"It is at {scene.where(at)}, not {scene.where(army.at)}.")
    army.at, army.route, army.attack, army.garrison, army.came_from = at, [], False, False, None


def _recount(scene: MapScene, army: Army, unit: Unit, living: int, recovering: int | None) -> None:
    """Casualties that are still to be rolled for stay as they are."""
    able = between(living, unit.down, MOST_MODELS, f"{unit.name}: models") - unit.down
    if recovering is None:
        recovering = min(unit.recovering, able)
    between(recovering, 0, able, f"{unit.name}: the models out of action")
    if living != unit.living:
        scene.say(f"{unit.name}: {counted(living, 'model')}, not {unit.living}.")
    if recovering != unit.recovering:
        scene.say(f"{unit.name}: {recovering} out of action, not {unit.recovering}.")
    if living > unit.living:
        unmourn(scene, army, unit, living - unit.living)
    elif scene.world.phase != "muster":
        mourn(scene, army, unit, unit.living - living)
    # Before the march, any more were hurt in the last turn and are back at the end of this one.
    unit.out = min(unit.out, recovering)
    if scene.world.phase == "battles":
        unit.out = max(unit.out, recovering - unit.resting)
    unit.models, unit.resting = able - recovering, recovering - unit.out
