"""The three steps of a turn: the event, then movement, and after the battles its end."""

from campaign.engine.errors import Refused
from campaign.engine.phrasing import listed
from campaign.engine.tables import RollOnTable, row_at
from events.land.hexes import Hex
from events.rules import battles, cults, finds, hordes, marching, reinforcements, results, sighting, supply
from events.rules.game import EVERYONE, Game, action
from events.rules.ground import landmark_at
from events.rules.locating import roll_location
from events.rules.realms import score
from events.rules.state import Task, World
from events.rules.units import counted

__all__ = ["begin_turn", "end_turn", "resolve_movement", "score", "waiting_for"]


def waiting_for(world: World) -> list[Task]:
    """What holds up the next step."""
    holding = {"orders": ("movement",), "battles": ("movement", "turn")}.get(world.phase, ())
    return [task for task in world.tasks.values() if task.holds in holding]


def _require_done(game: Game) -> None:
    # An organiser may also play, so this says nothing of where or whose they are.
    if tasks := waiting_for(game.world):
        kinds = sorted({"shares of the horde" if task.kind == "horde" else "results of fights" for task in tasks})
        raise Refused(f"The turn is still waiting for {listed(kinds)}. Have them entered, or call them off.")


def _follow(game: Game, procedure: str | None) -> None:
    if procedure in game.rules.procedures:
        game.do(game.rules.procedures[procedure].do)


@action
def begin_turn(game: Game, result: int | None = None, at: Hex | None = None) -> None:
    """The organiser may choose the `result` on the event table, or its hex, in place of the dice."""
    game.only_in("muster", "ended")
    world = game.world
    if not world.realms:
        raise Refused("There is no realm on the map yet.")
    world.turn, world.phase, game.event_at = world.turn + 1, "orders", None
    world.visits.clear()
    world.markers = {id: each for id, each in world.markers.items() if not 0 < each.until < world.turn}
    for realm in world.realms.values():
        realm.ready = False
    for army in world.armies.values():
        army.came_from, army.arrived, army.attack = None, 0, army.attack and bool(army.route)
        army.spent = False
    finds.forget_rumours(game)
    with game.telling(EVERYONE, "dawn", f"Turn {world.turn} begins"):
        _follow(game, game.rules.season.begins)
        cults.send_raiders(game)
    with game.telling(EVERYONE, "event", f"Turn {world.turn}"):
        _event(game, result, at)
        world.event = next((line.text for line in game.story if line.kind == "heading"), "")
    world.event_at = game.event_at if game.place_used else None
    game.retitle("event", ": ".join(filter(None, [f"Turn {world.turn}", world.event])))


def _event(game: Game, result: int | None, at: Hex | None) -> None:
    id = game.rules.season.events
    if at:
        game.say(f"The organiser chooses the hex: {game.on_map(at)}.")
    game.event_at, game.place_used = at or roll_location(game), False
    if result is None:
        return RollOnTable(table=id).perform(game)
    if not (row := row_at(game.rules.tables[id].rows, result)):
        raise Refused(f"“{game.rules.tables[id].name}” has no result {result}.")
    game.say(f"The organiser chooses the result: {result}.")
    return row.perform(game, id)


@action
def resolve_movement(game: Game) -> None:
    game.only_in("orders")
    _require_done(game)
    world = game.world
    world.phase = "battles"
    game.tell(EVERYONE, "movement", f"Turn {world.turn}: the armies march.")
    with game.telling((), "march", f"Turn {world.turn}: the march"):
        hordes.plan_wandering(game)
        cults.plan_raids(game)
        marching.march(game)
        finds.reach_finds(game)
    sighting.look_about(game)
    battles.engage(game)
    after_movement(game)
    reinforcements.follow_the_army(game)


def after_movement(game: Game) -> None:
    world = game.world
    for marker in world.marked("later"):
        del world.markers[marker.id]
        game.event_at = marker.at
        # What is chosen now depends on where the armies are, so only those whom it befalls are told.
        with game.telling((), "event", f"Turn {world.turn}: {world.event or marker.name}"):
            _follow(game, marker.rule)


@action
def end_turn(game: Game) -> None:
    game.only_in("battles")
    _require_done(game)
    world = game.world
    # A withdrawal or a correction may have called a battle off, and left its hex or its casualties unsettled.
    results.carry_on(game)
    if waiting_for(world):
        return game.tell(EVERYONE, "turn", f"Turn {world.turn} cannot end yet: there is more to be fought.")
    game.event_at = None
    with game.telling(EVERYONE, "upkeep", f"Turn {world.turn}: supply and upkeep"):
        supply.feed(game)
        _recover(game)
        _collect(game)
        finds.dig(game)
        _follow(game, game.rules.season.ends)
    cults.fade(game)
    reinforcements.follow_the_army(game)
    world.phase = "over" if world.turn >= game.rules.season.turns else "ended"
    return game.tell(EVERYONE, "turn", _last_words(game) if world.phase == "over" else f"Turn {world.turn} ends.")


def _recover(game: Game) -> None:
    for army in game.world.armies.values():
        if back := sum(unit.resting for unit in army.units):
            with game.telling([army.realm]):
                game.say(f"{army.name}: {counted(back, 'model')} back in action.", "good")
        for unit in army.units:
            unit.recover()


def _collect(game: Game) -> None:
    for holding in game.world.holdings.values():
        landmark = landmark_at(game.rules, game.land, holding.at)
        if holding.realm and landmark and landmark.yields:
            with game.telling([holding.realm]):
                points = max(0, game.amount(landmark.yields, f"The yield of {game.where(holding.at)}"))
                game.world.realms[holding.realm].points += points
                game.say(f"{game.where(holding.at)} yields {counted(points, 'point')} to spend.", "good")


def _last_words(game: Game) -> str:
    scores = score(game.rules, game.land, game.world)
    best = max(scores.values(), default=0)
    names = [game.world.realms[id].name for id, points in scores.items() if points == best]
    return f"The campaign is over. {listed(names)} {'wins' if len(names) == 1 else 'share the victory'}, with {best}."
