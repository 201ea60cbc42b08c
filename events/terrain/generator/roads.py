"""Roads: enough to join every settlement, and more wherever the way round would be long."""

from itertools import combinations
from random import Random

from events.terrain.generator.settling import GOING, NoRoomError
from events.terrain.hexes import Hex, distance
from events.terrain.land import WATER, Land
from events.terrain.paths import cheapest_path, reach

DETOUR = 2.1


def build_roads(land: Land, chance: Random) -> None:
    # A little roughness keeps roads from running dead straight.
    rough = {at: chance.random() * 0.6 for at in land.grid.hexes()}

    def digging(start: Hex, to: Hex) -> float | None:
        if land.terrain[to] == WATER or (start in land.rivers and to in land.rivers):
            return None
        if land.road_between(start, to):
            return 0.6
        crossing = 3 + 3 * (land.rivers[to].bit_count() != 2) if land.unbridged(to) else 0
        return GOING[land.terrain[to]] + rough[to] + crossing + 2 * (to in land.sites) + land.grid.on_edge(to)

    def join(start: Hex, end: Hex) -> None:
        path = cheapest_path(land.grid, start, end, digging)
        if path is None:
            raise NoRoomError
        land.lay_road(start, *path.hexes)
        land.bridges.update(at for at in path.hexes if at in land.rivers)

    def by_road(start: Hex, to: Hex) -> float | None:
        return 1 if land.road_between(start, to) else None

    for start in land.starts:
        join(*start)
    settlements = [at for at, site in land.sites.items() if site.kind in ("city", "town", "fort")]
    pairs = sorted((distance(*pair), *pair) for pair in combinations(settlements, 2))
    for gap, one, other in pairs:
        between = (max(distance(one, third), distance(other, third)) < gap for third in settlements)
        if not any(between) and other not in reach(land.grid, one, by_road, gap * DETOUR):
            join(one, other)
