"""What a form's page showed, in the words of a refusal. The page and its operation both take it from here."""

from events.rules.forces.units import counted, described
from events.rules.movement.routes import Route
from events.rules.state import Army, Task, Unit, World


def of_march(army: Army, route: Route) -> list[str]:
    way = " to ".join(map(str, [army.at, *route.hexes]))
    return [f"From {way}, in {counted(route.turns, 'turn')}", *route.notes]


def of_treaty(world: World, realm: str, other: str) -> str:
    if world.allied(realm, other):
        return "Allied"
    if realm in world.realms[other].friends:
        return "Offers you an alliance"
    return "You have made an offer" if other in world.realms[realm].friends else "Not allied"


def of_purse(world: World, realm: str) -> str:
    return f"{counted(world.realms[realm].points, 'point')} to spend"


def of_army(army: Army) -> list[str]:
    return [f"At {army.at}", *(described([unit]) for unit in army.standing)]


def of_dismissal(world: World, unit: Unit) -> str:
    return f"{described([unit])}, for {counted(unit.points, 'point') if world.phase == 'muster' else 'no points'}"


def of_task(task: Task) -> list[str]:
    """The task is as its realm sees it."""
    forces = [f"{side.name}: {described([unit])}" for side in task.sides for unit in side.units if unit.models]
    place, points = [f"At {task.at}"] * bool(task.at), [counted(task.points, "point")] * bool(task.points)
    return [task.title, *place, *points, *forces, *(task.notes if task.kind == "item" else ())]
