"""An organiser takes back entries. Each game registers what else has to be wound back with them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from campaign.engine.changes import Change, compare
from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.battles import outcome, sides_of
from campaign.leagues.models import Battle, Campaign, Member, Round
from campaign.ledger.models import SEALED, Entry
from campaign.ledger.undoing import UNDO, changes_of, reverse, standing, with_dependents

LONGEST_REASON = 200
ANSWERS = ("roll", "choice")


class Rewinder:
    """A game's part in one undo, which begins at entry `first`. Subclassing registers it."""

    registered: list[type["Rewinder"]] = []

    def __init_subclass__(cls) -> None:
        Rewinder.registered.append(cls)

    def __init__(self, campaign: Campaign, first: int) -> None:
        self.campaign = campaign

    def widens(self, numbers: Collection[int]) -> Iterable[int]:
        """Entries, earlier ones too, that cannot be parted from those asked for."""
        return ()

    def entails(self, number: int) -> Iterable[int]:
        """Later entries that must go if this one does."""
        return ()

    def check(self, entries: Sequence[Entry]) -> None:
        """Raise `Refused` if the game cannot take these entries back."""

    def outlook(self, changes: Sequence[Change]) -> Iterable[tuple[str, str]]:
        """For the preview: whom it would affect and how, if each of these changes were reversed."""
        return ()

    def before(self, operation: Operation, entries: Sequence[Entry]) -> None:
        """Called before the rows are put back."""

    def after(self, operation: Operation, entries: Sequence[Entry]) -> None:
        """Called once they are."""


@dataclass(frozen=True)
class Plan:
    """`entries` are all that would be undone, oldest first; `asked` are the numbers of those that were asked for."""

    asked: set[int]
    entries: list[Entry]
    rewinders: list[Rewinder]

    @property
    def numbers(self) -> list[int]:
        return [entry.number for entry in self.entries]

    @property
    def outlook(self) -> list[tuple[str, list[str]]]:
        """Each party that it affects, and how, as far as the public entries tell."""
        public = [entry for entry in self.entries if entry.audience is None]
        changes, said = _net_changes(public), defaultdict[str, Counter[str]](Counter)
        for rewinder in self.rewinders:
            for party, words in rewinder.outlook(changes):
                said[party][words] += 1
        return [
            (party, [f"{words} (×{times})" if times > 1 else words for words, times in lines.items()])
            for party, lines in said.items()
        ]


def _net_changes(entries: Sequence[Entry]) -> list[Change]:
    """One change a row, from before the first of these entries to after the last."""
    net: dict[tuple[str, str], Change] = {}
    for change in (change for entry in entries for change in changes_of(entry)):
        so_far = net.get((change.kind, change.id), change)
        before = so_far.before and (change.before or {}) | so_far.before
        after = change.after and (so_far.after or {}) | change.after
        net[change.kind, change.id] = Change(change.kind, change.id, before, after)
    return [left for each in net.values() if (left := compare(each.kind, each.id, each.before, each.after))]


class BattleOutlook(Rewinder):
    def outlook(self, changes: Sequence[Change]) -> Iterable[tuple[str, str]]:
        touched = {change.id: change for change in changes if change.kind == Battle.record_kind}
        for battle in Battle.objects.filter(campaign=self.campaign, uuid__in=touched).order_by("pk"):
            before, game = touched[str(battle.uuid)].before, f"Round {battle.round}, {outcome(sides_of(battle))}"
            if before is None or "reported" in before:
                yield "The league", f"{game}: {'loses its result' if before else 'struck from the record'}"


def entries_of_battle(battle: Battle) -> list[int]:
    return list(standing(battle.campaign_id).filter(mentions__subject=battle.uuid).values_list("number", flat=True))


def plan_undo(campaign: Campaign, numbers: Iterable[int]) -> Plan:
    asked = set(numbers)
    rewinders = [rewinder(campaign, min(asked, default=0)) for rewinder in Rewinder.registered]
    whole = asked.union(*(rewinder.widens(asked) for rewinder in rewinders))
    entries = with_dependents(campaign.pk, whole, lambda n: [more for each in rewinders for more in each.entails(n)])
    if not any(entry.number in asked for entry in entries):
        raise Refused("That has been undone already, or is itself an undo.")
    if not any(changes_of(entry) or any(line.kind in ANSWERS for line in entry.lines) for entry in entries):
        raise Refused("That entry changed nothing that an undo could put back.")
    for rewinder in rewinders:
        rewinder.check(entries)
    for entry in entries:
        for change in changes_of(entry):
            if change.kind == Member.record_kind:
                raise Refused(f"Entry {entry.number} is about who takes part. Change that on the People page.")
            if change.kind == Round.record_kind and None in (change.before, change.after):
                raise Refused(f"Entry {entry.number} begins a round. Change the round on its own page instead.")
    return Plan(asked, entries, rewinders)


def take_back(operation: Operation, plan: Plan, sentence: str, reason: str = "") -> Entry:
    """The caller has checked that the member may. `sentence` is public."""
    for rewinder in plan.rewinders:
        rewinder.before(operation, plan.entries)
    reverse(operation.ledger, plan.entries)
    operation.campaign.refresh_from_db()
    for rewinder in plan.rewinders:
        rewinder.after(operation, plan.entries)
    public = [entry for entry in plan.entries if entry.audience is None]
    lines = [note(f"Reason: {reason}")] if reason else []
    if hidden := len(plan.entries) - len(public):
        # Everyone is told that secrets were undone, or an organiser could quietly roll their own dice again.
        operation.ledger.log(UNDO, "What the next entry puts back", audience=SEALED)
        lines.append(note(f"It takes back {hidden} secret {'entry' if hidden == 1 else 'entries'}."))
    about = [subject for entry in public for subject in entry.content["about"]]
    return operation.ledger.log(UNDO, sentence, about=about, lines=lines, cancels=plan.numbers)


def undo(operation: Operation, numbers: Iterable[int], what: str, reason: str, previewed: Sequence[int]) -> Entry:
    """Undo entries with all that rests on them, which must be exactly what the organiser has `previewed`."""
    operation.require_organiser()
    if not 1 <= len(reason.strip()) <= LONGEST_REASON:
        raise Refused(f"Give a reason, in at most {LONGEST_REASON} characters.")
    plan = plan_undo(operation.campaign, numbers)
    if plan.numbers != list(previewed):
        raise Refused("More has happened since that preview. This is what would be undone now.")
    return take_back(operation, plan, f"Undone: {what}", reason.strip())
