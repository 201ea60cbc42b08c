"""A cult: it rises in a settlement, and sends out one raiding party at a time until it holds nothing."""

from events.land.hexes import Hex, distance
from events.land.paths import path_to_nearest
from events.rules.forces import levy
from events.rules.game import EVERYONE, Game
from events.rules.ground import Ground, landmark_at
from events.rules.losses import remove_army
from events.rules.realms import change_hands
from events.rules.schema import Cult
from events.rules.state import Army, Marker, World
from events.rules.units import described


def abroad(game: Game) -> tuple[Marker, Cult] | None:
    """There is one cult at a time, however many settlements it has."""
    marker = next(iter(game.world.marked("cult")), None)
    return (marker, game.rules.cults[marker.rule]) if marker and marker.rule in game.rules.cults else None


def _seats(world: World) -> list[Hex]:
    return [holding.at for holding in world.holdings.values() if holding.cult]


def _armies(world: World, kind: str) -> list[Army]:
    return [army for army in world.armies.values() if army.kind == kind]


def rise(game: Game, id: str) -> None:
    world, cult, place = game.world, game.rules.cults[id], game.place
    spared = {holding.at for holding in world.holdings.values() if holding.home or holding.cult}
    sites = [at for at, site in sorted(game.land.sites.items()) if site.kind in cult.seats and at not in spared]
    if not sites:
        return game.say("It finds no settlement in which to take root.")
    nearest = min(distance(at, place) for at in sites)
    at = game.draw("Which of the nearest settlements", [at for at in sites if distance(at, place) == nearest])
    if not abroad(game):
        mark = game.draw("Its mark", [id for id, mark in cult.marks.items() for _ in range(mark.faces)])
        marker = Marker(game.new_id(), "cult", id, f"{cult.name} of {cult.marks[mark].name}", at, mark=mark)
        world.markers = {id: each for id, each in world.markers.items() if each.kind != "cult"} | {marker.id: marker}
    holding = world.holding_at(at)
    game.say(f"The {world.marked('cult')[0].name} rises in {game.where(at)}.", "curse")
    if holding and holding.realm:
        _muster(game, "defenders", at)
        game.say(f"{world.realms[holding.realm].name} must beat it there this turn, or lose the place.", "bad")
    else:
        convert(game, at)
        send_raiders(game)
    return None


def _muster(game: Game, kind: str, at: Hex) -> None:
    if found := abroad(game):
        marker, cult = found
        force = game.rules.forces[cult.raiders if kind == "raiders" else cult.defenders]
        with game.telling(()):
            army = Army(game.new_id(), force.name, at, units=levy(game, force, cult, marker.mark), home=at)
            army.kind = "raiders" if kind == "raiders" else "defenders"
            game.say(f"{force.name} at {game.where(at)}: {described(army.units)}.")
        game.world.armies[army.id] = army


def convert(game: Game, at: Hex) -> None:
    change_hands(game, at, "", cult=True)
    if not any(army.at == at for army in _armies(game.world, "defenders")):
        _muster(game, "defenders", at)
    game.tell(EVERYONE, "holding", f"{game.where(at)} falls to the cult.")


def send_raiders(game: Game) -> None:
    """From the settlement that is nearest to a target, unless a party is out already."""
    seats, targets = _seats(game.world), _targets(game)
    if seats and targets and not _armies(game.world, "raiders"):
        _muster(game, "raiders", min(seats, key=lambda seat: min(distance(seat, at) for at in targets)))


def _targets(game: Game) -> set[Hex]:
    found = abroad(game)
    kinds = found[1].targets if found else []
    return {at for at, site in game.land.sites.items() if site.kind in kinds} - set(_seats(game.world))


def plan_raids(game: Game) -> None:
    for army in _armies(game.world, "raiders"):
        ground, seats = Ground(game.rules, game.land, game.world, "", army), set(_seats(game.world))
        goals = _targets(game)
        if army.returning:
            goals = {army.home} if army.home and army.home in seats else seats
        ground.barred -= goals
        path = path_to_nearest(game.land.grid, army.at, goals.__contains__, ground.step)
        army.route, army.attack = (path.hexes, not army.returning) if path else ([], False)
        if army.returning and not path:
            remove_army(game, army)


def act(game: Game, army: Army) -> None:
    """What the cult's army does in a hex where nobody opposes it."""
    seat = army.at in _seats(game.world)
    if army.kind == "defenders" and not seat and landmark_at(game.rules, game.land, army.at):
        convert(game, army.at)
    elif army.kind == "raiders" and army.returning:
        if seat and (army.at == army.home or army.home not in _seats(game.world)):
            with game.telling(()):
                game.say(f"{army.name} is home at {game.where(army.at)}, and disbands.")
            remove_army(game, army)
    elif army.kind == "raiders" and army.at in _targets(game):
        convert(game, army.at)


def fade(game: Game) -> None:
    """With no settlement to hold or fight for, the cult is over, and its next rising has a mark of its own."""
    world = game.world
    for marker in world.marked("cult"):
        if seats := _seats(world):
            marker.at = marker.at if marker.at in seats else seats[0]
            continue
        unbeaten = [army for army in _armies(world, "defenders") if army.spent]
        for army in _armies(world, "raiders") + _armies(world, "defenders"):
            if army not in unbeaten:
                remove_army(game, army)
        if not unbeaten:
            del world.markers[marker.id]
            game.tell(EVERYONE, "cult", f"The {marker.name} is stamped out.")
