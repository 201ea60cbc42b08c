"""Who leads at something other than points. Each game has boards of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.leagues.models import Campaign


@dataclass(frozen=True)
class Leader:
    name: str
    detail: str
    value: int
    url: str


@dataclass(frozen=True)
class Leaderboard:
    """Who leads at something, best first."""

    title: str
    unit: str
    leaders: Sequence[Leader]


def leaderboards(campaign: Campaign) -> list[Leaderboard]:
    return [board for board in campaign.game.leaderboards(campaign) if board.leaders]
