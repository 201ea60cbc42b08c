"""Clearing away units and armies that are no more, and all that hung on them."""

from events.rules.forces.units import bearer, is_relic, item_key, mourn
from events.rules.scene import MapScene
from events.rules.state import Army, Unit


def clear_the_dead(scene: MapScene, army: Army, victor: Army | None = None) -> None:
    """The unique items of a unit that is wiped out go to the victor, or else stay with its army, or else are lost."""
    gone = [unit for unit in army.units if not unit.living]
    army.units = [unit for unit in army.units if unit.living]
    heir = victor if victor and victor.realm and victor.id in scene.world.armies and victor.units else army
    for unit in gone:
        pass_on_relics(scene, army, unit, heir)
    if gone and not army.units:
        with scene.telling([army.realm]):
            scene.say(f"{army.name} is no more.", "bad")
        remove_army(scene, army)


def pass_on_relics(scene: MapScene, army: Army, unit: Unit, heir: Army) -> None:
    for name in [name for name in unit.items if is_relic(scene, name)]:
        unit.items.remove(name)
        with scene.telling([army.realm, heir.realm]):
            if heir.units:
                bearer(heir).items.append(name)
                scene.say(f"{name} passes to {heir.name}.")
            else:
                relics = scene.world.relics
                scene.world.relics = {id: each for id, each in relics.items() if item_key(each.name) != item_key(name)}
                scene.say(f"{name} is lost.", "bad")


def destroy(scene: MapScene, army: Army, victor: Army | None = None) -> None:
    for unit in army.units:
        mourn(scene, army, unit, unit.living)
        unit.models = unit.down = unit.out = unit.resting = 0
    clear_the_dead(scene, army, victor)
    remove_army(scene, army)


def remove_army(scene: MapScene, army: Army) -> None:
    """A fight that it leaves without one of its sides is off."""
    world = scene.world
    world.armies.pop(army.id, None)
    stop_digging(scene, army)
    for task in list(world.tasks.values()):
        for side in task.sides:
            if army.id in side.armies:
                side.armies.remove(army.id)
                if not side.armies:
                    world.tasks.pop(task.id, None)


def stop_digging(scene: MapScene, army: Army) -> None:
    for marker in scene.world.marked("find"):
        if marker.digger == army.id:
            marker.digger, marker.dug = "", 0
            with scene.telling([army.realm]):
                scene.say(f"The digging at {scene.where(marker.at)} is abandoned.", "bad")
