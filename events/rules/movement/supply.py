"""Supply lines, and what an army suffers without one."""

from events.rules.combat.losses import clear_the_dead
from events.rules.forces.units import counted, kill
from events.rules.movement.ground import TICKS, Ground, settlements
from events.rules.scene import MapScene
from events.rules.state import Army
from events.terrain.hexes import Hex
from events.terrain.paths import spread


def supplied_hexes(scene: MapScene, realm: str) -> set[Hex]:
    """Those from which a path on foot, free of enemies, leads to a friendly settlement. Weather does not count."""
    rules, land, world = scene.rules, scene.land, scene.world
    ground, friends = Ground(rules, land, world, realm), world.bloc(realm)
    ground.barred |= {army.at for army in world.armies.values() if army.realm not in friends and army.strength}
    ground.barred |= set(settlements(rules, land, world, *(id for id in world.realms if id not in friends)))
    # An army may stand where others cannot pass, as in a neutral town that let it in.
    own = {army.at for army in world.armies_of(realm)}

    def outwards(nearer: Hex, further: Hex) -> int | None:
        return ground.step(further, nearer) if further in own or ground.can_stop(further) else None

    sources = settlements(rules, land, world, *friends)
    return {at for at, _, _ in spread(land.grid, sources, outwards, rules.supply.reach * TICKS)}


def feed(scene: MapScene) -> None:
    for realm in scene.world.realms:
        armies = scene.world.armies_of(realm)
        supplied = supplied_hexes(scene, realm) if armies else set()
        with scene.telling([realm]):
            for army in armies:
                if army.lost or army.at not in supplied:
                    _starve(scene, army)
                elif army.hungry:
                    army.hungry = 0
                    scene.say(f"{army.name} is in supply again.", "good")


def _starve(scene: MapScene, army: Army) -> None:
    supply = scene.rules.supply
    army.hungry += 1
    scene.say(f"{army.name} has had no supply for {counted(army.hungry, 'turn')}, and moves at half rate.", "bad")
    if army.hungry >= supply.starves_from:
        for unit in army.standing:
            dead = kill(scene, army, unit, scene.amount(supply.loses, f"Hunger among {unit.name}"))
            scene.say(f"{army.name}, {unit.name}: {counted(dead, 'model')} lost.", "bad")
        clear_the_dead(scene, army)
