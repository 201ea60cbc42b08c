"""Planning a march, and ordering it."""

from dataclasses import dataclass

from campaign.engine.errors import Refused
from events.rules.movement.ground import TICKS, Ground, allowance, guarded, landmark_at
from events.rules.scene import MapScene, action
from events.rules.schema import MapRules
from events.rules.state import Army, World
from events.terrain.hexes import Hex
from events.terrain.land import Land
from events.terrain.paths import cheapest_path, reach

__all__ = ["Route", "allowance", "give_order", "in_reach", "plan_route"]


@dataclass(frozen=True)
class Route:
    """`costs` are running totals in movement points. It gets through `reach` of the `hexes` this turn.

    An `attack` is on a neutral garrison, and a `siege` is of a place that the cult holds.
    """

    hexes: list[Hex]
    costs: list[float]
    allowance: float
    reach: int
    turns: int
    guarded: bool
    attack: bool
    notes: list[str]
    siege: bool = False

    @property
    def cost(self) -> float:
        return self.costs[-1] if self.costs else 0


def ticks_of(rules: MapRules, army: Army) -> int:
    return round(allowance(rules, army) * TICKS)


def besieges(world: World, army: Army, to: Hex) -> bool:
    holding = world.holding_at(to)
    return bool(army.realm and holding and holding.cult)


def ground_towards(rules: MapRules, land: Land, world: World, army: Army, to: Hex, attack: bool) -> Ground:
    """A cult's walls are open to whoever marches on them, and a neutral town's to whoever attacks it."""
    ground = Ground(rules, land, world, army.realm, army)
    if attack or besieges(world, army, to):
        ground.barred.discard(to)
    return ground


def why_still(army: Army) -> str:
    """Why it takes no orders, if it does not."""
    if army.lost:
        return f"{army.name} is lost, and takes no orders until it finds its way."
    if army.garrison:
        return f"{army.name} is a garrison. Have it take the field first."
    return ""


def plan_route(rules: MapRules, land: Land, world: World, army: Army, to: Hex, attack: bool = False) -> Route:
    """The cheapest way. One that ends at a neutral town without leave to pass is an attack, asked for or not."""
    if reason := why_still(army):
        raise Refused(reason)
    if not land.grid.holds(to):
        raise Refused(f"{to} is off the map.")
    if land.unbridged(to):
        raise Refused(f"A river runs through {to}, and there is no bridge.")
    if (terrain := rules.terrain(land.terrain[to])).closed:
        raise Refused(f"{to} is {terrain.name.lower()}, where no army can stand.")
    neutral = to in guarded(rules, land, world)
    barred = to != army.at and to in Ground(rules, land, world, army.realm).barred
    attack = neutral and (attack or barred)
    ground = ground_towards(rules, land, world, army, to, attack)
    # Today's weather will have cleared by the next turn, so a long march does not go out of its way to avoid it.
    fair, ticks = ground.in_fair_weather(), ticks_of(rules, army)
    found = (cheapest_path(land.grid, army.at, to, each.step) for each in dict.fromkeys([fair, ground]))
    paths = [path.hexes for path in found if path is not None]
    if not paths:
        raise Refused(f"{army.name} has no way to {to}: water, rivers or closed towns lie between.")
    plans = [(*plan, hexes) for hexes in paths if (plan := _by_turns(ground, fair, army.at, hexes, ticks))]
    if not plans:
        raise Refused(f"On the way to {to}, {army.name} would find nowhere to land. Pick a nearer hex.")
    legs, costs, hexes = min(plans, key=lambda plan: (len(plan[0]), plan[1][-1:]))
    today = [army.at, *hexes[: sum(legs[:1])]]
    siege, holding = besieges(world, army, to), world.holding_at(to)
    walled = (landmark := landmark_at(rules, land, to)) and landmark.settlement
    rival = holding and holding.realm and not world.allied(army.realm, holding.realm)
    notes = {
        "It is out of supply, and moves at half rate.": army.hungry,
        "Bad weather doubles the cost of part of the way.": ground.slowed.intersection(today[:-1]),
        "It cannot fly in this weather, and walks part of the way.": ground.flies and ground.no_flying & {*today},
        "It will attack the neutral garrison there.": attack,
        "The cult holds that place, so marching on it starts a siege.": siege,
        "A rival holds that place. If it has a garrison, marching on it starts a siege.": rival and walled,
    }
    told = [text for text, holds in notes.items() if holds]
    return Route(hexes, costs, ticks / TICKS, len(today) - 1, len(legs), neutral, attack, told, siege)


def _by_turns(
    ground: Ground, later: Ground, at: Hex, left: list[Hex], ticks: int
) -> tuple[list[int], list[float]] | None:
    """The hexes covered in each turn, and the running cost. None if some turn's move would get nowhere."""
    legs: list[int] = []
    costs, spent = [], 0
    while left:
        legs.append(len(ground.march(at, left, ticks)))
        if not legs[-1]:
            return None
        for step in left[: legs[-1]]:
            spent, at = spent + (ground.step(at, step) or 0), step
            costs.append(spent / TICKS)
        ground, left = later, left[legs[-1] :]
    return legs, costs


def in_reach(rules: MapRules, land: Land, world: World, army: Army) -> dict[Hex, float]:
    """Where it can be after this turn's move without attacking a town, and the cost."""
    if why_still(army):
        return {}
    ground = Ground(rules, land, world, army.realm, army)
    next_door = {at: cost for at in land.grid.neighbours(army.at) if (cost := ground.step(army.at, at))}
    costs = next_door | reach(land.grid, army.at, ground.step, ticks_of(rules, army))
    return {at: cost / TICKS for at, cost in costs.items() if at != army.at and ground.can_stop(at)}


@action
def give_order(scene: MapScene, realm: str, army: str, to: Hex | None, attack: bool = False) -> None:
    """With no hex, it holds."""
    scene.only_in("orders")
    own = scene.army(realm, army)
    route = plan_route(scene.rules, scene.land, scene.world, own, to, attack) if to else None
    if to and route and route.attack and not attack:
        raise Refused(f"{scene.where(to)} is neutral, and its gates are shut. Ask permission to pass, or attack it.")
    own.route, own.attack = (route.hexes, route.attack) if route else ([], False)
    verb = "attack" if own.attack else "besiege" if route and route.siege else "march to"
    deed = f"{verb} {scene.where(to)}" if to and (own.route or own.attack) else "hold"
    scene.tell([realm], "order", f"{own.name} is ordered to {deed}.")
