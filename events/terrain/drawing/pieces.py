"""What comes and goes on the land: banners, markers, weather and marches."""

from collections import defaultdict
from typing import NamedTuple

from events.terrain.drawing.shapes import between, centre, curved, region
from events.terrain.heraldry import MARKS, UNKNOWN
from events.terrain.hexes import Hex
from events.terrain.land import Land
from events.terrain.picture import Banner, Marker, Picture, Route, Side

MOST_IN_A_HEX = 3
STANCES = ("own", "allied", "known", "sighted")


class Flag(NamedTuple):
    x: int
    y: int
    banner: Banner
    side: Side
    badge: str


class Seal(NamedTuple):
    x: int
    y: int
    mark: str
    marker: Marker


class Cloud(NamedTuple):
    x: int
    y: int
    look: str
    area: str


class Milestone(NamedTuple):
    x: int
    y: int
    cost: str
    later: bool


class March(NamedTuple):
    kind: str
    now: str
    later: str
    milestones: list[Milestone]


def flags(picture: Picture) -> list[Flag]:
    """Banners in one hex fan out, the viewer's own in front. If there are too many, the front one counts the rest."""
    hosts = defaultdict(list)
    for banner in picture.banners:
        hosts[banner.at].append(banner)
    found = []
    for at, banners in sorted(hosts.items(), key=lambda host: centre(host[0])[::-1]):
        banners.sort(key=lambda banner: (not banner.selected, STANCES.index(banner.stance)))
        shown, (x, y) = banners[:MOST_IN_A_HEX], centre(at)
        left, top = (x + 27, y - 10) if at in picture.land.sites else (x - 9 * (len(shown) - 1), y + 4)
        for n, banner in reversed(list(enumerate(shown))):
            badge = f"+{len(banners) - len(shown)}" if len(banners) > len(shown) else banner.badge[:4]
            found.append(Flag(left + 19 * n, top - 5 * n, banner, banner.side or UNKNOWN, "" if n else badge))
    return found


def mark_of(marker: Marker) -> str:
    return marker.kind if marker.kind in MARKS else "event"


def sealed(picture: Picture) -> list[Marker]:
    """Weather marks its own middle, so needs no plain seal there."""
    eyes = {weather.centre for weather in picture.weather}
    return [marker for marker in picture.markers if marker.kind != "event" or marker.at not in eyes]


def seals(picture: Picture) -> list[Seal]:
    busy = {banner.at for banner in picture.banners} | picture.land.sites.keys()
    count: dict[Hex, int] = defaultdict(int)
    found = []
    for marker in sealed(picture):
        x, y = centre(marker.at)
        left, top = (x - 33, y + 6) if marker.at in busy else (x, y)
        found.append(Seal(left + 6 * count[marker.at], top - 20 * count[marker.at], mark_of(marker), marker))
        count[marker.at] += 1
    return found


def clouds(picture: Picture) -> list[Cloud]:
    return [
        Cloud(
            *centre(weather.centre),
            "storm" if weather.kind == "storm" else "fog",
            region(picture.land.grid.within(weather.centre, weather.radius)),
        )
        for weather in picture.weather
    ]


def points_text(cost: float) -> str:
    return f"{int(cost) or ''}½" if cost % 1 == 0.5 else f"{cost:.3g}"


def march(route: Route, land: Land) -> March:
    points = [centre(at) for at in (route.start, *route.hexes)]
    reached = len(route.hexes) if route.this_turn is None else route.this_turn

    def line(first: int, last: int) -> str:
        if first >= last:
            return ""
        # The arrowhead stops short of the last hex's cost.
        end = between(points[last - 1], points[last], 0.6) if route.costs and last == len(route.hexes) else points[last]
        return curved([*points[first:last], end])

    milestones = [
        Milestone(x + 20 * (at in land.sites), y + 8 * (at in land.sites), points_text(cost), n >= reached)
        for n, (at, (x, y), cost) in enumerate(zip(route.hexes, points[1:], route.costs, strict=False))
    ]
    reached = min(reached, len(route.hexes))
    return March(route.kind, line(0, reached), line(reached, len(route.hexes)), milestones)
