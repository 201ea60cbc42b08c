"""Things that wait on the map for the first army to reach them. Rivals are not told when one has gone."""

from events.rules import skirmishes
from events.rules.game import Game
from events.rules.locating import open_place
from events.rules.losses import stop_digging
from events.rules.schema import Find
from events.rules.sighting import modifier, roll_to_sight, watcher
from events.rules.state import Army, Marker
from events.rules.units import counted


def place(game: Game, id: str, worth: int) -> None:
    find, at = game.rules.finds[id], open_place(game)
    marker = Marker(game.new_id(), "find", id, find.name, at, worth=worth)
    game.world.markers[marker.id] = marker
    valued = f", worth {counted(worth, 'point')}," if worth else ""
    game.say(f"{find.name}{valued} at {game.where(at)}.", "good")


def _waiting(game: Game) -> list[tuple[Marker, Find]]:
    markers = game.world.marked("find")
    return [(each, game.rules.finds[each.rule]) for each in markers if not each.gone and each.rule in game.rules.finds]


def in_order_of_arrival(game: Game, armies: list[Army]) -> list[Army]:
    """Realms that come at the same moment draw lots."""
    left, order = [army for army in armies if army.realm and army.strength], []
    while left:
        first = [army for army in left if army.arrived == min(each.arrived for each in left)]
        rivals = list({army.realm: army for army in reversed(first)}.values())[::-1]
        order.append(game.draw_unseen("Who is first", rivals))
        left = [army for army in left if army.realm != order[-1].realm]
    return order


def reach_finds(game: Game) -> None:
    world = game.world
    for marker, find in _waiting(game):
        armies = in_order_of_arrival(game, world.armies_at(marker.at))
        if find.dig_turns:
            _start_digging(game, marker, find, armies)
        elif find.contest and armies:
            sides: list[Army] = []
            for army in armies:
                sides += [army] * all(world.hostile(army, other) for other in sides)
            _gone(game, marker, sides[0])
            skirmishes.set_up(game, find.contest, sides)
        elif finder := next((army for army in armies if _spots(game, army, marker, find)), None):
            _claim(game, marker, find, finder)
    for marker in world.marked("find"):
        for army in world.armies_at(marker.at) if marker.gone else ():
            if army.realm and army.realm not in marker.know:
                marker.know.append(army.realm)
                with game.telling([army.realm]):
                    game.say(f"{marker.name} at {game.where(marker.at)}: somebody was there before {army.name}.")


def _spots(game: Game, army: Army, marker: Marker, find: Find) -> bool:
    if not find.strength:
        return True
    watchers = [watcher(each) for each in game.world.armies_at(marker.at) if each.realm == army.realm]
    with game.telling([army.realm]):
        bonus = modifier(game, watchers, marker.at, find.strength) or 0
        if not (spotted := roll_to_sight(game, f"{army.name} searches: {find.name}", bonus)):
            game.say(f"{army.name} finds nothing yet. It can stay, and search again next turn.")
    return spotted


def _gone(game: Game, marker: Marker, army: Army) -> None:
    marker.gone, marker.know, marker.digger, marker.dug = game.world.turn, list(game.world.bloc(army.realm)), "", 0


def _claim(game: Game, marker: Marker, find: Find, army: Army) -> None:
    _gone(game, marker, army)
    game.event_at = marker.at
    with game.about(army, worth=marker.worth):
        game.say(f"{army.name} has it: {find.name} at {game.where(marker.at)}.", "good")
        game.do(find.found)


def _start_digging(game: Game, marker: Marker, find: Find, armies: list[Army]) -> None:
    if armies and not marker.digger:
        marker.digger = armies[0].id
        with game.telling([armies[0].realm]):
            game.say(f"{armies[0].name} starts to dig at {game.where(marker.at)}: {counted(find.dig_turns, 'turn')}.")
    for army in armies:
        if army.came_from and army.realm != game.world.armies[marker.digger].realm:
            with game.telling([army.realm]):
                game.say(f"{army.name} finds another's diggers at work at {game.where(marker.at)}.")


def dig(game: Game) -> None:
    """At the end of a turn, which counts even if the digging began in it."""
    world = game.world
    for marker, find in _waiting(game):
        if not find.dig_turns:
            continue
        if find.diggers_stay and marker.digger and world.armies[marker.digger].at != marker.at:
            stop_digging(game, world.armies[marker.digger])
        if not marker.digger:
            _start_digging(game, marker, find, in_order_of_arrival(game, world.armies_at(marker.at)))
        if army := world.armies.get(marker.digger):
            marker.dug += 1
            with game.telling([army.realm]):
                game.say(f"Digging at {game.where(marker.at)}: {marker.dug} of {counted(find.dig_turns, 'turn')} done.")
            if marker.dug >= find.dig_turns:
                _claim(game, marker, find, army)


def forget_rumours(game: Game) -> None:
    world = game.world
    for marker in world.marked("find"):
        stale = world.turn - marker.gone > game.rules.season.rumours_last
        if (marker.gone and stale) or marker.rule not in game.rules.finds:
            del world.markers[marker.id]
