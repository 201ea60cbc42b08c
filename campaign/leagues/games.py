"""What each kind of game gives the league and the commands. The league knows only entrants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.module_loading import autodiscover_modules

from campaign.accounts.models import User
from campaign.leagues.models import Campaign
from campaign.leagues.reminders import Reminder

DEMO_USERS = ["admin", "organiser", *(f"player{number}" for number in range(1, 9)), "outsider"]


class SeasonFault(Exception):
    """Something that went wrong in a simulated season."""


@dataclass(frozen=True)
class Trial:
    """What `simulate` was asked for. `pack` is the id of a stored pack; no `types` means all."""

    pack: str
    rounds: int
    seed: int
    types: Sequence[str] = ()


@dataclass(frozen=True)
class SelfRun:
    """A game that begins its rounds and brings about its battles itself, so that nobody is paired.

    `home` takes the place of the player's own page in the tabs. It, `desk`, `battle` and `report` name URLs.
    A rating changes only with an award whose reason begins with `rated_for`.
    """

    tab: str
    home: str
    desk: str
    battle: str
    report: str
    rated_for: str


class PrivateReminder(Reminder):
    """One that would give away a secret, so that only its entrant's player is shown it."""

    private = True


# By the `game` of a pack, read with `Pack.among`.
NEW_ENTRANT: dict[str, str] = {}  # the name of the URL at which a player starts
SELF_RUN: dict[str, SelfRun] = {}
SIMULATIONS: dict[str, Callable[[Trial], Iterator[str]]] = {}  # each yields its report, a line at a time

# By the id of a shipped pack: a campaign in mid-season, given the demo's users by name.
DEMOS: dict[str, Callable[[Mapping[str, User]], Campaign]] = {}

# By name. Each builds its data in a scratch database, and yields its report, a line at a time.
BENCHMARKS: dict[str, Callable[[], Iterator[str]]] = {}


def find_simulations() -> None:
    """Each app's `simulation` module fills the last three tables. A server has no use for them, so they load late."""
    autodiscover_modules("simulation")


def self_run(campaign: Campaign) -> SelfRun | None:
    return campaign.rules.among(SELF_RUN)
