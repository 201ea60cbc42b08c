"""Undo on a map. What one army did may have decided what another saw, so play is wound back in order."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign
from campaign.leagues.operations.undo import Rewinder
from campaign.ledger.models import Entry
from campaign.ledger.undoing import standing
from events.league import realms_of
from events.operations.dispatches import SECRET
from events.rules.realms import score
from events.store import load_land, load_world, rules_of


class MapRewinder(Rewinder):
    def __init__(self, campaign: Campaign, first: int) -> None:
        super().__init__(campaign, first)
        self.plays: dict[int, list[int]] = defaultdict(list)
        self.play_of: dict[int, int] = {}
        entries = standing(campaign.pk)
        played = entries.filter(kind=SECRET).values("action")
        start = entries.filter(number=first).values_list("action", flat=True).first() or first
        for action, number in entries.filter(action__in=played, action__gte=start).values_list("action", "number"):
            self.plays[action].append(number)
            self.play_of[number] = action

    def widens(self, numbers: Collection[int]) -> Iterable[int]:
        """One operation writes an entry for each audience, and they go together."""
        return [each for number in numbers if number in self.play_of for each in self.plays[self.play_of[number]]]

    def entails(self, number: int) -> Iterable[int]:
        if number not in self.play_of:
            return ()
        later, self.play_of = [each for each in self.play_of if each > number], {}
        return later

    def check(self, entries: Sequence[Entry]) -> None:
        if any(entry.kind == "oversight" for entry in entries):
            raise Refused("What has been seen cannot be unseen. The all-seeing view is switched at the turn desk.")
        if any(entry.kind == "round" for entry in entries):
            raise Refused(
                "That would wind back the start of a turn, whose event has been rolled. "
                "Put a wrong result right from its turn's report, or correct an army on its page."
            )

    def warnings(self) -> Iterable[tuple[str, str]]:
        if self.plays and not self.play_of:
            yield "The map", "Every order and result since then is taken back too, and must be given again"

    def after(self, operation: Operation, entries: Sequence[Entry]) -> None:
        if land := load_land(self.campaign):
            scores = score(rules_of(operation.campaign), land, load_world(self.campaign, "realm", "holding"))
            for id, entrant in realms_of(self.campaign).items():
                entrant.rating = scores.get(id, 0)
                operation.ledger.save(entrant)
