"""Things that wait on the map for the first army to reach them. Rivals are not told when one has gone."""

from events.rules.combat import skirmishes
from events.rules.combat.losses import stop_digging
from events.rules.forces.units import counted
from events.rules.random_events.locating import open_place
from events.rules.scene import MapScene
from events.rules.schema import Find
from events.rules.state import Army, Marker
from events.rules.visibility.sighting import modifier, roll_to_sight, watcher


def place(scene: MapScene, id: str, worth: int) -> None:
    find, at = scene.rules.finds[id], open_place(scene)
    marker = Marker(scene.new_id(), "find", id, find.name, at, worth=worth)
    scene.world.markers[marker.id] = marker
    valued = f", worth {counted(worth, 'point')}," if worth else ""
    scene.say(f"{find.name}{valued} at {scene.where(at)}.", "good")


def _waiting(scene: MapScene) -> list[tuple[Marker, Find]]:
    markers = scene.world.marked("find")
    return [
        (each, scene.rules.finds[each.rule]) for each in markers if not each.gone and each.rule in scene.rules.finds
    ]


def in_order_of_arrival(scene: MapScene, armies: list[Army]) -> list[Army]:
    """Realms that come at the same moment draw lots."""
    left, order = [army for army in armies if army.realm and army.strength], []
    while left:
        first = [army for army in left if army.arrived == min(each.arrived for each in left)]
        rivals = list({army.realm: army for army in reversed(first)}.values())[::-1]
        order.append(scene.draw_unseen("Who is first", rivals))
        left = [army for army in left if army.realm != order[-1].realm]
    return order


def reach_finds(scene: MapScene) -> None:
    world = scene.world
    for marker, find in _waiting(scene):
        armies = in_order_of_arrival(scene, world.armies_at(marker.at))
        if find.dig_turns:
            _start_digging(scene, marker, find, armies)
        elif find.contest and armies:
            sides: list[Army] = []
            for army in armies:
                sides += [army] * all(world.hostile(army, other) for other in sides)
            _gone(scene, marker, sides[0])
            skirmishes.set_up(scene, find.contest, sides)
        elif finder := next((army for army in armies if _spots(scene, army, marker, find)), None):
            _claim(scene, marker, find, finder)
    for marker in world.marked("find"):
        for army in world.armies_at(marker.at) if marker.gone else ():
            if army.realm and army.realm not in marker.know:
                marker.know.append(army.realm)
                with scene.telling([army.realm]):
                    scene.say(f"{marker.name} at {scene.where(marker.at)}: somebody was there before {army.name}.")


def _spots(scene: MapScene, army: Army, marker: Marker, find: Find) -> bool:
    if not find.strength:
        return True
    watchers = [watcher(each) for each in scene.world.armies_at(marker.at) if each.realm == army.realm]
    with scene.telling([army.realm]):
        bonus = modifier(scene, watchers, marker.at, find.strength) or 0
        if not (spotted := roll_to_sight(scene, f"{army.name} searches: {find.name}", bonus)):
            scene.say(f"{army.name} finds nothing yet. It can stay, and search again next turn.")
    return spotted


def _gone(scene: MapScene, marker: Marker, army: Army) -> None:
    marker.gone, marker.know, marker.digger, marker.dug = scene.world.turn, list(scene.world.bloc(army.realm)), "", 0


def _claim(scene: MapScene, marker: Marker, find: Find, army: Army) -> None:
    _gone(scene, marker, army)
    scene.event_at = marker.at
    with scene.about(army, worth=marker.worth):
        scene.say(f"{army.name} has it: {find.name} at {scene.where(marker.at)}.", "good")
        scene.do(find.found)


def _start_digging(scene: MapScene, marker: Marker, find: Find, armies: list[Army]) -> None:
    if armies and not marker.digger:
        marker.digger = armies[0].id
        with scene.telling([armies[0].realm]):
            scene.say(f"{armies[0].name} starts to dig at {scene.where(marker.at)}: {counted(find.dig_turns, 'turn')}.")
    for army in armies:
        if army.came_from and army.realm != scene.world.armies[marker.digger].realm:
            with scene.telling([army.realm]):
                scene.say(f"{army.name} finds another's diggers at work at {scene.where(marker.at)}.")


def dig(scene: MapScene) -> None:
    """At the end of a turn, which counts even if the digging began in it."""
    world = scene.world
    for marker, find in _waiting(scene):
        if not find.dig_turns:
            continue
        if find.diggers_stay and marker.digger and world.armies[marker.digger].at != marker.at:
            stop_digging(scene, world.armies[marker.digger])
        if not marker.digger:
            _start_digging(scene, marker, find, in_order_of_arrival(scene, world.armies_at(marker.at)))
        if army := world.armies.get(marker.digger):
            marker.dug += 1
            with scene.telling([army.realm]):
                scene.say(
                    f"Digging at {scene.where(marker.at)}: {marker.dug} of {counted(find.dig_turns, 'turn')} done."
                )
            if marker.dug >= find.dig_turns:
                _claim(scene, marker, find, army)


def forget_rumours(scene: MapScene) -> None:
    world = scene.world
    for marker in world.marked("find"):
        stale = world.turn - marker.gone > scene.rules.season.rumours_last
        if (marker.gone and stale) or marker.rule not in scene.rules.finds:
            del world.markers[marker.id]
