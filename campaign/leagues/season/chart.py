"""Rating by round, laid out for an SVG. Each line is named at its end and has its own dash: none needs colour."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import ceil

from django.utils.text import Truncator

from campaign.leagues.season.history import Season
from campaign.leagues.season.standings import Standing, ratings_after

LEFT, RIGHT, TOP, BOTTOM = 32, 240, 10, 190
LABEL_HEIGHT, LONGEST_LABEL = 14, 16
MOST_NAMED, MOST_TICKS = 8, 8
Point = tuple[int, int]


@dataclass
class Curve:
    """`ratings` has None for the rounds before it joined. With a `style` of 0 it is a faint line with no name."""

    name: str
    ratings: list[int | None]
    style: int
    points: list[Point]
    label_y: int = 0

    @property
    def label(self) -> str:
        name = self.name if len(self.name) <= LONGEST_LABEL else self.name.removeprefix("The ")
        return name if len(name) <= LONGEST_LABEL else Truncator(name).chars(LONGEST_LABEL)

    @property
    def path(self) -> str:
        return " ".join([f"{x},{y}" for x, y in self.points])

    @property
    def end_y(self) -> int:
        return self.points[-1][1]


@dataclass(frozen=True)
class Chart:
    """`columns` name the steps; `across` and `up` are the ticks, each with its position."""

    curves: list[Curve]
    columns: list[str]
    across: list[tuple[int, str]]
    up: list[tuple[int, int]]


def rating_chart(season: Season, table: Sequence[Standing], named: Collection[int] = ()) -> Chart | None:
    """Names the entrants with these keys, or else the top of the table. None while no rating can have moved."""
    always_rated = season.campaign.game.self_run  # its ratings move without battles
    rounds = [1, season.campaign.round] if always_rated else [match.round for match in season.matches if match.reported]
    if not rounds or not table:
        return None
    steps = range(min(rounds) - 1, max(rounds) + 1)
    series = []
    for standing in table:
        matches = season.matches_of(standing.entrant)
        joined = max(steps.start, min(matches[0].round - 1, steps[-1])) if matches else steps[-1]
        series.append(ratings_after(season, standing.entrant, steps if always_rated else range(joined, steps.stop)))
    values = set().union(*series)
    unit = _unit(max(values) - min(values))
    low = min(values) // unit * unit
    high = max(ceil(max(values) / unit) * unit, low + unit)

    def x(place: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * place / (len(steps) - 1))

    def y(rating: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low))

    xs, ys = [x(place) for place in range(len(steps))], {rating: y(rating) for rating in values}
    chosen = (list(named) or [standing.entrant.pk for standing in table])[:MOST_NAMED]
    curves = [
        Curve(
            standing.entrant.name,
            [*[None] * (len(steps) - len(ratings)), *ratings],
            chosen.index(standing.entrant.pk) + 1 if standing.entrant.pk in chosen else 0,
            list(zip(xs[-len(ratings) :], map(ys.__getitem__, ratings), strict=True)),
        )
        for standing, ratings in zip(table, series, strict=True)
    ]
    _spread_labels([curve for curve in curves if curve.style])
    columns = ["Start", *map(str, steps[1:])]
    across = list(zip(xs, columns, strict=True))[:: ceil(len(columns) / MOST_TICKS)]
    return Chart(curves, columns, across, [(y(rating), rating) for rating in range(low, high + 1, unit)])


def _unit(span: int) -> int:
    """A round number that cuts the span into five parts at most."""
    size = 1
    while span > 25 * size:
        size *= 10
    return next(size * times for times in (1, 2, 5) if span <= 5 * size * times)


def _spread_labels(curves: list[Curve]) -> None:
    """Keep each label as near its line's end as the others allow."""
    curves.sort(key=lambda curve: curve.end_y)
    above, below = TOP - LABEL_HEIGHT, BOTTOM + LABEL_HEIGHT
    for curve in curves:
        above = curve.label_y = max(curve.end_y, above + LABEL_HEIGHT)
    for curve in reversed(curves):
        below = curve.label_y = min(curve.label_y, below - LABEL_HEIGHT)
