"""Heights and rainfall, and the terrain that follows from them."""

from collections.abc import Callable
from math import cos, floor, hypot, sin, tau
from random import Random

from events.terrain.hexes import Grid, Hex
from events.terrain.land import PLAIN, WATER, Land
from events.terrain.paths import reach

Field = Callable[[float, float], float]
Heights = dict[Hex, float]

# Shares of the dry land.
MOUNTAINS, HILLS, SWAMP, JUNGLE, FOREST = 0.09, 0.14, 0.05, 0.05, 0.22


def position(at: Hex) -> tuple[float, float]:
    """In hexes' widths, so that all six neighbours are 1 away."""
    return at.column * 0.866, at.row + (0 if at.column % 2 else 0.5)


def noise(chance: Random, wavelength: float) -> Field:
    """Smooth random hills between 0 and 1, with finer ones on top."""

    def octave(length: float) -> Field:
        side = 32
        lattice = [[chance.random() for _ in range(side)] for _ in range(side)]
        turn = chance.random() * tau
        along, across = cos(turn) / length, sin(turn) / length

        def value(x: float, y: float) -> float:
            u, v = x * along - y * across + 0.37, x * across + y * along + 0.61
            i, j = floor(u), floor(v)
            s, t = (f * f * (3 - 2 * f) for f in (u - i, v - j))
            near, far = lattice[i % side], lattice[(i + 1) % side]
            top = near[j % side] * (1 - s) + far[j % side] * s
            return top * (1 - t) + (near[(j + 1) % side] * (1 - s) + far[(j + 1) % side] * s) * t

        return value

    broad, fine = octave(wavelength), octave(wavelength / 2.3)
    rough = octave(1.6)
    return lambda x, y: 0.62 * broad(x, y) + 0.3 * fine(x, y) + 0.08 * rough(x, y)


def raise_land(grid: Grid, chance: Random, *, crowded: bool = False) -> tuple[Land, Heights]:
    scale = 3.2 + (grid.columns + grid.rows) / 20
    ground, folds, rain = noise(chance, scale), noise(chance, scale * 1.7), noise(chance, scale * 0.75)
    width, depth = position(Hex(grid.columns, grid.rows))
    seaward = chance.random() * tau
    places = {at: position(at) for at in grid.hexes()}

    def lowness(x: float, y: float) -> float:
        """The land falls away to the sea on one side, and a little towards every corner."""
        east, south = x / width * 2 - 1, y / depth * 2 - 1
        return 0.5 * max(0.0, east * cos(seaward) + south * sin(seaward)) ** 2 + 0.1 * hypot(east, south) ** 3

    level = {at: ground(*place) - lowness(*place) for at, place in places.items()}
    land = Land.blank(*grid)
    flood(land, level, 0.08 if crowded else 0.13 + 0.07 * chance.random())
    # Ranges follow a contour of the folds, which makes them long and thin.
    heights = {at: level[at] * 0.8 - abs(folds(*place) - 0.5) * 2.2 for at, place in places.items()}
    free = [at for at in grid.hexes() if land.terrain[at] != WATER]
    dry = len(free)

    def cover(terrain: str, share: float, fitness: Callable[[Hex], float]) -> None:
        free.sort(key=fitness)
        for _ in range(round(dry * share)):
            land.terrain[free.pop()] = terrain

    def shore(at: Hex) -> bool:
        return any(land.terrain[near] == WATER for near in grid.neighbours(at))

    wet = {at: rain(*place) for at, place in places.items()}
    cover("mountains", MOUNTAINS, lambda at: heights[at] - 0.2 * shore(at))
    cover("hills", HILLS, lambda at: heights[at] - 0.1 * shore(at))
    cover("jungle", JUNGLE, lambda at: wet[at] + 1.2 * at.row / grid.rows)
    cover("swamp", SWAMP, lambda at: wet[at] - level[at] + 0.1 * shore(at))
    cover("forest", FOREST, lambda at: wet[at])
    rise = {"mountains": 0.6, "hills": 0.3, WATER: -1.0}
    return land, {at: level[at] + rise.get(land.terrain[at], 0) for at in places}


def flood(land: Land, level: Heights, share: float) -> None:
    """Fills the lowest ground, and drowns any island, since no army could walk to it."""
    lowest = sorted(level, key=level.__getitem__)
    for at in lowest[: round(len(lowest) * share)]:
        land.terrain[at] = WATER
    left = {at for at in lowest if land.terrain[at] == PLAIN}
    mainland: set[Hex] = set()
    while len(left) > len(mainland):
        piece = set(reach(land.grid, min(left), lambda _, to: None if land.terrain[to] == WATER else 1))
        left -= piece
        mainland = max(mainland, piece, key=len)
    land.terrain.update((at, WATER) for at in lowest if at not in mainland)
