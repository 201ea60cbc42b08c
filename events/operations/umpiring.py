"""The organiser's operations: the steps of a turn, and corrections."""

from collections.abc import Iterable

from campaign.engine.errors import Refused
from campaign.engine.questions import fair_die
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.operations.battles import outcome, sides_of
from campaign.leagues.operations.guards import a_reason, require_running
from campaign.leagues.season.operations.closing import close_season
from campaign.leagues.season.operations.rounds import start_round
from events.league import disputed_battles
from events.operations.commanding import Deed, answer_task
from events.operations.dispatches import publish
from events.operations.oversight import require_umpire
from events.rules import tasks, turns
from events.rules.movement import neutrals
from events.rules.scene import MapScene
from events.rules.state import Report, World
from events.store import Die, OpenMap, take_snapshot
from events.terrain.hexes import Hex


def step_of(world: World) -> str:
    """What a page showed, so that two organisers who both tap do not take two steps."""
    return f"{world.turn}-{world.phase}"


def require_step(world: World, step: str) -> None:
    if step and step != step_of(world):
        raise Refused("The turn has moved on since you opened this page, so nothing was done.")


def advance(
    operation: Operation, step: str = "", *, event: int | None = None, at: Hex | None = None, die: Die = fair_die
) -> World:
    """Take the turn's next step, wholly or not at all. Ending a turn begins the next, with this `event` if given."""
    require_running(operation)
    opened = OpenMap(operation, die)
    scene, world = opened.scene, opened.world
    require_step(world, step)
    if world.phase == "orders":
        publish(opened, turns.resolve_movement(scene), headline=f"Turn {world.turn}: the armies march", kind="turn")
        return world
    take_snapshot(operation)
    if world.phase == "battles":
        if disputed := disputed_battles(operation.campaign):
            raise Refused(f"The turn cannot end while “{outcome(sides_of(disputed[0]))}” is disputed. Settle it first.")
        reports = turns.end_turn(scene)
        publish(opened, reports, headline=f"Turn {world.turn}: supply and upkeep", kind="turn")
    if world.phase == "over" and world.turn < scene.rules.season.turns:
        world.phase = "ended"  # the rules have since been given more turns
    if world.phase == "over":
        close_season(operation)
    elif world.phase in ("muster", "ended"):
        if world.turn == operation.campaign.round:
            start_round(operation, operation.campaign.setting)
        reports = turns.begin_turn(scene, event, at)
        headline = ": ".join(filter(None, [f"Turn {world.turn}", world.event]))
        publish(opened, reports, headline=headline, kind="turn", flagged=event is not None or at is not None)
    return world


def grant_permission(operation: Operation, realm: str, at: Hex) -> None:
    require_running(operation)
    opened = OpenMap(operation)
    reports = neutrals.grant_permission(opened.scene, realm, at)
    name = opened.world.realms[realm].name
    publish(opened, [Report("permission", f"The organiser opens a neutral gate to {name}", None, []), *reports])


def roll_missing_shares(operation: Operation) -> None:
    """Every realm has a share of a horde, so an organiser who plays learns nothing by it."""
    require_running(operation)
    opened = OpenMap(operation)
    shares = [task.id for task in opened.world.tasks.values() if task.kind == "horde"]
    if not shares:
        raise Refused("Every share of the horde has been chosen.")
    reports = [report for id in shares for report in tasks.roll_horde(opened.scene, None, id)]
    publish(opened, [Report("horde", "The organiser lets the dice choose the rest of the horde", None, []), *reports])


def call_off(operation: Operation, realm: str, task: str) -> None:
    """One of this realm's tasks. A fight is then a draw without losses, and everyone is told that there was one."""
    operation.require_organiser()

    def waive(scene: MapScene) -> list[Report]:
        notice = Report("waived", "The organiser calls off something that was to be played", None, [])
        return [notice, *tasks.waive(scene, None, task)]

    answer_task(operation, realm, task, waive)


def correct(operation: Operation, realm: str, deed: Deed, reason: str, about: Iterable[str] = ()) -> None:
    """The realm is told what changed and why. Everyone is told that something did."""
    require_running(operation)
    require_umpire(operation)
    opened, why = OpenMap(operation), note(f"Reason: {a_reason(reason)}")
    name, reports = opened.scene.realm(realm).name, deed(opened.scene)
    reports[0].lines.append(why)
    notice = Report("correction", f"The organiser makes a correction to {name}", None, [])
    publish(opened, [notice, *reports], kind="correction", by=realm, about=about, flagged=True)
