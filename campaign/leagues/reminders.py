"""What is waiting for someone."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from campaign.leagues.models import Campaign, Entrant, Member


@dataclass(frozen=True)
class Reminder:
    entrant: Entrant
    text: str
    action: str
    url: str
    since: datetime | None = None


class PrivateReminder(Reminder):
    """One that would give away a secret, so that only its entrant's player is shown it."""


def reminders(
    campaign: Campaign, entrants: Iterable[Entrant] | None = None, reader: Member | None = None
) -> list[Reminder]:
    """Of these entrants, or of all. Private ones are left out, except for the reader's own."""
    asked = {each.pk: each for each in (Entrant.objects.filter(campaign=campaign) if entrants is None else entrants)}
    return [
        each
        for each in (campaign.game.reminders(campaign, asked) if asked else ())
        if each.entrant.pk in asked
        and (not isinstance(each, PrivateReminder) or (reader and each.entrant.player_id == reader.pk))
    ]
