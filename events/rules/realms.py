"""Realms: their founding, holdings, alliances and score."""

from campaign.engine.errors import Refused
from events.land.hexes import Hex
from events.land.land import Land, Start
from events.rules.game import EVERYONE, Game, action
from events.rules.ground import landmark_at
from events.rules.losses import destroy, remove_army
from events.rules.schema import MapRules
from events.rules.state import Holding, Realm, World
from events.rules.units import between, counted


def holding_for(game: Game, at: Hex) -> Holding:
    holding = game.world.holding_at(at) or Holding(game.new_id(), at)
    game.world.holdings[holding.id] = holding
    return holding


def change_hands(game: Game, at: Hex, realm: str, cult: bool = False) -> Holding:
    holding = holding_for(game, at)
    holding.realm, holding.cult = realm, cult
    for army in game.world.armies_at(at):
        army.garrison = army.garrison and army.realm == realm
    return holding


def score(rules: MapRules, land: Land, world: World) -> dict[str, int]:
    scores = dict.fromkeys(world.realms, 0)
    for holding in world.holdings.values():
        if holding.realm in scores and (landmark := landmark_at(rules, land, holding.at)):
            scores[holding.realm] += landmark.score
    return scores


def _seat(game: Game, realm: Realm) -> Start:
    taken = {holding.at for holding in game.world.holdings.values() if holding.realm or holding.cult}
    free = (start for start in game.land.starts if all(at in game.land.sites and at not in taken for at in start))
    start = next(free, None)
    if start is None:
        raise Refused(f"The map has no starting place left for {realm.name}. The organiser can make a map with more.")
    for at in start:
        change_hands(game, at, realm.id).home = True
    game.tell(EVERYONE, "realm", f"{realm.name} holds {game.where(start.city)} and {game.where(start.fort)}.")
    return start


@action
def found_realm(game: Game, id: str, name: str) -> None:
    game.still_on()
    if id in game.world.realms:
        raise Refused(f"{name} is on the map already.")
    realm = game.world.realms[id] = Realm(id, name, game.rules.season.starting_points)
    _seat(game, realm)


@action
def seat_realms(game: Game) -> None:
    """On a new map. Armies that are already raised go to their realm's new city."""
    game.only_in("muster")
    game.world.holdings.clear()
    for realm in game.world.realms.values():
        start = _seat(game, realm)
        for army in game.world.armies_of(realm.id):
            army.at = start.city


@action
def set_owner(game: Game, at: Hex, realm: str) -> None:
    """The organiser's hand. What is given before the first turn counts as a starting landmark."""
    landmark = landmark_at(game.rules, game.land, at)
    if realm and not (landmark and landmark.held):
        raise Refused(f"There is nothing at {at} that a realm can hold.")
    name = game.realm(realm).name if realm else ""
    for army in game.world.armies_at(at):
        if army.kind == "defenders":
            remove_army(game, army)
    holding = change_hands(game, at, realm)
    holding.home = bool(realm) and (holding.home or game.world.phase == "muster")
    game.tell(EVERYONE, "holding", f"{game.where(at)} is now {f'held by {name}' if name else 'neutral'}.")


@action
def withdraw_realm(game: Game, realm: str) -> None:
    """Its armies leave the map, and its holdings are neutral again."""
    world, leaving = game.world, game.realm(realm)
    for army in world.armies_of(realm):
        destroy(game, army)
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
    game.tell(EVERYONE, "realm", f"{leaving.name} leaves the map, and its holdings are neutral again.")


@action
def offer_alliance(game: Game, realm: str, other: str, on: bool) -> None:
    """An offer is between the two; an alliance is known to all."""
    game.only_in("muster", "orders", "ended")
    own, theirs = game.realm(realm), game.realm(other)
    if own is theirs:
        raise Refused("A realm cannot ally with itself.")
    if on == (other in own.friends):
        raise Refused(f"You have {'already offered' if on else 'not offered'} {theirs.name} an alliance.")
    were = game.world.allied(realm, other)
    own.friends = [*own.friends, other] if on else [each for each in own.friends if each != other]
    if were:
        game.tell(EVERYONE, "alliance", f"{own.name} breaks its alliance with {theirs.name}.")
    elif game.world.allied(realm, other):
        game.tell(EVERYONE, "alliance", f"{own.name} and {theirs.name} are allies.")
    else:
        deed = f"offers {theirs.name} an alliance" if on else f"takes back its offer to {theirs.name}"
        game.tell([realm, other], "alliance", f"{own.name} {deed}.")


@action
def set_ready(game: Game, realm: str, on: bool) -> None:
    game.only_in("muster", "orders")
    own = game.realm(realm)
    own.ready = on
    game.tell(EVERYONE, "ready", f"{own.name} is {'ready' if on else 'not ready after all'}.")


@action
def grant_points(game: Game, realm: str, points: int) -> None:
    """The organiser's hand, which may also take away."""
    own = game.realm(realm)
    if not between(points, -100_000, 100_000, "The points"):
        raise Refused("That changes nothing.")
    own.points = max(0, own.points + points)
    deed = f"{'is given' if points > 0 else 'is docked'} {counted(abs(points), 'point')}"
    game.tell([realm], "correction", f"{own.name} {deed} by the organiser, and has {own.points:,} to spend.")
