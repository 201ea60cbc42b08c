"""Where realms start, and the neutral places between them.

Each realm gets a like share of the land, and the same things at the same distances: a fort, and a town and a mine to
take. The greater prizes go where realms meet.
"""

from collections import Counter
from collections.abc import Callable
from math import cos, dist, pi, sin
from random import Random

from events.terrain.generator.relief import position
from events.terrain.hexes import Hex, distance
from events.terrain.land import PLAIN, WATER, Land, Site, Start
from events.terrain.paths import spread

# How hard the going is, for choosing sites and laying roads. The pack has the costs that armies pay.
GOING = {PLAIN: 1.0, "forest": 2.0, "hills": 2.0, "jungle": 3.0, "swamp": 3.0, "mountains": 4.0}
LAYOUTS = 12
EVEN_ENOUGH = 1.65
LEAST_SHARE = 0.6  # Of the largest realm's land, for the smallest.
CITIES_APART = 4
FORT_AWAY = 2
FAR = 7

Point = tuple[float, float]


class NoRoomError(Exception):
    """This land cannot be settled fairly."""


def shares(land: Land, cities: list[Hex]) -> dict[Hex, Hex]:
    """For each dry hex, the city that is fewest steps from it. Of two as near, the easier march wins."""

    def march(_: Hex, to: Hex) -> float | None:
        return None if land.terrain[to] == WATER else 1 + GOING[land.terrain[to]] / 100

    nearest: dict[Hex, Hex] = {}
    for at, _, before in spread(land.grid, cities, march):
        nearest[at] = nearest.get(before, at)
    return nearest


def middle_of(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def carve(points: list[Point], pieces: int, chance: Random) -> list[Point]:
    """The middles of equal pieces, made by cutting across the longer way, and again."""
    if pieces == 1:
        return [middle_of(points)]
    turns = [chance.random() * pi for _ in range(3)]
    lengths = ([x * cos(turn) + y * sin(turn) for x, y in points] for turn in turns)
    along = max(lengths, key=lambda length: max(length) - min(length))
    ordered = [point for _, point in sorted(zip(along, points, strict=True))]
    first = chance.randint(max(1, pieces // 3), pieces // 2)
    cut = len(points) * first // pieces
    return carve(ordered[:cut], first, chance) + carve(ordered[cut:], pieces - first, chance)


def spread_cities(land: Land, plots: list[Hex], realms: int, chance: Random) -> list[Hex]:
    """Carves up the land, then moves each city twice to the middle of what is nearest to it."""
    dry = [position(at) for at, terrain in land.terrain.items() if terrain != WATER]
    sample = chance.sample(dry, min(len(dry), 800))
    middles = carve(sample, realms, chance)
    for _ in range(2):
        groups = [[middle] for middle in middles]
        for point in sample:
            gaps = [dist(point, middle) for middle in middles]
            groups[gaps.index(min(gaps))].append(point)
        middles = [middle_of(group) for group in groups]
    going = {at: (position(at), 0.15 * GOING[land.terrain[at]]) for at in plots}
    return [min(plots, key=lambda at: dist(going[at][0], middle) + going[at][1]) for middle in middles]


def evenness(land: Land, cities: list[Hex]) -> float:
    """From 0, for a layout that will not do, to 2: like shares of the land, and rivals at like distances."""
    gaps = [min(distance(city, other) for other in cities[:n] + cities[n + 1 :]) for n, city in enumerate(cities)]
    if min(gaps) < CITIES_APART:
        return 0
    sizes = Counter(shares(land, cities).values()).values()
    share = min(sizes) / max(sizes)
    return share + min(gaps) / max(gaps) if share >= LEAST_SHARE else 0


def settle(land: Land, realms: int, chance: Random) -> None:
    grid = land.grid
    plots = [at for at in grid.hexes() if land.terrain[at] != WATER and at not in land.rivers and not grid.on_edge(at)]
    lowland = [at for at in plots if land.terrain[at] != "mountains"]
    if len(lowland) < realms * 4:
        raise NoRoomError
    score, cities = 0.0, list[Hex]()
    for _ in range(LAYOUTS):
        layout = spread_cities(land, lowland, realms, chance)
        score, cities = max((score, cities), (evenness(land, layout), layout))
        if score >= EVEN_ENOUGH:
            break
    if not score:
        raise NoRoomError
    home = shares(land, cities)
    room = len(home) / realms
    elbow = dict.fromkeys(plots, FAR)  # How far each plot is from the nearest site.

    def found(kind: str, at: Hex) -> Hex:
        land.sites[at] = Site(kind, "")
        if kind == "mine":
            land.terrain[at] = "hills"
        elif kind in ("city", "town") or land.terrain[at] in ("mountains", "swamp", "jungle"):
            land.terrain[at] = PLAIN
        for plot in elbow.keys() & grid.within(at, FAR):
            elbow[plot] = min(elbow[plot], distance(plot, at))
        return at

    def appeal(kind: str, at: Hex) -> float:
        around = grid.neighbours(at)
        if kind == "mine":
            liking = sum(land.terrain[near] in ("mountains", "hills") for near in [at, *around]) * 0.5
        elif kind == "ruins":
            liking = 1.5 * (land.terrain[at] in ("forest", "swamp", "jungle"))
        elif kind == "fort":
            liking = 1.0 * (land.terrain[at] == "hills")
        else:
            liking = 1.5 * any(near in land.rivers or land.terrain[near] == WATER for near in around)
            liking -= 0.6 * GOING[land.terrain[at]]
        return liking + chance.random() - 3 * (land.terrain[at] == "mountains")

    def beside(city: Hex, kind: str, away: int) -> Hex:
        ring = [at for at in grid.within(city, away) if distance(at, city) == away and elbow.get(at, 0) >= 2]
        ring = [at for at in ring if all(distance(at, other) >= away for other in cities)]
        if not ring:
            raise NoRoomError
        return found(kind, max(ring, key=lambda at: appeal(kind, at) + 4 * (home[at] == city) + 0.4 * elbow[at]))

    def scatter(kind: str, count: int, worth: Callable[[Hex], float]) -> None:
        merit = {at: appeal(kind, at) + worth(at) for at in plots}
        for _ in range(count):
            if spare := [at for at in plots if elbow[at] >= (2 if kind == "ruins" else 3)]:
                found(kind, max(spare, key=lambda at: merit[at] + elbow[at]))

    for city in cities:
        found("city", city)
    land.starts = [Start(city, beside(city, "fort", FORT_AWAY)) for city in cities]
    for kind, away, needs in (("town", 3 if room > 45 else 2, 32), ("mine", 3 if room > 45 else 2, 48)):
        for city in cities if room > needs else ():
            beside(city, kind, away)
    nearest = {at: sorted(distance(at, city) for city in cities) for at in plots}

    def contested(at: Hex) -> float:
        return -1.2 * (nearest[at][1] - nearest[at][0])

    dry = len(home)
    scatter("city", max(1, dry // 450), lambda at: contested(at) - 0.4 * (nearest[at][:3][-1] - nearest[at][0]))
    scatter("town", max(2, dry // 95 - realms // 2), lambda at: contested(at) / 3)
    scatter("fort", max(1, dry // 240), contested)
    scatter("mine", max(1, dry // 260), contested)
    scatter("ruins", max(1, dry // 110), lambda at: 0)
