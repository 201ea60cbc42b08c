"""What a change of rules means for a game's entrants. The editor knows none of them, so each game registers this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaign.engine.schema import Pack
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant


@dataclass(frozen=True)
class Touch:
    """An entrant that uses something changed or removed. `rating` is what its rating would become.

    `lost` names what it has and the new rules cannot hold. An upgrade leaves such a move to the organiser.
    """

    entrant: Entrant
    rating: int
    notes: Sequence[str]
    lost: Sequence[str] = ()


@dataclass(frozen=True)
class Game:
    """`touches` is given the old rules and the new. `settle` works out afresh, unlogged, all that is stored of them."""

    touches: Callable[[Campaign, Pack, Pack], Sequence[Touch]]
    settle: Callable[[Operation], None]


GAMES: dict[str, Game] = {}  # by the `game` of a pack
