"""Rivers, which rise in high ground and never run uphill, and the bridges that keep all the land in reach."""

from heapq import heapify, heappop, heappush
from random import Random

from events.terrain.generator.relief import Heights
from events.terrain.hexes import Hex, distance
from events.terrain.land import PLAIN, WATER, Land
from events.terrain.paths import path_to_nearest, reach

RIVER_SHARE = 0.06
SHORTEST = 3


def drainage(land: Land, heights: Heights) -> dict[Hex, Hex]:
    """Where each dry hex drains to. Hollows in `heights` are filled until they spill, so all of it gets to water."""
    queue = [(heights[at], at) for at in land.grid.hexes() if land.terrain[at] == WATER]
    heapify(queue)
    reached = {at for _, at in queue}
    downhill = {}
    while queue:
        height, at = heappop(queue)
        for near in land.grid.neighbours(at):
            if near not in reached:
                reached.add(near)
                downhill[near] = at
                heights[near] = max(heights[near], height + 1e-4)
                heappush(queue, (heights[near], near))
    return downhill


def run_rivers(land: Land, heights: Heights, chance: Random) -> list[list[Hex]]:
    """Returns each river's course, from its spring to the water or river that it runs into."""
    downhill = drainage(land, heights)

    def course(spring: Hex) -> list[Hex]:
        hexes = [spring]
        while hexes[-1] in downhill and hexes[-1] not in land.rivers:
            at = hexes[-1]
            joins = [near for near in land.grid.neighbours(at) if near in land.rivers and heights[near] < heights[at]]
            hexes.append(joins[0] if joins else downhill[at])
        return hexes

    def promise(spring: Hex) -> float:
        hexes = course(spring)
        inland = sum(-2 if land.grid.on_edge(at) or land.terrain[at] == "mountains" else 1 for at in hexes)
        return min(inland, 18) * (0.6 + 0.4 * chance.random())

    springs = sorted((at for at in downhill if land.terrain[at] == "hills"), key=promise, reverse=True)
    courses = []
    for spring in springs:
        if len(land.rivers) >= len(downhill) * RIVER_SHARE:
            break
        if any(distance(spring, at) < 4 for at in land.rivers):
            continue
        hexes = course(spring)
        if len(hexes) > SHORTEST:
            land.lay_river(*hexes)
            courses.append(hexes)
            for at in hexes[1:]:
                if land.terrain[at] in ("mountains", "hills"):
                    land.terrain[at] = "hills" if land.terrain[at] == "mountains" else PLAIN
    # A river ends at the shore: its last hex points into the water.
    land.rivers = {at: bits for at, bits in land.rivers.items() if land.terrain[at] != WATER}
    return courses


def bridge_pockets(land: Land) -> None:
    """Bridges rivers until an army can walk from the first city to every open hex."""

    def walk(_: Hex, to: Hex) -> float | None:
        return None if land.terrain[to] == WATER or land.unbridged(to) else 1

    def wade(_: Hex, to: Hex) -> float | None:
        return None if land.terrain[to] == WATER else 20 if land.unbridged(to) else 1

    while True:
        walked = reach(land.grid, land.starts[0].city, walk)
        cut_off = next((at for at in land.grid.hexes() if at not in walked and walk(at, at)), None)
        path = cut_off and path_to_nearest(land.grid, cut_off, walked.__contains__, wade)
        if not cut_off or not path:
            return
        land.bridges.update(at for at in path.hexes if at in land.rivers)
        land.lay_road(cut_off, *path.hexes)
