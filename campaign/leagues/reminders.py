"""What is waiting for someone. Each game registers where its reminders come from."""

from collections.abc import Callable, Iterable, Mapping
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


# It is given the entrants that are asked about, by primary key. What it finds for others is dropped.
Finder = Callable[[Campaign, Mapping[int, Entrant]], Iterable[Reminder]]
_finders: list[Finder] = []


def finds_reminders(finder: Finder) -> Finder:
    _finders.append(finder)
    return finder


def reminders(campaign: Campaign, entrants: Iterable[Entrant] | None = None) -> list[Reminder]:
    """Of these entrants, or of all."""
    asked = {each.pk: each for each in (Entrant.objects.filter(campaign=campaign) if entrants is None else entrants)}
    return [each for finder in _finders if asked for each in finder(campaign, asked) if each.entrant.pk in asked]
