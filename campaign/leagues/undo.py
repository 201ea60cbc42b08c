"""An organiser takes back entries. Each game registers what else has to be wound back with them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Member, Round
from campaign.ledger.models import Entry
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

    def entails(self, number: int) -> Iterable[int]:
        """Later entries that must go if this one does."""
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


def entries_of_battle(battle: Battle) -> list[int]:
    return list(standing(battle.campaign_id).filter(mentions__subject=battle.uuid).values_list("number", flat=True))


def plan_undo(campaign: Campaign, numbers: Iterable[int]) -> Plan:
    asked = set(numbers)
    rewinders = [rewinder(campaign, min(asked, default=0)) for rewinder in Rewinder.registered]
    entries = with_dependents(campaign.pk, asked, lambda n: [more for each in rewinders for more in each.entails(n)])
    if not any(entry.number in asked for entry in entries):
        raise Refused("That has been undone already, or is itself an undo.")
    if not any(changes_of(entry) or any(line.kind in ANSWERS for line in entry.lines) for entry in entries):
        raise Refused("That entry changed nothing that an undo could put back.")
    for entry in entries:
        for change in changes_of(entry):
            if change.kind == Member.record_kind:
                raise Refused(f"Entry {entry.number} is about who takes part. Change that on the People page.")
            if change.kind == Round.record_kind and None in (change.before, change.after):
                raise Refused(f"Entry {entry.number} begins a round. Change the round on its own page instead.")
    return Plan(asked, entries, rewinders)


def take_back(operation: Operation, plan: Plan, sentence: str, reason: str = "") -> Entry:
    """The caller has checked that the member may."""
    for rewinder in plan.rewinders:
        rewinder.before(operation, plan.entries)
    reverse(operation.ledger, plan.entries)
    operation.campaign.refresh_from_db()
    for rewinder in plan.rewinders:
        rewinder.after(operation, plan.entries)
    audiences = {entry.audience for entry in plan.entries}
    if len(audiences) > 1:
        raise Refused("That would mix secret entries with others, so it cannot be undone in one go.")
    return operation.ledger.log(
        UNDO,
        sentence,
        about=[subject for entry in plan.entries for subject in entry.content["about"]],
        lines=[note(f"Reason: {reason}")] if reason else [],
        cancels=plan.numbers,
        audience=audiences.pop(),
    )


def undo(operation: Operation, numbers: Iterable[int], what: str, reason: str, previewed: Sequence[int]) -> Entry:
    """Undo entries with all that rests on them, which must be exactly what the organiser has `previewed`."""
    operation.require_organiser()
    if not 1 <= len(reason.strip()) <= LONGEST_REASON:
        raise Refused(f"Give a reason, in at most {LONGEST_REASON} characters.")
    plan = plan_undo(operation.campaign, numbers)
    if plan.numbers != list(previewed):
        raise Refused("More has happened since that preview. This is what would be undone now.")
    return take_back(operation, plan, f"Undone: {what}", reason.strip())
