"""A cult: it rises in a settlement, and sends out one raiding party at a time until it holds nothing."""

from events.rules.combat.losses import remove_army
from events.rules.forces.generating import levy
from events.rules.forces.units import described
from events.rules.movement.ground import Ground, landmark_at
from events.rules.realms import change_hands
from events.rules.scene import EVERYONE, MapScene
from events.rules.schema import Cult
from events.rules.state import Army, Marker, World
from events.terrain.hexes import Hex, distance
from events.terrain.paths import path_to_nearest


def abroad(scene: MapScene) -> tuple[Marker, Cult] | None:
    """There is one cult at a time, however many settlements it has."""
    marker = next(iter(scene.world.marked("cult")), None)
    return (marker, scene.rules.cults[marker.rule]) if marker and marker.rule in scene.rules.cults else None


def _seats(world: World) -> list[Hex]:
    return [holding.at for holding in world.holdings.values() if holding.cult]


def _armies(world: World, kind: str) -> list[Army]:
    return [army for army in world.armies.values() if army.kind == kind]


def rise(scene: MapScene, id: str) -> None:
    world, cult, place = scene.world, scene.rules.cults[id], scene.place
    spared = {holding.at for holding in world.holdings.values() if holding.home or holding.cult}
    sites = [at for at, site in sorted(scene.land.sites.items()) if site.kind in cult.seats and at not in spared]
    if not sites:
        return scene.say("It finds no settlement in which to take root.")
    nearest = min(distance(at, place) for at in sites)
    at = scene.draw("Which of the nearest settlements", [at for at in sites if distance(at, place) == nearest])
    if not abroad(scene):
        mark = scene.draw("Its mark", [id for id, mark in cult.marks.items() for _ in range(mark.faces)])
        marker = Marker(scene.new_id(), "cult", id, f"{cult.name} of {cult.marks[mark].name}", at, mark=mark)
        world.markers = {id: each for id, each in world.markers.items() if each.kind != "cult"} | {marker.id: marker}
    holding = world.holding_at(at)
    scene.say(f"The {world.marked('cult')[0].name} rises in {scene.where(at)}.", "curse")
    if holding and holding.realm:
        _muster(scene, "defenders", at)
        scene.say(f"{world.realms[holding.realm].name} must beat it there this turn, or lose the place.", "bad")
    else:
        convert(scene, at)
        send_raiders(scene)
    return None


def _muster(scene: MapScene, kind: str, at: Hex) -> None:
    if found := abroad(scene):
        marker, cult = found
        force = scene.rules.forces[cult.raiders if kind == "raiders" else cult.defenders]
        with scene.telling(()):
            army = Army(scene.new_id(), force.name, at, units=levy(scene, force, cult, marker.mark), home=at)
            army.kind = "raiders" if kind == "raiders" else "defenders"
            scene.say(f"{force.name} at {scene.where(at)}: {described(army.units)}.")
        scene.world.armies[army.id] = army


def convert(scene: MapScene, at: Hex) -> None:
    change_hands(scene, at, "", cult=True)
    if not any(army.at == at for army in _armies(scene.world, "defenders")):
        _muster(scene, "defenders", at)
    scene.tell(EVERYONE, "holding", f"{scene.where(at)} falls to the cult.")


def send_raiders(scene: MapScene) -> None:
    """From the settlement that is nearest to a target, unless a party is out already."""
    seats, targets = _seats(scene.world), _targets(scene)
    if seats and targets and not _armies(scene.world, "raiders"):
        _muster(scene, "raiders", min(seats, key=lambda seat: min(distance(seat, at) for at in targets)))


def _targets(scene: MapScene) -> set[Hex]:
    found = abroad(scene)
    kinds = found[1].targets if found else []
    return {at for at, site in scene.land.sites.items() if site.kind in kinds} - set(_seats(scene.world))


def plan_raids(scene: MapScene) -> None:
    for army in _armies(scene.world, "raiders"):
        ground, seats = Ground(scene.rules, scene.land, scene.world, "", army), set(_seats(scene.world))
        goals = _targets(scene)
        if army.returning:
            goals = {army.home} if army.home and army.home in seats else seats
        ground.barred -= goals
        path = path_to_nearest(scene.land.grid, army.at, goals.__contains__, ground.step)
        army.route, army.attack = (path.hexes, not army.returning) if path else ([], False)
        if army.returning and not path:
            remove_army(scene, army)


def act(scene: MapScene, army: Army) -> None:
    """What the cult's army does in a hex where nobody opposes it."""
    seat = army.at in _seats(scene.world)
    if army.kind == "defenders" and not seat and landmark_at(scene.rules, scene.land, army.at):
        convert(scene, army.at)
    elif army.kind == "raiders" and army.returning:
        if seat and (army.at == army.home or army.home not in _seats(scene.world)):
            with scene.telling(()):
                scene.say(f"{army.name} is home at {scene.where(army.at)}, and disbands.")
            remove_army(scene, army)
    elif army.kind == "raiders" and army.at in _targets(scene):
        convert(scene, army.at)


def fade(scene: MapScene) -> None:
    """With no settlement to hold or fight for, the cult is over, and its next rising has a mark of its own."""
    world = scene.world
    for marker in world.marked("cult"):
        if seats := _seats(world):
            marker.at = marker.at if marker.at in seats else seats[0]
            continue
        unbeaten = [army for army in _armies(world, "defenders") if army.spent]
        for army in _armies(world, "raiders") + _armies(world, "defenders"):
            if army not in unbeaten:
                remove_army(scene, army)
        if not unbeaten:
            del world.markers[marker.id]
            scene.tell(EVERYONE, "cult", f"The {marker.name} is stamped out.")
