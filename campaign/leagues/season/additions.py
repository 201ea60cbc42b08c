"""What a game adds to the league. The league knows only entrants, so each game registers these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant


@dataclass(frozen=True)
class Leader:
    name: str
    detail: str
    value: int
    url: str


@dataclass(frozen=True)
class Board:
    """Who leads at something, best first."""

    title: str
    unit: str
    leaders: Sequence[Leader]


@dataclass(frozen=True)
class Resource:
    """Something that a catch-up grant can give. `why` explains the amount suggested for each round missed."""

    id: str
    name: str
    each_round: int = 0
    why: str = ""


@dataclass(frozen=True)
class Grants:
    """`give` changes the entrant and leaves the logging to the league."""

    resources: Callable[[Campaign, Entrant], Sequence[Resource]]
    give: Callable[[Operation, Entrant, Mapping[str, int]], None]


BoardFinder = Callable[[Campaign], Board]
_boards: list[BoardFinder] = []
GRANTS: dict[str, Grants] = {}  # by the kind of entrant


def finds_leaders(finder: BoardFinder) -> BoardFinder:
    _boards.append(finder)
    return finder


def boards(campaign: Campaign) -> list[Board]:
    return [board for finder in _boards if (board := finder(campaign)).leaders]


def resources_of(campaign: Campaign, entrant: Entrant) -> Sequence[Resource]:
    return GRANTS[entrant.kind].resources(campaign, entrant) if entrant.kind in GRANTS else []
