"""Sites with their labels, and the territory around those that are held."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from events.terrain.drawing.shapes import Point, centre, region
from events.terrain.hexes import Hex, distance
from events.terrain.land import SITE_KINDS, WATER, Land
from events.terrain.picture import Picture, Side

# Territory is only a way to show holdings at a glance. No rule reads it.
SWAY = {"city": 2, "town": 1, "fort": 1}
LETTER_WIDTH = {"city": 14.0, "town": 9.6}
LONGEST_LABEL = 22

Box = tuple[float, float, float, float]


class Place(NamedTuple):
    x: int
    y: int
    kind: str
    owner: Side | None
    label: str
    label_x: int
    label_y: int


class Territory(NamedTuple):
    side: Side
    border: str
    band: str


def overlap(one: Box, other: Box) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    return across * max(0, min(one[3], other[3]) - max(one[1], other[1])) if across > 0 else 0


def places(picture: Picture, pieces: Iterable[Point]) -> list[Place]:
    """Greater sites choose first where their label goes: below if it is clear, or wherever it hides least."""
    land = picture.land
    taken: list[Box] = [(x - 24, y - 24, x + 24, y + 16) for x, y in map(centre, land.sites)]
    taken += [(x - 16, y - 22, x + 16, y + 20) for x, y in pieces]
    right_edge = centre(Hex(land.grid.columns, 1))[0] + 36
    found = []
    for at, site in sorted(land.sites.items(), key=lambda item: (SITE_KINDS.index(item[1].kind), item[0])):
        x, y = centre(at)
        label = site.name if len(site.name) <= LONGEST_LABEL else site.name[: LONGEST_LABEL - 1] + "…"
        half = len(label) * LETTER_WIDTH.get(site.kind, 7.8) / 2
        below = 39 if site.kind == "city" else 33
        slide = max(0, half - 22)
        spots = [(x + shift, y + down) for down in (below, -31) for shift in (0, slide, -slide)]
        spots = [(min(max(across, 24 + half), right_edge - half), down) for across, down in spots]
        boxes = [(across - half, down - 15, across + half, down + 4) for across, down in spots]
        near = [box for box in taken if abs(box[1] - y) < 90]
        best = min(range(len(boxes)), key=lambda n: sum(overlap(boxes[n], box) for box in near) + n * 12)
        taken.append(boxes[best])
        found.append(Place(x, y, site.kind, picture.owners.get(at), label, round(spots[best][0]), spots[best][1]))
    return found


def sway(land: Land, picture: Picture) -> dict[Hex, Side]:
    claims: dict[Hex, tuple[int, int, Hex]] = {}
    for at, site in land.sites.items():
        radius = SWAY.get(site.kind, 0) if at in picture.owners else 0
        for near in land.grid.within(at, radius):
            claim = (distance(at, near), -radius, at)
            if land.terrain[near] != WATER:
                claims[near] = min(claims.get(near, claim), claim)
    return {at: picture.owners[site] for at, (_, _, site) in claims.items() if site in picture.owners}


def territories(picture: Picture) -> list[Territory]:
    held = defaultdict(list)
    for at, side in sway(picture.land, picture).items():
        held[side].append(at)
    return [Territory(side, region(hexes, 1.5), region(hexes, 7)) for side, hexes in sorted(held.items())]
