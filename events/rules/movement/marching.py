"""Simultaneous movement. Armies spend their points at one rate, and stop when they meet an enemy."""

from collections import defaultdict

from events.rules.movement.ground import Ground, guarded
from events.rules.movement.routes import ground_towards, ticks_of
from events.rules.scene import MapScene
from events.rules.state import Army
from events.terrain.hexes import Direction, Hex


def march(scene: MapScene) -> None:
    rules, land, world = scene.rules, scene.land, scene.world
    starts = {army.id: army.at for army in world.armies.values()}
    due: dict[int, list[tuple[Army, Hex]]] = defaultdict(list)
    grounds: dict[str, Ground] = {}
    for army in world.armies.values():
        if army.lost:
            _drift(scene, army)
        if army.route:
            ground = grounds[army.id] = ground_towards(rules, land, world, army, army.route[-1], army.attack)
            for tick, at in zip(ground.march(army.at, army.route, ticks_of(rules, army)), army.route, strict=False):
                due[tick].append((army, at))
    halted = _meeting(scene, {army.at for army in world.armies.values()}, grounds)
    for tick in sorted(due):
        steps = [(army, at) for army, at in due[tick] if army.id not in halted]
        waiting = _swapping(scene, steps, grounds)
        for army, at in steps:
            if army.id not in waiting:
                army.came_from, army.at, army.arrived, army.route = army.at, at, tick, army.route[1:]
        halted |= _meeting(scene, {at for _, at in steps}, grounds)
    for army in world.armies.values():
        if army.id in grounds:
            _report(scene, army, starts[army.id], army.id in halted)


def _drift(scene: MapScene, army: Army) -> None:
    army.route, army.attack = [], False
    if army.lost == scene.world.turn:
        return
    with scene.telling([army.realm]):
        if scene.d6(f"Scatter die for {army.name}") > scene.rules.marching.scatter_hits:
            direction = Direction(scene.d6("Which way, clockwise from north") - 1)
            at = army.at.step(direction)
            if scene.land.grid.holds(at) and Ground(scene.rules, scene.land, scene.world, army.realm).can_stop(at):
                army.route = [at]
                return
            scene.say(f"The way {direction.label} is closed.")
        scene.say(f"{army.name} is lost, and goes round in circles at {scene.where(army.at)}.", "bad")


def _can_meet(scene: MapScene, one: Army, other: Army, at: Hex, grounds: dict[str, Ground]) -> bool:
    """Not while either is flying over a place where it cannot land."""
    if not (scene.world.hostile(one, other) and one.strength and other.strength):
        return False
    aloft = (army for army in (one, other) if army.id in grounds and (army.came_from or army.at != at))
    return all(grounds[army.id].can_stop(at) for army in aloft)


def _meeting(scene: MapScene, hexes: set[Hex], grounds: dict[str, Ground]) -> set[str]:
    crowds: dict[Hex, list[Army]] = defaultdict(list)
    for army in scene.world.armies.values():
        if army.at in hexes:
            crowds[army.at].append(army)
    return {
        army.id
        for at, crowd in crowds.items()
        for army in crowd
        if any(_can_meet(scene, army, other, at, grounds) for other in crowd)
    }


def _swapping(scene: MapScene, steps: list[tuple[Army, Hex]], grounds: dict[str, Ground]) -> set[str]:
    """Of enemies who would pass through each other, those on one side, by lot, are met where they stand."""
    crossing: dict[tuple[Hex, Hex], list[Army]] = defaultdict(list)
    for army, at in steps:
        crossing[army.at, at].append(army)
    waiting: set[str] = set()
    for (here, there), ours in crossing.items():
        theirs = crossing.get((there, here), []) if here < there else []
        fields = [
            (at, met)
            for at, hosts, guests in ((here, ours, theirs), (there, theirs, ours))
            if (
                met := [
                    host.id for host in hosts if any(_can_meet(scene, host, guest, at, grounds) for guest in guests)
                ]
            )
        ]
        if fields:
            waiting.update(scene.draw_unseen(f"Whether they meet at {here} or {there}", fields)[1])
    return waiting


def _report(scene: MapScene, army: Army, start: Hex, halted: bool) -> None:
    where = scene.where(army.at)
    stuck = army.at == start and not halted
    with scene.telling([army.realm]):
        if halted:
            scene.say(f"{army.name} meets an enemy at {where}, and halts.", "bad")
        elif stuck:
            scene.say(f"{army.name} finds its way closed, and stays at {where}.", "bad")
        elif army.lost:
            scene.say(f"{army.name} is lost, and strays from {start} to {where}.", "bad")
        else:
            onward = f", on its way to {scene.where(army.route[-1])}" if army.route else ""
            scene.say(f"{army.name} marches from {start} to {where}{onward}.")
    if army.route and (halted or stuck or not army.realm):
        army.route, army.attack = [], False
    if army.attack and (army.route or [army.at])[-1] not in guarded(scene.rules, scene.land, scene.world):
        army.attack = False
