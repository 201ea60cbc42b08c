"""The land itself, which every side knows: terrain, roads, rivers, bridges and sites. Who holds what is not here.

Roads and rivers run through hexes, from the middle of one to the middle of the next, so a bridge is somewhere that an
army can stand. A river hex without a bridge is closed on foot.
"""

from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from events.terrain.hexes import Direction, Grid, Hex, direction_to

DEFAULT_GRID = Grid(22, 17)
SMALLEST_SIDE, LARGEST_SIDE = 8, 60
PLAIN, WATER = "plain", "water"
SITE_KINDS = ("city", "town", "fort", "mine", "ruins")
LONGEST_NAME = 40
# The land is stored in square patches, so that a change to a few hexes rewrites, and logs, only a few short fields.
PATCH_SIDE = 8
PATCH_FIELDS = ("terrain", "roads", "rivers", "bridges", "sites")

# For each hex that a road or river runs through, one bit for each `Direction` in which it leaves.
Ways = dict[Hex, int]
Patch = dict[str, Any]


class Site(NamedTuple):
    kind: str
    name: str


class Start(NamedTuple):
    """A starting place for one realm."""

    city: Hex
    fort: Hex


@dataclass
class Land:
    grid: Grid
    terrain: dict[Hex, str]
    roads: Ways = field(default_factory=dict)
    rivers: Ways = field(default_factory=dict)
    bridges: set[Hex] = field(default_factory=set)
    sites: dict[Hex, Site] = field(default_factory=dict)
    starts: list[Start] = field(default_factory=list)

    @classmethod
    def blank(cls, columns: int = DEFAULT_GRID.columns, rows: int = DEFAULT_GRID.rows, terrain: str = PLAIN) -> "Land":
        grid = Grid(columns, rows)
        return cls(grid, dict.fromkeys(grid.hexes(), terrain))

    def copy(self) -> "Land":
        return replace(
            self,
            terrain=dict(self.terrain),
            roads=dict(self.roads),
            rivers=dict(self.rivers),
            bridges=set(self.bridges),
            sites=dict(self.sites),
            starts=list(self.starts),
        )

    def road_between(self, start: Hex, end: Hex) -> bool:
        ways = self.roads.get(start)
        if not ways:
            return False
        direction = direction_to(start, end)
        return direction is not None and bool(ways >> direction & 1)

    def unbridged(self, at: Hex) -> bool:
        """Whether a river closes this hex."""
        return at in self.rivers and at not in self.bridges

    def lay_road(self, *hexes: Hex) -> None:
        lay(self.roads, self.grid, *hexes)

    def lay_river(self, *hexes: Hex) -> None:
        lay(self.rivers, self.grid, *hexes)

    def outline(self) -> dict[str, Any]:
        """All that is not in the patches."""
        starts = [[str(start.city), str(start.fort)] for start in self.starts]
        return {"columns": self.grid.columns, "rows": self.grid.rows, "starts": starts}

    def patches(self) -> dict[str, Patch]:
        """By their top left hex. Each has the `PATCH_FIELDS`: `sites` is a mapping and the rest are short texts."""
        return {
            str(corner): {
                "terrain": squeeze([self.terrain[at] for at in hexes]),
                "roads": squeeze([str(self.roads.get(at, "-")) for at in hexes]),
                "rivers": squeeze([str(self.rivers.get(at, "-")) for at in hexes]),
                "bridges": " ".join(str(at) for at in hexes if at in self.bridges),
                "sites": {str(at): list(self.sites[at]) for at in hexes if at in self.sites},
            }
            for corner, hexes in patchwork(self.grid).items()
        }

    def to_json(self) -> dict[str, Any]:
        return {**self.outline(), "patches": self.patches()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Land":
        land = cls(Grid(stored["columns"], stored["rows"]), {})
        land.starts = [Start(Hex.parse(city), Hex.parse(fort)) for city, fort in stored["starts"]]
        for corner, hexes in patchwork(land.grid).items():
            patch = stored["patches"][str(corner)]
            land.terrain.update(zip(hexes, stretch(patch["terrain"]), strict=True))
            for ways, text in ((land.roads, patch["roads"]), (land.rivers, patch["rivers"])):
                ways.update((at, int(bits)) for at, bits in zip(hexes, stretch(text), strict=True) if bits != "-")
            land.bridges.update(Hex.parse(at) for at in patch["bridges"].split())
            land.sites.update((Hex.parse(at), Site(*site)) for at, site in sorted(patch["sites"].items()))
        return land


def lay(ways: Ways, grid: Grid, *hexes: Hex) -> None:
    """Runs a road or river through hexes, joining each to the next if they touch. It may run off the map."""
    for at in hexes:
        if grid.holds(at):
            ways.setdefault(at, 0)
    for start, end in pairwise(hexes):
        direction = direction_to(start, end)
        if direction is not None:
            for at, way in ((start, direction), (end, direction.opposite)):
                if grid.holds(at):
                    ways[at] |= 1 << way


def lift(ways: Ways, at: Hex) -> None:
    """Takes a road or river out of a hex, with its neighbours' ends of it."""
    for direction in exits(ways.pop(at, 0)):
        if at.step(direction) in ways:
            ways[at.step(direction)] &= ~(1 << direction.opposite)


def exits(bits: int) -> list[Direction]:
    return [direction for direction in Direction if bits >> direction & 1]


def patchwork(grid: Grid) -> dict[Hex, list[Hex]]:
    return {
        Hex(left, top): [
            Hex(column, row)
            for row in range(top, min(top + PATCH_SIDE, grid.rows + 1))
            for column in range(left, min(left + PATCH_SIDE, grid.columns + 1))
        ]
        for top in range(1, grid.rows + 1, PATCH_SIDE)
        for left in range(1, grid.columns + 1, PATCH_SIDE)
    }


def squeeze(words: list[str]) -> str:
    """Writes runs as "plain*5 forest hills*2"."""
    runs = ((word, len(list(run))) for word, run in groupby(words))
    return " ".join(word if length == 1 else f"{word}*{length}" for word, length in runs)


def stretch(text: str) -> list[str]:
    runs = (run.partition("*") for run in text.split())
    return [word for word, _, length in runs for _ in range(min(int(length or 1), PATCH_SIDE**2))]
