"""Makes a believable land from a seed. The same seed, size, realms and names always give the same land."""

from collections.abc import Collection
from random import Random

from events.terrain.generator.names import NameParts, name_sites
from events.terrain.generator.relief import raise_land
from events.terrain.generator.rivers import bridge_pockets, run_rivers
from events.terrain.generator.roads import build_roads
from events.terrain.generator.settling import NoRoomError, settle
from events.terrain.hexes import Grid
from events.terrain.land import DEFAULT_GRID, LARGEST_SIDE, PLAIN, SMALLEST_SIDE, Land

__all__ = ["MOST_REALMS", "NameParts", "bare", "generate", "most_realms", "why_not"]

FEWEST_REALMS, MOST_REALMS = 2, 12
HEXES_A_REALM = 30
ATTEMPTS = 40


def most_realms(grid: Grid) -> int:
    return min(MOST_REALMS, grid.columns * grid.rows // HEXES_A_REALM)


def why_not(grid: Grid, realms: int) -> str:
    """Why no such land can be made, or nothing if it can."""
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in grid):
        return f"A map is {SMALLEST_SIDE} to {LARGEST_SIDE} hexes each way."
    if not FEWEST_REALMS <= realms <= MOST_REALMS:
        return f"A map has starting places for {FEWEST_REALMS} to {MOST_REALMS} realms."
    if realms > most_realms(grid):
        return (
            f"A map of {grid.columns} by {grid.rows} has room for {most_realms(grid)} realms. "
            f"For {realms}, it needs {realms * HEXES_A_REALM} hexes."
        )
    return ""


def generate(
    seed: str,
    grid: Grid = DEFAULT_GRID,
    realms: int = 4,
    names: NameParts | None = None,
    terrains: Collection[str] | None = None,
) -> Land:
    """Raises ValueError with the words of `why_not`. Terrain that is not among `terrains` becomes plain."""
    if reason := why_not(grid, realms):
        raise ValueError(reason)
    for attempt in range(ATTEMPTS):
        chance = Random(f"{seed}/{attempt}")
        land, heights = raise_land(grid, chance, crowded=grid.columns * grid.rows < realms * HEXES_A_REALM * 1.4)
        run_rivers(land, heights, chance)
        try:
            settle(land, realms, chance)
            build_roads(land, chance)
        except NoRoomError:
            continue
        bridge_pockets(land)
        name_sites(land, names, chance)
        if terrains is not None:
            land.terrain = {at: kind if kind in terrains else PLAIN for at, kind in land.terrain.items()}
        return land
    raise ValueError("That seed gives no land with fair starting places. Try another, or a larger map.")


def bare(land: Land) -> Land:
    """Only the starting places, on an empty plain, for an organiser who would rather paint the rest."""
    plain = Land.blank(*land.grid)
    plain.starts = list(land.starts)
    plain.sites = {at: land.sites[at] for start in land.starts for at in start}
    return plain
