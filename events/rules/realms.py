"""Realms: their founding, holdings, alliances and score."""

from campaign.engine.errors import Refused
from events.rules.combat.losses import destroy, remove_army
from events.rules.forces.units import between, counted
from events.rules.movement.ground import landmark_at
from events.rules.scene import EVERYONE, MapScene, action
from events.rules.schema import MapRules
from events.rules.state import Holding, Realm, World
from events.terrain.hexes import Hex
from events.terrain.land import Land, Start


def holding_for(scene: MapScene, at: Hex) -> Holding:
    holding = scene.world.holding_at(at) or Holding(scene.new_id(), at)
    scene.world.holdings[holding.id] = holding
    return holding


def change_hands(scene: MapScene, at: Hex, realm: str, cult: bool = False) -> Holding:
    holding = holding_for(scene, at)
    holding.realm, holding.cult = realm, cult
    for army in scene.world.armies_at(at):
        army.garrison = army.garrison and army.realm == realm
    return holding


def score(rules: MapRules, land: Land, world: World) -> dict[str, int]:
    scores = dict.fromkeys(world.realms, 0)
    for holding in world.holdings.values():
        if holding.realm in scores and (landmark := landmark_at(rules, land, holding.at)):
            scores[holding.realm] += landmark.score
    return scores


def _seat(scene: MapScene, realm: Realm) -> Start:
    taken = {holding.at for holding in scene.world.holdings.values() if holding.realm or holding.cult}
    free = (start for start in scene.land.starts if all(at in scene.land.sites and at not in taken for at in start))
    start = next(free, None)
    if start is None:
        raise Refused(f"The map has no starting place left for {realm.name}. The organiser can make a map with more.")
    for at in start:
        change_hands(scene, at, realm.id).home = True
    scene.tell(EVERYONE, "realm", f"{realm.name} holds {scene.where(start.city)} and {scene.where(start.fort)}.")
    return start


@action
def found_realm(scene: MapScene, id: str, name: str) -> None:
    scene.still_on()
    if id in scene.world.realms:
        raise Refused(f"{name} is on the map already.")
    realm = scene.world.realms[id] = Realm(id, name, scene.rules.season.starting_points)
    _seat(scene, realm)


@action
def seat_realms(scene: MapScene) -> None:
    """On a new map. Armies that are already raised go to their realm's new city."""
    scene.only_in("muster")
    scene.world.holdings.clear()
    for realm in scene.world.realms.values():
        start = _seat(scene, realm)
        for army in scene.world.armies_of(realm.id):
            army.at = start.city


@action
def set_owner(scene: MapScene, at: Hex, realm: str) -> None:
    """The organiser's hand. What is given before the first turn counts as a starting landmark."""
    landmark = landmark_at(scene.rules, scene.land, at)
    if realm and not (landmark and landmark.held):
        raise Refused(f"There is nothing at {at} that a realm can hold.")
    name = scene.realm(realm).name if realm else ""
    for army in scene.world.armies_at(at):
        if army.kind == "defenders":
            remove_army(scene, army)
    holding = change_hands(scene, at, realm)
    holding.home = bool(realm) and (holding.home or scene.world.phase == "muster")
    scene.tell(EVERYONE, "holding", f"{scene.where(at)} is now {f'held by {name}' if name else 'neutral'}.")


@action
def withdraw_realm(scene: MapScene, realm: str) -> None:
    """Its armies leave the map, and its holdings are neutral again."""
    world, leaving = scene.world, scene.realm(realm)
    for army in world.armies_of(realm):
        destroy(scene, army)
    for holding in world.holdings.values():
        if holding.realm == realm:
            holding.realm, holding.home = "", False
    for task in list(world.tasks.values()):
        if task.realms == [realm]:
            del world.tasks[task.id]
        for realms in (task.realms, *(side.realms for side in task.sides)):
            realms[:] = [each for each in realms if each != realm]
    world.sightings = {id: each for id, each in world.sightings.items() if each.realm != realm}
    world.visits = {id: each for id, each in world.visits.items() if each.realm != realm}
    del world.realms[realm]
    for other in world.realms.values():
        other.friends = [each for each in other.friends if each != realm]
    scene.tell(EVERYONE, "realm", f"{leaving.name} leaves the map, and its holdings are neutral again.")


@action
def offer_alliance(scene: MapScene, realm: str, other: str, on: bool) -> None:
    """An offer is between the two; an alliance is known to all."""
    scene.only_in("muster", "orders", "ended")
    own, theirs = scene.realm(realm), scene.realm(other)
    if own is theirs:
        raise Refused("A realm cannot ally with itself.")
    if on == (other in own.friends):
        raise Refused(f"You have {'already offered' if on else 'not offered'} {theirs.name} an alliance.")
    were = scene.world.allied(realm, other)
    own.friends = [*own.friends, other] if on else [each for each in own.friends if each != other]
    if were:
        scene.tell(EVERYONE, "alliance", f"{own.name} breaks its alliance with {theirs.name}.")
    elif scene.world.allied(realm, other):
        scene.tell(EVERYONE, "alliance", f"{own.name} and {theirs.name} are allies.")
    else:
        deed = f"offers {theirs.name} an alliance" if on else f"takes back its offer to {theirs.name}"
        scene.tell([realm, other], "alliance", f"{own.name} {deed}.")


@action
def set_ready(scene: MapScene, realm: str, on: bool) -> None:
    scene.only_in("muster", "orders")
    own = scene.realm(realm)
    own.ready = on
    scene.tell(EVERYONE, "ready", f"{own.name} is {'ready' if on else 'not ready after all'}.")


@action
def grant_points(scene: MapScene, realm: str, points: int) -> None:
    """The organiser's hand, which may also take away."""
    own = scene.realm(realm)
    if not between(points, -100_000, 100_000, "The points"):
        raise Refused("That changes nothing.")
    own.points = max(0, own.points + points)
    deed = f"{'is given' if points > 0 else 'is docked'} {counted(abs(points), 'point')}"
    scene.tell([realm], "correction", f"{own.name} {deed} by the organiser, and has {own.points:,} to spend.")
