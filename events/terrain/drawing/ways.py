"""Rivers, roads and bridges as flowing lines."""

from collections import defaultdict
from itertools import combinations
from math import atan2, degrees, dist, sqrt
from typing import NamedTuple

from events.terrain.drawing.shapes import Point, between, centre, curved, nudged, wobbled
from events.terrain.hexes import Hex
from events.terrain.land import WATER, Land, Ways, exits

Line = list[Point]
MEANDER = 3.2


class Course(NamedTuple):
    """A road or river within one hex. The first line is the main one, and any others join it at the middle."""

    lines: list[Line]
    middle: Point


class Bridge(NamedTuple):
    x: int
    y: int
    angle: int


def arc(start: Point, control: Point, end: Point, steps: int) -> Line:
    shares = (n / steps for n in range(steps + 1))
    return [between(between(start, control, share), between(control, end, share), share) for share in shares]


def courses(land: Land, ways: Ways, salt: int, fixed: dict[Hex, Point]) -> dict[Hex, Course]:
    """Each bends towards a spot near the hex's middle, or passes right through its point in `fixed`."""

    def spot(at: Hex) -> Point:
        return fixed.get(at) or nudged(centre(at), 9, salt)

    found = {}
    for at, bits in ways.items():
        middle = spot(at)
        ends = [between(middle, spot(at.step(way)), 0.5 if at.step(way) in ways else 0.62) for way in exits(bits)]
        if not ends:
            ends = [(middle[0] - 14, middle[1] + 5), (middle[0] + 14, middle[1] - 5)]
        if len(ends) == 1 or at in land.sites:
            found[at] = Course([arc(end, between(end, middle), middle, 3) for end in ends], middle)
            continue
        start, end = max(combinations(ends, 2), key=lambda pair: dist(*pair))
        control = between(between(start, end), middle, 2) if at in fixed else middle
        main = arc(start, control, end, 6)
        branches = [arc(other, between(other, middle), main[3], 3) for other in ends if other not in (start, end)]
        found[at] = Course([main, *branches], main[3])
    return found


def flows(land: Land) -> dict[Hex, int]:
    """How many hexes of river drain through each. One that reaches no water is given a middling flow."""
    onward = {at: [at.step(way) for way in exits(bits)] for at, bits in land.rivers.items()}
    order = [at for at, ends in onward.items() if any(land.terrain.get(end, WATER) == WATER for end in ends)]
    below: dict[Hex, Hex | None] = dict.fromkeys(order)
    for at in order:
        for above in onward[at]:
            if above in onward and above not in below:
                below[above] = at
                order.append(above)
    flow = {at: 1 if at in below else 4 for at in onward}
    for at in reversed(order):
        if next_down := below[at]:
            flow[next_down] += flow[at]
    return flow


class Network:
    def __init__(self, land: Land) -> None:
        self.land = land
        towns: dict[Hex, Point] = {at: centre(at) for at in land.sites}
        self.rivers = {
            at: Course([[wobbled(point, MEANDER) for point in line] for line in lines], wobbled(middle, MEANDER))
            for at, (lines, middle) in courses(land, land.rivers, 3, towns).items()
        }
        crossings = {at: course.middle for at, course in self.rivers.items()}
        self.roads = courses(land, land.roads, 7, crossings | towns)

    def points(self, at: Hex) -> list[Point]:
        return [point for ways in (self.rivers, self.roads) if at in ways for line in ways[at].lines for point in line]

    def road_data(self) -> str:
        return "".join(curved(line[::3] if len(line) < 5 else sparse(line)) for line in lines_of(self.roads))

    def river_data(self) -> list[tuple[int, str]]:
        """Path data for each width."""
        widths: dict[int, list[str]] = defaultdict(list)
        for at, flow in flows(self.land).items():
            widths[min(11, round(2 + 2 * sqrt(flow)))] += [curved(line) for line in self.rivers[at].lines]
        return [(width, "".join(data)) for width, data in sorted(widths.items())]

    def bridges(self) -> list[Bridge]:
        found = []
        for at in sorted(self.land.bridges & self.rivers.keys() - self.land.sites.keys()):
            line = self.roads.get(at, self.rivers[at]).lines[0]
            angle = degrees(atan2(line[-1][1] - line[0][1], line[-1][0] - line[0][0])) + 90 * (at not in self.roads)
            x, y = self.rivers[at].middle
            found.append(Bridge(round(x), round(y), round(angle)))
        return found


def lines_of(ways: dict[Hex, Course]) -> list[Line]:
    return [line for _, course in sorted(ways.items()) for line in course.lines]


def sparse(line: Line) -> Line:
    """The three points that give the same arc."""
    return [line[0], between(between(line[0], line[-1]), line[len(line) // 2], 2), line[-1]]
