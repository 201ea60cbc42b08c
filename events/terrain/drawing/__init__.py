"""Turns a `Picture` into the numbers and path data that templates/events/map/ sets out as SVG."""

from collections.abc import Iterator
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

from events.terrain.drawing import pieces, places
from events.terrain.drawing.key import Key, ground
from events.terrain.drawing.scenery import scenery_of
from events.terrain.drawing.shapes import ACROSS, DOWN, centre, region
from events.terrain.heraldry import UNKNOWN
from events.terrain.hexes import Hex
from events.terrain.picture import Picture

RULER = 26
FOOT = 96


class Chart:
    """Each hex's middle is at `shapes.centre`. Around the land are the rulers, and under it the title."""

    def __init__(self, picture: Picture) -> None:
        self.picture, self.grid = picture, picture.land.grid
        self.scenery = scenery_of(picture.land)
        self.key = Key(picture)
        self.inner_width, self.inner_height = self.grid.columns * ACROSS + 20, self.grid.rows * DOWN + 35
        self.right, self.bottom = 20 + self.inner_width, 35 + self.inner_height
        self.left, self.top = 20 - RULER, 35 - RULER
        self.width, self.height = self.inner_width + 2 * RULER, self.inner_height + RULER + FOOT
        self.middle = self.left + self.width // 2
        self.ruler_share = f"{100 * (RULER - 1) / self.width:.3f}"
        self.view_box = f"{self.left} {self.top} {self.width} {self.height}"
        self.columns = [(column, column * ACROSS) for column in range(1, self.grid.columns + 1)]
        self.rows = [(row, row * DOWN) for row in range(1, self.grid.rows + 1)]
        self.territories = places.territories(picture)
        self.flags, self.seals, self.clouds = pieces.flags(picture), pieces.seals(picture), pieces.clouds(picture)
        standing = [(flag.x, flag.y) for flag in self.flags] + [(seal.x, seal.y) for seal in self.seals]
        self.places = places.places(picture, standing)
        self.marches = [pieces.march(route, picture.land) for route in picture.routes if route.hexes]
        self.reachable = region(picture.reachable, 2)
        self.selected = picture.selected if picture.selected and self.grid.holds(picture.selected) else None

    @cached_property
    def tap_prefix(self) -> str:
        url = self.picture.tap_url
        return url and f"{url}{'' if url.endswith('?') else '&' if '?' in url else '?'}at="

    def tap_fields(self) -> list[tuple[str, str]]:
        """A form's method is GET, which drops the query of its action."""
        return parse_qsl(urlsplit(self.picture.tap_url).query)

    def tap_spots(self) -> list[tuple[str, str, str]]:
        """Each hex and its centre, for the links of a browser without JavaScript."""
        return [(str(at), str(x), str(y)) for at in self.grid.hexes() for x, y in [centre(at)]]

    def unseen(self) -> str:
        if self.picture.seen is None:
            return ""
        return f"M20 35H{self.right}V{self.bottom}H20z{region(self.picture.seen)}"

    def charges(self) -> list[str]:
        return sorted({side.charge for side in self.key.sides()} | {UNKNOWN.charge})

    def selection(self) -> tuple[int, int] | None:
        return centre(self.selected) if self.selected else None

    def selected_ground(self) -> str:
        return ground(self.picture, self.selected) if self.selected else ""

    def focus(self) -> tuple[int, int]:
        """Where a screen too small for the whole map opens."""
        return centre(next(self.of_interest()))

    def of_interest(self) -> Iterator[Hex]:
        if self.selected:
            yield self.selected
        yield from (banner.at for banner in self.picture.banners if banner.selected)
        yield from (banner.at for banner in self.picture.banners if banner.stance == "own")
        if self.picture.home:
            yield self.picture.home
        yield Hex((self.grid.columns + 1) // 2, (self.grid.rows + 1) // 2)

    def title_size(self) -> int:
        """Small enough to fit between the compass and the scale."""
        return max(12, min(36, round((self.width - 330) / (0.66 * max(1, len(self.picture.title))))))


def draw(picture: Picture) -> Chart:
    return Chart(picture)
