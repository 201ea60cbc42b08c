"""The map as its page shows it to one warband. Lengths are in hundredths of the map's width."""

import math
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from random import Random

from campaign.leagues.models import Entrant
from exploration.city.holdings import Holdings
from rosters.schema.districts import District

COLOURS, WALL_TOWERS, ROOFS = 8, 28, 5


@dataclass(frozen=True)
class Holder:
    entrant: Entrant
    colour: int

    @property
    def initial(self) -> str:
        return self.entrant.name.removeprefix("The ")[:1].upper()


@dataclass(frozen=True)
class Place:
    """`state` is the viewer's: held, explored, reached or empty."""

    id: str
    district: District
    state: str
    holders: list[Holder]
    toll: int
    neighbours: list[str]

    @property
    def lines(self) -> list[tuple[str, float]]:
        lines = textwrap.wrap(self.district.name, 13)[:3]
        return [(line, self.district.y + 4.9 + 2.1 * place) for place, line in enumerate(lines)]

    @property
    def flags(self) -> list[tuple[Holder, float, float]]:
        """In a row above it."""
        shown = self.holders[:5]
        left = self.district.x - 1.4 * (len(shown) - 1)
        return [(holder, round(left + 2.8 * place, 1), self.district.y - 4.1) for place, holder in enumerate(shown)]


class Drawing:
    def __init__(self, holdings: Holdings, entrants: Sequence[Entrant], viewer: Entrant | None) -> None:
        self.holdings, self.districts, self.viewer = holdings, holdings.districts, viewer.pk if viewer else 0
        self.holders = {entrant.pk: Holder(entrant, place % COLOURS) for place, entrant in enumerate(entrants)}
        self.reach = holdings.reach(self.viewer) if viewer else set()

    @cached_property
    def places(self) -> list[Place]:
        return [self._place(id) for id in sorted(self.districts, key=lambda id: self.districts[id].name)]

    def _place(self, id: str) -> Place:
        holdings, viewer = self.holdings, self.viewer
        states = {"held": viewer in holdings.footholds[id], "explored": id in holdings.explored[viewer]}
        state = next((name for name, holds in (states | {"reached": id in self.reach}).items() if holds), "")
        return Place(
            id,
            self.districts[id],
            state,
            [self.holders[each] for each in sorted(holdings.footholds[id]) if each in self.holders],
            holdings.toll(viewer, id) if id in self.reach else 0,
            sorted(self.districts[other].name for other in holdings.links[id]),
        )

    @property
    def shelves(self) -> list[tuple[str, list[Place]]]:
        def shelf(place: Place) -> str:
            if not self.viewer:
                return "Districts"
            return (
                "Footholds" if place.state == "held" else "Within reach" if place.id in self.reach else "Beyond reach"
            )

        names = ("Footholds", "Within reach", "Beyond reach", "Districts")
        return [(name, places) for name in names if (places := [each for each in self.places if shelf(each) == name])]

    @property
    def legend(self) -> list[tuple[Holder, int]]:
        counts = {pk: sum(pk in holders for holders in self.holdings.footholds.values()) for pk in self.holders}
        return [(self.holders[pk], count) for pk, count in counts.items()]

    def _streets(self, starts: Collection[str]) -> str:
        pairs = {tuple(sorted((id, other))) for id in starts for other in self.holdings.links[id]}
        ends = ((self.districts[one], self.districts[other]) for one, other in sorted(pairs))
        return "".join(f"M{one.x} {one.y}L{other.x} {other.y}" for one, other in ends)

    @property
    def streets(self) -> str:
        return self._streets(self.districts)

    @property
    def ways(self) -> str:
        """The streets that the viewer can take."""
        return self._streets(self.reach & self.holdings.explored[self.viewer])

    @property
    def river(self) -> str:
        """A curve that bends at each point."""
        course = self.holdings.rules.city_map.river
        points = list(zip(course[::2], course[1::2], strict=False))
        if len(points) < 2:
            return ""
        bends = (f"Q{x} {y} {(x + next_x) / 2} {(y + next_y) / 2}" for (x, y), (next_x, next_y) in pairwise(points[1:]))
        return f"M{points[0][0]} {points[0][1]}{''.join(bends)}L{points[-1][0]} {points[-1][1]}"

    @cached_property
    def towers(self) -> list[tuple[float, float]]:
        """Of a wall that runs just outside the outermost districts."""
        found = []
        for turn in range(WALL_TOWERS):
            across, down = math.cos(angle := math.tau * turn / WALL_TOWERS), math.sin(angle)
            outermost = max(self.districts.values(), key=lambda each: each.x * across + each.y * down)
            found.append((round(outermost.x + 8 * across, 1), round(outermost.y + 1.5 + 8 * down, 1)))
        return found

    @property
    def roofs(self) -> str:
        """A few houses around each district, the same on every visit."""
        path = []
        for id, district in self.districts.items():
            chance = Random(id)
            for _ in range(ROOFS):
                angle, far = chance.uniform(0, math.tau), chance.uniform(4.2, 6.2)
                x, y = district.x + far * math.cos(angle), district.y + far * math.sin(angle)
                path.append(f"M{x:.1f} {y:.1f}v-.8l.7-.7.7.7v.8z")
        return "".join(path)
