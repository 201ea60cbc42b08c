"""The league table, worked out from the reported battles."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from campaign.leagues.models import Campaign, Entrant, Side

POINTS: dict[str, int] = {Side.Result.WON: 3, Side.Result.DREW: 1, Side.Result.LOST: 0}
TREND_WIDTH, TREND_HEIGHT = 60, 16


@dataclass
class Standing:
    """`ratings` holds the rating before each battle, and then today's."""

    entrant: Entrant
    url: str
    results: Counter[str]
    ratings: list[int]
    played_this_round: bool
    rank: int = 0

    @property
    def points(self) -> int:
        return sum(POINTS[result] * count for result, count in self.results.items())

    @property
    def record(self) -> str:
        return "–".join(str(self.results[result]) for result in Side.Result.values)

    @property
    def order(self) -> tuple[int, ...]:
        """Lower is better. Entrants that are level on all of it share a rank."""
        return -self.points, -self.entrant.rating

    @property
    def trend(self) -> str:
        """The ratings as the points of an SVG line."""
        if len(self.ratings) < 2:
            return ""
        low, high = min(self.ratings), max(self.ratings)
        step = TREND_WIDTH / (len(self.ratings) - 1)
        heights = [(high - rating) / (high - low) if high > low else 0.5 for rating in self.ratings]
        return " ".join(f"{place * step:.1f},{height * TREND_HEIGHT:.1f}" for place, height in enumerate(heights))


def standings(campaign: Campaign) -> list[Standing]:
    """Every active entrant, and any other that has played."""
    played = defaultdict(list)
    sides = Side.objects.filter(campaign=campaign, battle__reported__isnull=False, result__in=POINTS)
    for side in sides.order_by("battle__reported", "pk").values("entrant", "result", "rating", "battle__round"):
        played[side["entrant"]].append(side)
    table = [
        Standing(
            entrant,
            entrant.url_in(campaign),
            Counter(side["result"] for side in played[entrant.pk]),
            [*(side["rating"] for side in played[entrant.pk]), entrant.rating],
            any(side["battle__round"] == campaign.round for side in played[entrant.pk]),
        )
        for entrant in Entrant.objects.filter(campaign=campaign).select_related("player__user")
        if entrant.status == Entrant.Status.ACTIVE or played[entrant.pk]
    ]
    table.sort(key=lambda standing: (standing.order, standing.entrant.name.casefold()))
    ranks: dict[tuple[int, ...], int] = {}
    for place, standing in enumerate(table, 1):
        standing.rank = ranks.setdefault(standing.order, place)
    return table
