"""What the ground costs an army. It reads only what is public and the army's own realm, so a route betrays nothing."""

from copy import copy

from events.rules.schema import Landmark, MapRules, Movement, Weather
from events.rules.state import Army, World
from events.terrain.hexes import Hex, distance
from events.terrain.land import Land

TICKS = 12  # to a movement point, so that halves, thirds and quarters are whole


def pace(rules: MapRules, army: Army) -> Movement:
    """That of its slowest unit. It flies only if all do."""
    kinds = [rules.movement(unit.movement) for unit in army.standing or army.units] or [rules.movement("")]
    return min(kinds, key=lambda kind: (kind.flies, kind.points))


def allowance(rules: MapRules, army: Army) -> float:
    """Its movement points for a turn."""
    return pace(rules, army).points / (2 if army.hungry else 1)


def weather_at(rules: MapRules, world: World, at: Hex) -> list[Weather]:
    markers = (each for each in world.marked("weather") if distance(each.at, at) <= each.radius)
    return [rules.weather[each.rule] for each in markers if each.rule in rules.weather]


def landmark_at(rules: MapRules, land: Land, at: Hex) -> Landmark | None:
    return rules.landmark(land.sites[at].kind) if at in land.sites else None


def impassable(rules: MapRules, land: Land, at: Hex) -> bool:
    return rules.terrain(land.terrain[at]).closed or land.unbridged(at)


def guarded(rules: MapRules, land: Land, world: World) -> set[Hex]:
    """The sites that are neutral and have a garrison."""
    taken = {holding.at for holding in world.holdings.values() if holding.realm or holding.cult}
    return {at for at, site in land.sites.items() if at not in taken and rules.landmark(site.kind).garrison}


def open_near(rules: MapRules, land: Land, world: World, at: Hex) -> Hex:
    """The nearest hex that any army may stand in."""
    barred = Ground(rules, land, world, "").barred
    hexes = (each for each in land.grid.hexes() if each not in barred and not impassable(rules, land, each))
    return min(hexes, key=lambda each: distance(each, at), default=at)


def settlements(rules: MapRules, land: Land, world: World, *realms: str) -> list[Hex]:
    held = (holding.at for holding in world.holdings.values() if holding.realm and holding.realm in realms)
    return [at for at in held if (landmark := landmark_at(rules, land, at)) and landmark.settlement]


class Ground:
    """For one realm, and if an army is given at its pace and in today's weather. Costs are in ticks."""

    def __init__(self, rules: MapRules, land: Land, world: World, realm: str, army: Army | None = None) -> None:
        self.rules, self.land = rules, land
        passes = {visit.at for visit in world.visits.values() if visit.may_pass and visit.realm == realm}
        self.barred = {at for at in guarded(rules, land, world) if rules.landmark(land.sites[at].kind).bars_the_way}
        self.barred -= passes
        if not army or army.kind != "raiders":
            self.barred |= {holding.at for holding in world.holdings.values() if holding.cult}
        self.costs = {id: None if each.closed else each.cost * TICKS for id, each in rules.terrains.items()}
        self.flies = bool(army and pace(rules, army).flies)
        self.slowed: set[Hex] = set()
        self.no_flying: set[Hex] = set()
        # A grounded flyer covers as much ground with its larger allowance as the slowest troops do with theirs.
        self.on_foot = pace(rules, army).points / rules.movement("").points if army and self.flies else 1
        for marker in world.marked("weather") if army else ():
            if weather := rules.weather.get(marker.rule):
                area = land.grid.within(marker.at, marker.radius)
                self.slowed.update(area if weather.halves_movement else ())
                self.no_flying.update(area if weather.grounds_flyers else ())

    def in_fair_weather(self) -> "Ground":
        if not (self.slowed or self.no_flying):
            return self
        fair = copy(self)
        fair.slowed, fair.no_flying = set(), set()
        return fair

    def can_stop(self, at: Hex) -> bool:
        return at not in self.barred and not impassable(self.rules, self.land, at)

    def step(self, start: Hex, end: Hex) -> int | None:
        if self.flies and start not in self.no_flying and end not in self.no_flying:
            ticks = self.rules.marching.flying_cost * TICKS
        else:
            cost = self.costs.get(self.land.terrain[end], TICKS)
            if cost is None or end in self.barred or self.land.unbridged(end):
                return None
            along_road = self.land.road_between(start, end)
            ticks = round((TICKS // self.rules.marching.road_hexes if along_road else cost) * self.on_foot)
        return ticks * 2 if start in self.slowed else ticks

    def march(self, start: Hex, route: list[Hex], ticks: int) -> list[int]:
        """When it enters each hex of the route that it reaches this turn. One open hex is always within reach."""
        times: list[int] = []
        for before, at in zip([start, *route], route, strict=False):
            cost = self.step(before, at) if self.land.grid.holds(at) and distance(before, at) == 1 else None
            if cost is None or (times and times[-1] + cost > ticks):
                break
            times.append(times[-1] + cost if times else min(cost, ticks))
        while times and not self.can_stop(route[len(times) - 1]):
            times.pop()
        return times
