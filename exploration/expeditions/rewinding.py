"""An attempt on a marker cannot be taken back alone once a later one has built on it."""

from collections.abc import Iterable

from campaign.leagues.models import Campaign
from campaign.leagues.undo import Rewinder
from exploration.expeditions.schema import ExpeditionRules
from exploration.models import Run


class MarkerRewinder(Rewinder):
    def __init__(self, campaign: Campaign, first: int) -> None:
        super().__init__(campaign, first)
        self.attempts: dict[int, tuple[tuple[int, int], int]] = {}  # by entry: the marker, and the sequence
        if isinstance(campaign.rules, ExpeditionRules):
            runs = Run.objects.filter(sequence__campaign=campaign, last_entry__gte=first)
            columns = ("entries", "sequence__side__battle", "sequence__battle", "sequence")
            for entries, battle, known, sequence in runs.filter(sequence__battle__has_key="marker").values_list(
                *columns
            ):
                self.attempts |= dict.fromkeys(entries, ((battle, known["marker"]), sequence))

    def entails(self, number: int) -> Iterable[int]:
        if number not in self.attempts:
            return ()
        marker, sequence = self.attempts[number]
        return [entry for entry, (other, later) in self.attempts.items() if other == marker and later > sequence]
