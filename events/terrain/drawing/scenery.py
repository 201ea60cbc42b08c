"""The ground: coasts, washes of colour, and the trees, hills and peaks that tell terrain apart without it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import dist
from typing import NamedTuple
from zlib import crc32

from events.terrain.drawing.shapes import (
    Point,
    between,
    centre,
    curved,
    nudged,
    outlines,
    pairs,
    relaxed,
    scatter,
    with_neighbours,
)
from events.terrain.drawing.ways import Bridge, Network
from events.terrain.hexes import Hex
from events.terrain.land import PLAIN, WATER, Land


class Planting(NamedTuple):
    """Motifs are markers in events/map/symbols.html. One goes in each place that no road, river or site needs."""

    motifs: tuple[str, ...]
    places: tuple[Point, ...]
    clearance: float
    small: tuple[str, ...] = ()  # For the rim of a hex that is too busy for the motifs.


RIM = ((-12, -21), (12, -21), (-25, 0), (25, 0), (-12, 21), (12, 21))
THREE = ((-3, -17), (-14, 14), (17, 6))
PLANTINGS = {
    PLAIN: Planting(("tuft",), ((-12, -12), (13, 14)), 10),
    "forest": Planting(("pine", "pine", "oak"), (*RIM, (0, 0)), 11),
    "jungle": Planting(("palm", "palm", "fern"), ((-13, -17), (15, -15), (0, 2), (-19, 16), (16, 20)), 12, ("palm",)),
    "swamp": Planting(("reeds", "reeds", "pool"), ((-9, -19), (17, -5), (-18, 4), (5, 21)), 12, ("reeds",)),
    "hills": Planting(("hill", "down"), THREE, 16, ("knoll",)),
    "mountains": Planting(("peak", "horn"), ((-5, -9), (11, 15)), 24, ("crag",)),
    WATER: Planting(("wave",), ((0, 0),), 0),
}
# For terrain that an admin adds. Each id always gets the same one.
SPARE_LOOKS = ("dunes", "stones", "crosses", "rings")


def look_of(terrain: str) -> str:
    return terrain if terrain in PLANTINGS else SPARE_LOOKS[crc32(terrain.encode()) % len(SPARE_LOOKS)]


def planting_of(look: str) -> Planting:
    return PLANTINGS.get(look) or Planting((look,), THREE, 12, (look,))


@dataclass(frozen=True)
class Scenery:
    version: int
    coast: str
    washes: list[tuple[str, str]]  # A look, and path data.
    motifs: list[tuple[str, str]]  # A motif, and the points of a polyline that carries it. From back to front.
    rivers: list[tuple[int, str]]
    roads: str
    bridges: list[Bridge]
    compass: Point | None  # Open water, if there is any.


def scenery_of(land: Land) -> Scenery:
    return drawn(json.dumps(land.to_json()))


@lru_cache(maxsize=16)
def drawn(stored: str) -> Scenery:
    """The land seldom changes and is the same for every viewer, so its drawing is kept."""
    land = Land.from_json(json.loads(stored))
    grid, network = land.grid, Network(land)
    # The terrain carries on under the frame.
    beyond = (Hex(column, row) for column in range(-1, grid.columns + 3) for row in range(-1, grid.rows + 3))
    looks = {at: look_of(land.terrain[grid.clamp(at)]) for at in beyond}
    regions = defaultdict(list)
    for at, look in looks.items():
        regions[look].append(at)
    dry = [at for at, look in looks.items() if look != WATER]
    deep = [at for at in regions[WATER] if all(looks.get(near) == WATER for near in at.around())]
    inner = [at for at in deep if grid.holds(at) and not grid.on_edge(at)]
    compass = max(inner, key=lambda at: sum(looks.get(near) == WATER for near in grid.within(at, 2)), default=None)
    calm = {compass, *compass.around()} if compass else set()
    return Scenery(
        version=crc32(stored.encode()),
        coast="".join(curved(ragged(loop), closed=True) for loop in outlines(dry)),
        washes=[(look, wash(hexes)) for look, hexes in sorted(regions.items()) if look not in (PLAIN, WATER)],
        motifs=in_ranks(
            motif for at in grid.hexes() if at not in calm for motif in plant(at, looks[at], network, at in land.sites)
        ),
        rivers=network.river_data(),
        roads=network.road_data(),
        bridges=network.bridges(),
        compass=centre(compass) if compass else None,
    )


def ragged(loop: list[Point]) -> list[Point]:
    sides = with_neighbours(relaxed(loop, 0.3))
    return [nudged(spot, 5.5) for _, point, after in sides for spot in (point, between(point, after))]


def wash(hexes: list[Hex]) -> str:
    loops = (relaxed([nudged(corner, 6) for corner in loop], 0.15) for loop in outlines(hexes))
    return "".join(curved(loop, closed=True) for loop in loops)


def plant(at: Hex, look: str, network: Network, settled: bool) -> Iterator[tuple[str, Point]]:
    planting, (x, y), taken = planting_of(look), centre(at), network.points(at)
    flip = 1 if scatter(x, y) < 0.5 else -1

    def free(places: tuple[Point, ...], clearance: float) -> list[Point]:
        spots = (nudged((x + across * flip, y + down), 9 if look in (PLAIN, WATER) else 3) for across, down in places)
        clear = (spot for spot in spots if all(dist(spot, point) >= clearance for point in taken))
        return [spot for spot in clear if not settled or dist(spot, (x, y)) > 22]

    motifs, spots = planting.motifs, free(planting.places, planting.clearance)
    if planting.small and len(spots) < 2:
        motifs, spots = planting.small, free(RIM, 12)
    for spot in spots:
        if look not in (PLAIN, WATER) or scatter(*spot, 5) < 0.5:
            yield motifs[int(scatter(*spot, 9) * len(motifs))], spot


def in_ranks(motifs: Iterator[tuple[str, Point]]) -> list[tuple[str, str]]:
    """One polyline carries a whole rank of a motif: far fewer elements than one for each tree."""
    ranks = defaultdict(list)
    for motif, spot in motifs:
        flat = motif in ("tuft", "wave", "reeds", "pool")
        ranks[(-1, spot[1] // 280, motif) if flat else (0, spot[1] // 18, motif)].append(spot)
    return [(key[2], pairs([spots[0], *spots, spots[-1]])) for key, spots in sorted(ranks.items())]
