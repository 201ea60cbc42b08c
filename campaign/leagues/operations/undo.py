"""An organiser takes back entries. Each game says what else has to be wound back with them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Member, Round
from campaign.leagues.operations.differences import (
    Fact,
    Outlook,
    differences,
    in_lines,
    league_facts,
    rehearsal,
    table_facts,
)
from campaign.leagues.operations.repinning import rate_afresh, require_settings
from campaign.leagues.season.history import Season
from campaign.ledger.models import SEALED, Entry
from campaign.ledger.reversing import reverse
from campaign.ledger.undoing import UNDO, changes_of, standing, with_dependents

LONGEST_REASON = 200
ANSWERS = ("roll", "choice")


class Rewinder:
    """A game's part in one undo, which begins at entry `first`."""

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

    def facts(self, entries: Sequence[Entry]) -> Iterable[Fact]:
        """For the preview, which asks before and after: what all may see of the things that these entries touch."""
        return ()

    def warnings(self) -> Iterable[tuple[str, str]]:
        """For the preview: whom it affects and how, where a comparison would give away secrets."""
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

    def facts(self, campaign: Campaign) -> list[Fact]:
        return [*league_facts(campaign), *(fact for each in self.rewinders for fact in each.facts(self.entries))]


def entries_of_battle(battle: Battle) -> list[int]:
    return list(standing(battle.campaign_id).filter(mentions__subject=battle.uuid).values_list("number", flat=True))


def plan_undo(campaign: Campaign, numbers: Iterable[int]) -> Plan:
    asked = set(numbers)
    rewinders = [rewinder(campaign, min(asked, default=0)) for rewinder in campaign.game.rewinders]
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
    _keep_the_seasons_end(campaign, entries)
    return Plan(asked, entries, rewinders)


def _keep_the_seasons_end(campaign: Campaign, entries: Sequence[Entry]) -> None:
    """A closing can go only together with the reopening that followed it."""
    for entry in entries:
        for change in changes_of(entry):
            if change.kind == Campaign.record_kind and change.before and "closed" in change.before:
                if campaign.closed or change.before["closed"]:
                    did = "reopens" if change.before["closed"] else "closes"
                    raise Refused(f"Entry {entry.number} {did} the season. Close or reopen it from the standings.")
                return


def _follow_the_rules_and_round(operation: Operation, undone: Sequence[Entry]) -> None:
    campaign = operation.campaign
    # Undoing a change to an earlier round's plan must not take the current round's setting back with it.
    setting = Round.objects.get(campaign=campaign, number=campaign.round).setting
    if setting != campaign.setting:
        campaign.setting = setting
        operation.ledger.save(campaign)
    # An entrant that a move left alone may have changed since, so all are rated again.
    changes = (change for entry in undone for change in changes_of(entry) if change.kind == Campaign.record_kind)
    if any("packs" in (change.before or ()) for change in changes):
        require_settings(campaign, campaign.packs)
        rate_afresh(operation)


def take_back(operation: Operation, plan: Plan, sentence: str, reason: str = "") -> Entry:
    """The caller has checked that the member may. `sentence` is public."""
    final = list(table_facts(Season(operation.campaign))) if operation.campaign.closed else None
    for rewinder in plan.rewinders:
        rewinder.before(operation, plan.entries)
    reverse(operation.ledger, plan.entries)
    operation.campaign.refresh_from_db()
    _follow_the_rules_and_round(operation, plan.entries)
    for rewinder in plan.rewinders:
        rewinder.after(operation, plan.entries)
    if final and (moved := in_lines(differences(final, table_facts(Season(operation.campaign))))):
        raise Refused(
            f"The season is closed, and this would change its record. {moved[0]}. An organiser can reopen it."
        )
    public = [entry for entry in plan.entries if entry.audience is None]
    lines = [note(f"Reason: {reason}")] if reason else []
    if hidden := len(plan.entries) - len(public):
        # Everyone is told that secrets were undone, or an organiser could quietly roll their own dice again.
        operation.ledger.log(UNDO, "What the next entry puts back", audience=SEALED)
        lines.append(note(f"It takes back {hidden} secret {'entry' if hidden == 1 else 'entries'}."))
    about = [subject for entry in public for subject in entry.content["about"]]
    return operation.ledger.log(UNDO, sentence, about=about, lines=lines, cancels=plan.numbers)


def _observed(operation: Operation, plan: Plan, sentence: str, reason: str) -> tuple[Entry, Outlook]:
    """Take the entries back, and say what difference that made."""
    before = plan.facts(operation.campaign)
    warnings = [(party, [words]) for rewinder in plan.rewinders for party, words in rewinder.warnings()]
    entry = take_back(operation, plan, sentence, reason)
    return entry, warnings + differences(before, plan.facts(operation.campaign))


def preview(member: Member, numbers: Iterable[int]) -> tuple[Plan, Outlook]:
    """Undo the entries for real, and roll that back. Raises `Refused` as the undo itself would."""
    with rehearsal(member) as operation:
        operation.require_organiser()
        plan = plan_undo(operation.campaign, numbers)
        return plan, _observed(operation, plan, "A preview", "")[1]


def undo(
    operation: Operation, numbers: Iterable[int], what: str, reason: str, previewed: Sequence[int]
) -> tuple[Entry, Outlook]:
    """Undo entries with all that rests on them, which must be exactly what the organiser has `previewed`."""
    operation.require_organiser()
    if not 1 <= len(reason.strip()) <= LONGEST_REASON:
        raise Refused(f"Give a reason, in at most {LONGEST_REASON} characters.")
    plan = plan_undo(operation.campaign, numbers)
    if plan.numbers != list(previewed):
        raise Refused("More has happened since that preview. This is what would be undone now.")
    return _observed(operation, plan, f"Undone: {what}", reason.strip())
