"""An attempt on a marker cannot be taken back alone once a later one has built on it."""

from collections.abc import Iterable, Sequence

from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign
from campaign.leagues.operations.undo import Rewinder
from campaign.ledger.models import Entry
from exploration.expeditions.rules.schema import ExpeditionRules
from exploration.models import Run
from exploration.models import Sequence as Played


class MarkerRewinder(Rewinder):
    def __init__(self, campaign: Campaign, first: int) -> None:
        super().__init__(campaign, first)
        self.attempts: dict[int, tuple[tuple[int, int], int]] = {}  # by entry: the marker, and the sequence
        runs = Run.objects.filter(sequence__campaign=campaign, last_entry__gte=first)
        columns = ("entries", "sequence__side__battle", "sequence__battle", "sequence")
        for entries, battle, known, sequence in runs.filter(sequence__battle__has_key="marker").values_list(*columns):
            self.attempts |= dict.fromkeys(entries, ((battle, known["marker"]), sequence))

    def entails(self, number: int) -> Iterable[int]:
        if number not in self.attempts:
            return ()
        marker, sequence = self.attempts[number]
        return [entry for entry, (other, later) in self.attempts.items() if other == marker and later > sequence]

    def after(self, operation: Operation, entries: Sequence[Entry]) -> None:
        """A marker that was only tapped has no entry to undo, so it is put back with its team's setting out."""
        if isinstance(self.campaign.rules, ExpeditionRules):
            tapped = Played.objects.filter(campaign=self.campaign, finished=None, runs=None, battle__has_key="marker")
            tapped.exclude(side__sequences__kind=Played.Kind.PRE_BATTLE).delete()
