"""The three steps of a turn: the event, then movement, and after the battles its end."""

from campaign.engine.errors import Refused
from campaign.engine.packs.tables import row_at
from campaign.engine.prose.expressions import listed
from campaign.engine.verbs.rolls import RollOnTable, take_row
from events.rules.combat import battles, results
from events.rules.forces import reinforcements
from events.rules.forces.units import counted
from events.rules.movement import marching, supply
from events.rules.movement.ground import landmark_at
from events.rules.random_events import cults, finds, hordes
from events.rules.random_events.locating import roll_location
from events.rules.realms import score
from events.rules.scene import EVERYONE, MapScene, action
from events.rules.state import Task, World
from events.rules.visibility import sighting
from events.terrain.hexes import Hex

__all__ = ["begin_turn", "end_turn", "resolve_movement", "score", "waiting_for"]


def waiting_for(world: World) -> list[Task]:
    """What holds up the next step."""
    holding = {"orders": ("movement",), "battles": ("movement", "turn")}.get(world.phase, ())
    return [task for task in world.tasks.values() if task.holds in holding]


def _require_done(scene: MapScene) -> None:
    # An organiser may also play, so this says nothing of where or whose they are.
    if tasks := waiting_for(scene.world):
        kinds = sorted({"shares of the horde" if task.kind == "horde" else "results of fights" for task in tasks})
        raise Refused(f"The turn is still waiting for {listed(kinds)}. Have them entered, or call them off.")


def _follow(scene: MapScene, procedure: str | None) -> None:
    if procedure in scene.rules.procedures:
        scene.do(scene.rules.procedures[procedure].do)


@action
def begin_turn(scene: MapScene, result: int | None = None, at: Hex | None = None) -> None:
    """The organiser may choose the `result` on the event table, or its hex, in place of the dice."""
    scene.only_in("muster", "ended")
    world = scene.world
    if not world.realms:
        raise Refused("There is no realm on the map yet.")
    world.turn, world.phase, scene.event_at = world.turn + 1, "orders", None
    world.visits.clear()
    world.markers = {id: each for id, each in world.markers.items() if not 0 < each.until < world.turn}
    for realm in world.realms.values():
        realm.ready = False
    for army in world.armies.values():
        army.came_from, army.arrived, army.attack = None, 0, army.attack and bool(army.route)
        army.spent = False
    finds.forget_rumours(scene)
    with scene.telling(EVERYONE, "dawn", f"Turn {world.turn} begins"):
        _follow(scene, scene.rules.season.begins)
        cults.send_raiders(scene)
    with scene.telling(EVERYONE, "event", f"Turn {world.turn}"):
        _event(scene, result, at)
        world.event = next((line.text for line in scene.story if line.kind == "heading"), "")
    world.event_at = scene.event_at if scene.place_used else None
    scene.retitle("event", ": ".join(filter(None, [f"Turn {world.turn}", world.event])))


def _event(scene: MapScene, result: int | None, at: Hex | None) -> None:
    id = scene.rules.season.events
    if at:
        scene.say(f"The organiser chooses the hex: {scene.on_map(at)}.")
    scene.event_at, scene.place_used = at or roll_location(scene), False
    if result is None:
        return RollOnTable(table=id).perform(scene)
    if not (row := row_at(scene.rules.tables[id].rows, result)):
        raise Refused(f"“{scene.rules.tables[id].name}” has no result {result}.")
    scene.say(f"The organiser chooses the result: {result}.")
    return take_row(row, scene, id)


@action
def resolve_movement(scene: MapScene) -> None:
    scene.only_in("orders")
    _require_done(scene)
    world = scene.world
    world.phase = "battles"
    scene.tell(EVERYONE, "movement", f"Turn {world.turn}: the armies march.")
    with scene.telling((), "march", f"Turn {world.turn}: the march"):
        hordes.plan_wandering(scene)
        cults.plan_raids(scene)
        marching.march(scene)
        finds.reach_finds(scene)
    sighting.look_about(scene)
    battles.engage(scene)
    after_movement(scene)
    reinforcements.follow_the_army(scene)


def after_movement(scene: MapScene) -> None:
    world = scene.world
    for marker in world.marked("later"):
        del world.markers[marker.id]
        scene.event_at = marker.at
        # What is chosen now depends on where the armies are, so only those whom it befalls are told.
        with scene.telling((), "event", f"Turn {world.turn}: {world.event or marker.name}"):
            _follow(scene, marker.rule)


@action
def end_turn(scene: MapScene) -> None:
    scene.only_in("battles")
    _require_done(scene)
    world = scene.world
    # A withdrawal or a correction may have called a battle off, and left its hex or its casualties unsettled.
    results.carry_on(scene)
    if waiting_for(world):
        return scene.tell(EVERYONE, "turn", f"Turn {world.turn} cannot end yet: there is more to be fought.")
    scene.event_at = None
    with scene.telling(EVERYONE, "upkeep", f"Turn {world.turn}: supply and upkeep"):
        supply.feed(scene)
        _recover(scene)
        _collect(scene)
        finds.dig(scene)
        _follow(scene, scene.rules.season.ends)
    cults.fade(scene)
    reinforcements.follow_the_army(scene)
    world.phase = "over" if world.turn >= scene.rules.season.turns else "ended"
    return scene.tell(EVERYONE, "turn", _last_words(scene) if world.phase == "over" else f"Turn {world.turn} ends.")


def _recover(scene: MapScene) -> None:
    for army in scene.world.armies.values():
        if back := sum(unit.resting for unit in army.units):
            with scene.telling([army.realm]):
                scene.say(f"{army.name}: {counted(back, 'model')} back in action.", "good")
        for unit in army.units:
            unit.recover()


def _collect(scene: MapScene) -> None:
    for holding in scene.world.holdings.values():
        landmark = landmark_at(scene.rules, scene.land, holding.at)
        if holding.realm and landmark and landmark.yields:
            with scene.telling([holding.realm]):
                points = max(0, scene.amount(landmark.yields, f"The yield of {scene.where(holding.at)}"))
                scene.world.realms[holding.realm].points += points
                scene.say(f"{scene.where(holding.at)} yields {counted(points, 'point')} to spend.", "good")


def _last_words(scene: MapScene) -> str:
    scores = score(scene.rules, scene.land, scene.world)
    best = max(scores.values(), default=0)
    names = [scene.world.realms[id].name for id, points in scores.items() if points == best]
    return f"The campaign is over. {listed(names)} {'wins' if len(names) == 1 else 'share the victory'}, with {best}."
