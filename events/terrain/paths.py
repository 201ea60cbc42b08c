"""Cheapest ways across the grid. What a step costs is the caller's affair; equal costs always break the same way."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from events.terrain.hexes import Grid, Hex

# The cost of stepping from a hex into its neighbour, or None if that step is closed.
StepCost = Callable[[Hex, Hex], float | None]


class Path(NamedTuple):
    """The hexes entered, so without the start, and the cost so far on entering each."""

    hexes: list[Hex]
    costs: list[float]

    @property
    def cost(self) -> float:
        return self.costs[-1] if self.costs else 0


def spread(grid: Grid, starts: Iterable[Hex], cost: StepCost, limit: float = inf) -> Iterator[tuple[Hex, float, Hex]]:
    """Each hex within the limit, cheapest first, with its cost and the hex before it (a start's is itself)."""
    best: dict[Hex, float] = dict.fromkeys(starts, 0)
    queue: list[tuple[float, int, Hex, Hex]] = [(0, 0, start, start) for start in best]
    heapify(queue)
    settled = set()
    while queue:
        spent, steps, at, before = heappop(queue)
        if at in settled:
            continue
        settled.add(at)
        yield at, spent, before
        for near in grid.neighbours(at):
            if near not in settled and (step := cost(at, near)) is not None:
                total = spent + step
                if total <= limit and total < best.get(near, inf):
                    best[near] = total
                    heappush(queue, (total, steps + 1, near, at))


def reach(grid: Grid, start: Hex, cost: StepCost, limit: float = inf) -> dict[Hex, float]:
    """What it costs to get to each hex that can be reached within the limit. The start costs nothing."""
    return {at: spent for at, spent, _ in spread(grid, [start], cost, limit)}


def path_to_nearest(
    grid: Grid, start: Hex, wanted: Callable[[Hex], bool], cost: StepCost, limit: float = inf
) -> Path | None:
    """The cheapest path to any wanted hex: empty if the start is one, and None if none can be reached."""
    came: dict[Hex, tuple[float, Hex]] = {}
    for at, spent, before in spread(grid, [start], cost, limit):
        came[at] = spent, before
        if wanted(at):
            hexes = []
            while at != start:
                hexes.append(at)
                at = came[at][1]
            hexes.reverse()
            return Path(hexes, [came[step][0] for step in hexes])
    return None


def cheapest_path(grid: Grid, start: Hex, end: Hex, cost: StepCost, limit: float = inf) -> Path | None:
    return path_to_nearest(grid, start, lambda at: at == end, cost, limit)
