"""What is waiting for someone. Each game registers where its reminders come from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from campaign.leagues.models import Campaign, Entrant


@dataclass(frozen=True)
class Reminder:
    entrant: Entrant
    text: str
    action: str
    url: str
    since: datetime | None = None


Finder = Callable[[Campaign], Iterable[Reminder]]
_finders: list[Finder] = []


def finds_reminders(finder: Finder) -> Finder:
    _finders.append(finder)
    return finder


def reminders(campaign: Campaign) -> list[Reminder]:
    return [reminder for finder in _finders for reminder in finder(campaign)]
