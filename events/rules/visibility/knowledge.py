"""What a realm may know. Pages are given the copy that `seen_by` makes, and so cannot show more."""

from copy import deepcopy
from dataclasses import replace

from events.rules.state import Army, Marker, Realm, Task, Unit, World


def seen_by(world: World, realm: str | None) -> World:
    """None, or a realm that is not on the map, is a spectator.

    Public: the turn and its event, who is ready, alliances in force, holdings, weather, the cult, and finds as far as
    rumour goes. Allies see each other's armies, without their orders, and each other's sightings.
    """
    own = realm if realm and realm in world.realms else None
    friends = world.bloc(own) if own else ()
    seen = World(world.id, world.turn, world.phase, world.event, world.event_at)
    seen.realms = {id: each if id == own else _rival(world, each, own) for id, each in world.realms.items()}
    seen.armies = {
        id: army if army.realm == own else replace(army, route=[], attack=False)
        for id, army in world.armies.items()
        if army.realm in friends
    }
    seen.holdings = {
        id: replace(each, searched=False)
        for id, each in world.holdings.items()
        if each.realm or each.cult  # any other would show that somebody had been there
    }
    seen.markers = {id: shown for id, each in world.markers.items() if (shown := _marker(each, friends, seen.armies))}
    ours = [each for each in world.sightings.values() if each.realm == own]
    for sighting in sorted(world.sightings.values(), key=lambda each: each.realm != own):
        twice = any((each.at, each.band) == (sighting.at, sighting.band) for each in seen.sightings.values())
        friendly = any(army.at == sighting.at for army in seen.armies.values())
        if sighting in ours or (sighting.realm in friends and not twice and not friendly):
            seen.sightings[sighting.id] = sighting
    seen.visits = {id: each for id, each in world.visits.items() if each.realm == own}
    seen.tasks = {id: _with_units(world, task, friends) for id, task in world.tasks.items() if own in task.realms}
    borne = {item for army in seen.armies.values() for unit in army.units for item in unit.items}
    seen.relics = {id: relic for id, relic in world.relics.items() if relic.name in borne}
    return deepcopy(seen)


def all_seeing(world: World) -> World:
    tasks = {id: _with_units(world, task, None) for id, task in world.tasks.items() if task.kind != "held"}
    markers = {id: each for id, each in world.markers.items() if each.kind in _ON_THE_MAP and not each.gone}
    return deepcopy(replace(world, tasks=tasks, markers=markers))


_ON_THE_MAP = ("weather", "find", "cult")


def _rival(world: World, realm: Realm, viewer: str | None) -> Realm:
    friends = [each for each in realm.friends if each == viewer or world.allied(realm.id, each)]
    return Realm(realm.id, realm.name, friends=friends, ready=realm.ready)


def _marker(marker: Marker, friends: tuple[str, ...], armies: dict[str, Army]) -> Marker | None:
    if marker.kind not in _ON_THE_MAP or any(realm in marker.know for realm in friends):
        return None
    ours = marker.digger in armies
    return replace(marker, gone=0, know=[], digger=marker.digger if ours else "", dug=marker.dug if ours else 0)


def _with_units(world: World, task: Task, friends: tuple[str, ...] | None) -> Task:
    """Of the other side, only what it puts on the table."""

    def shown(army: Army) -> list[Unit]:
        if friends is None or army.realm in friends:
            return army.units
        return [replace(unit, down=0, out=0, resting=0, rejoin="") for unit in army.standing]

    sides = [
        replace(side, units=side.units or [unit for id in side.armies for unit in shown(world.armies[id])])
        for side in task.sides
    ]
    hidden = friends is not None and task.kind in ("aftermath", "horde")
    return replace(task, sides=sides, army="" if hidden else task.army)
