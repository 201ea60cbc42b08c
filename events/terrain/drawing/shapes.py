"""Where things go on the sheet, and SVG path data. static/events/map.js knows the same column and row steps."""

from collections.abc import Collection, Iterable, Sequence
from math import hypot, sin

from events.terrain.hexes import Hex

Point = tuple[float, float]

ACROSS, DOWN = 60, 70
# Clockwise from the top right, so that the side in direction d runs from corner d - 1 to corner d.
CORNERS = ((20, -35), (40, 0), (20, 35), (-20, 35), (-40, 0), (-20, -35))


def centre(at: Hex) -> tuple[int, int]:
    return at.column * ACROSS, at.row * DOWN + (0 if at.column % 2 else DOWN // 2)


def scatter(*numbers: float) -> float:
    """A number from 0 to 1 that looks random but depends only on these, so a hex keeps its look as others change."""
    mixed = 0x9E3779B9
    for number in numbers:
        mixed = (mixed ^ int(number)) * 0x85EBCA6B & 0xFFFFFFFF
        mixed = (mixed ^ mixed >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
    return (mixed ^ mixed >> 13) / 2**32


def nudged(point: Point, most: float, salt: int = 0) -> Point:
    x, y = point
    return x + (scatter(x, y, salt) * 2 - 1) * most, y + (scatter(y, x, salt + 1) * 2 - 1) * most


def wobbled(point: Point, most: float) -> Point:
    """Bends the sheet gently, as a hand would. Lines that met still meet."""
    x, y = point
    return x + most * sin(y / 8.3 + 2 * sin(x / 47)), y + most * sin(x / 9.1 + 2 * sin(y / 41))


def between(one: Point, other: Point, share: float = 0.5) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def outlines(hexes: Collection[Hex]) -> list[list[Point]]:
    """The corners round each piece of a region, clockwise, and round each hole in it, anticlockwise."""
    region = set(hexes)
    onward: dict[Point, Point] = {}
    for at in sorted(region):
        x, y = centre(at)
        for side, near in enumerate(at.around()):
            if near not in region:
                (ax, ay), (bx, by) = CORNERS[side - 1], CORNERS[side]
                onward[x + ax, y + ay] = x + bx, y + by
    loops = []
    while onward:
        corner, loop = next(iter(onward)), []
        while corner in onward:
            loop.append(corner)
            corner = onward.pop(corner)
        loops.append(loop)
    return loops


def with_neighbours(loop: Sequence[Point]) -> Iterable[tuple[Point, Point, Point]]:
    return ((loop[n - 1], point, loop[(n + 1) % len(loop)]) for n, point in enumerate(loop))


def relaxed(loop: Sequence[Point], share: float) -> list[Point]:
    """Takes the zigzag out of an outline."""
    return [between(point, between(before, after), share) for before, point, after in with_neighbours(loop)]


def inset(loop: Sequence[Point], depth: float) -> list[Point]:
    moved = []
    for before, (x, y), after in with_neighbours(loop):
        across, down = after[0] - before[0], after[1] - before[1]
        scale = depth * 1.155 / hypot(across, down)
        moved.append((x - down * scale, y + across * scale))
    return moved


def pairs(points: Iterable[Point]) -> str:
    return " ".join(f"{round(x)} {round(y)}" for x, y in points).replace(" -", "-")


def straight(loop: Sequence[Point]) -> str:
    whole = [(round(x), round(y)) for x, y in loop]
    steps = ((x - whole[n][0], y - whole[n][1]) for n, (x, y) in enumerate(whole[1:]))
    return f"M{pairs(whole[:1])}l{pairs(steps)}z"


def curved(points: Sequence[Point], *, closed: bool = False) -> str:
    """A smooth line that is drawn towards each point. Steps are relative, which compresses well."""
    # On even numbers, every midpoint is whole, so `t` can work out each control point exactly.
    even = [(round(x / 2) * 2, round(y / 2) * 2) for x, y in points]
    if len(even) < 3:
        return f"M{pairs(even)}"
    if closed:
        controls = even
        stops = [between(even[n - 1], even[n % len(even)]) for n in range(len(even) + 1)]
    else:
        controls = even[1:-1]
        stops = [even[0], *(between(even[n], even[n + 1]) for n in range(1, len(even) - 2)), even[-1]]

    def step(n: int, to: Point) -> Point:
        return to[0] - stops[n][0], to[1] - stops[n][1]

    rest = pairs(step(n, stops[n + 1]) for n in range(1, len(controls)))
    data = f"M{pairs(stops[:1])}q{pairs([step(0, controls[0]), step(0, stops[1])])}"
    return data + (f"t{rest}" if rest else "") + ("z" if closed else "")


def region(hexes: Collection[Hex], depth: float = 0) -> str:
    """The exact shape of some hexes, or that shape set in from its edge."""
    return "".join(straight(inset(loop, depth) if depth else loop) for loop in outlines(hexes))
