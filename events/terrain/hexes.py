"""The grid. Hexes have flat tops; columns and rows count from 1 at the top left; even columns sit half a hex lower."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Direction(IntEnum):
    """Clockwise from north, so that a D6 less one names a direction."""

    NORTH = 0
    NORTH_EAST = 1
    SOUTH_EAST = 2
    SOUTH = 3
    SOUTH_WEST = 4
    NORTH_WEST = 5

    @property
    def opposite(self) -> "Direction":
        return Direction((self + 3) % 6)

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


# Steps of (column, row) in each direction, from an even column and from an odd one.
STEPS = (
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
)
WRITTEN = re.compile(r"\s*([0-9]{1,3})\s*[, ]\s*([0-9]{1,3})\s*")


class Hex(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{self.column},{self.row}"

    @classmethod
    def parse(cls, text: str) -> "Hex":
        """The inverse of `str`. Raises ValueError, with a message fit to show."""
        found = WRITTEN.fullmatch(text[:20])
        if not found or len(text) > 20:
            raise ValueError(f"“{text[:20]}” is not a hex. Give its column and row, such as 7,12.")
        return cls(int(found[1]), int(found[2]))

    def step(self, direction: int) -> "Hex":
        """The next hex that way, which may be off the map."""
        across, down = STEPS[self.column & 1][direction]
        return Hex(self.column + across, self.row + down)

    def around(self) -> list["Hex"]:
        """All six next hexes, in the order of `Direction`, on the map or not."""
        column, row = self
        return [Hex(column + across, row + down) for across, down in STEPS[column & 1]]


def distance(start: Hex, end: Hex) -> int:
    """Steps from one hex to another, whatever lies between."""
    across = end.column - start.column
    slant = end.row - start.row - (end.column - 1) // 2 + (start.column - 1) // 2
    return max(abs(across), abs(slant), abs(across + slant))


def direction_to(start: Hex, end: Hex) -> Direction | None:
    """The way from a hex to its neighbour, or None if they do not touch."""
    step, steps = (end.column - start.column, end.row - start.row), STEPS[start.column & 1]
    return Direction(steps.index(step)) if step in steps else None


class Grid(NamedTuple):
    """A map's size, which decides where its edges are."""

    columns: int
    rows: int

    def holds(self, at: Hex) -> bool:
        return 1 <= at.column <= self.columns and 1 <= at.row <= self.rows

    def hexes(self) -> Iterator[Hex]:
        """Every hex, row by row."""
        return (Hex(column, row) for row in range(1, self.rows + 1) for column in range(1, self.columns + 1))

    def neighbours(self, at: Hex) -> list[Hex]:
        return list(touching(*self, at))

    def on_edge(self, at: Hex) -> bool:
        return at.column in (1, self.columns) or at.row in (1, self.rows)

    def within(self, centre: Hex, radius: int) -> list[Hex]:
        """The hexes of the map at most `radius` from the centre, which is one of them."""
        rows = range(max(1, centre.row - radius), min(self.rows, centre.row + radius) + 1)
        columns = range(max(1, centre.column - radius), min(self.columns, centre.column + radius) + 1)
        box = (Hex(column, row) for row in rows for column in columns)
        return [at for at in box if distance(centre, at) <= radius]

    def clamp(self, at: Hex) -> Hex:
        return Hex(min(max(at.column, 1), self.columns), min(max(at.row, 1), self.rows))


@lru_cache(maxsize=8192)
def touching(columns: int, rows: int, at: Hex) -> tuple[Hex, ...]:
    """Kept, since every search for a path spends most of its time asking."""
    return tuple(near for near in at.around() if 1 <= near.column <= columns and 1 <= near.row <= rows)
