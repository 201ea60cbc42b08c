"""Winding sequences back: for an organiser's undo, and for a player who steps back."""

from collections import abc, defaultdict
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Member, Side, Witness
from campaign.leagues.operations.undo import Rewinder, plan_undo, take_back
from campaign.ledger.models import Cancellation, Entry
from campaign.ledger.undoing import changes_of
from exploration.battles.catching_up import follow_record
from exploration.models import Run, Sequence, Tally
from exploration.sequences.answering import Stale
from exploration.sequences.playing import asked_of, current_run, play
from rosters.models import Warband
from rosters.store import OpenRoster, find_warband, load_roster

Kind = Sequence.Kind
# Nobody chose to begin these, so nobody can step back out of them.
OWED = (Kind.ERRAND, Kind.CATCH_UP)


def entries_of(sequence: Sequence) -> list[int]:
    return sorted(number for entries in sequence.runs.values_list("entries", flat=True) for number in entries)


class _Outline(NamedTuple):
    """What deciding on a sequence takes. A long undo decides on hundreds."""

    pk: int
    kind: str
    warband: int
    parent__sequence: int | None
    parent__last_entry: int


class SequenceRewinder(Rewinder):
    def __init__(self, campaign: Campaign, first: int) -> None:
        super().__init__(campaign, first)
        runs = Run.objects.filter(sequence__campaign=campaign, last_entry__gte=first)
        self.entries: dict[int, list[int]] = defaultdict(list)  # by sequence, from `first` on
        for id, entries in runs.values_list("sequence", "entries"):
            self.entries[id] += [number for number in entries if number >= first]
        self.sequence_of = {number: id for id, entries in self.entries.items() for number in entries}
        self.from_entry: dict[int, int] = {}  # by sequence, the first entry that goes
        self.dropped: set[int] = set()
        self.reopened: list[Sequence] = []
        self.keep: int | None = None
        self.battles: set[int] = set()

    @cached_property
    def _outlines(self) -> dict[int, _Outline]:
        since = Sequence.objects.filter(campaign=self.campaign, pk__gte=min(self.entries))
        return {row[0]: _Outline(*row) for row in since.values_list(*_Outline._fields)}

    @cached_property
    def _first_entries(self) -> dict[int, int]:
        runs = Run.objects.filter(sequence__in=list(self.entries), last_entry__gt=0).order_by("-position")
        return {id: min(entries) for id, entries in runs.values_list("sequence", "entries")}

    def entails(self, number: int) -> abc.Iterable[int]:
        """The rest of its sequence, the errands begun since, and any later sequence that its reopening displaces."""
        id = self.sequence_of.get(number)
        if id is None or id in self.from_entry:
            return ()
        self.from_entry[id] = number
        own, others = self._outlines[id], self._outlines.values()
        dropped = {each.pk for each in others if each.parent__sequence == id and each.parent__last_entry >= number}
        if own.kind != Kind.ERRAND and not (own.kind == Kind.DEALING and self._whole(id)):
            later = (each for each in others if each.warband == own.warband and each.pk > id)
            dropped.update(each.pk for each in later if each.kind != Kind.ERRAND)
        self.dropped |= dropped
        return [entry for each in (id, *dropped) for entry in self.entries.get(each, ()) if entry > number]

    def _whole(self, id: int) -> bool:
        return self.from_entry[id] == self._first_entries[id]

    def before(self, operation: Operation, entries: abc.Sequence[Entry]) -> None:
        # An errand that a rule began is still owed, so it starts again; anything else was never begun.
        chosen = (id for id in self.from_entry if id != self.keep and not self._outlines[id].parent__sequence)
        self.dropped.update(filter(self._whole, chosen))
        kept = Sequence.objects.filter(pk__in=self.from_entry.keys() - self.dropped).order_by("pk")
        self.reopened = list(kept.select_related("warband__entrant", "waiting_on", "side"))
        for sequence in self.reopened:
            _wind_back(sequence, self.from_entry[sequence.pk])
        dropped = Sequence.objects.filter(pk__in=self.dropped)
        self.battles = set(dropped.exclude(side=None).values_list("side__battle", flat=True))
        dropped.only("pk").delete()

    def after(self, operation: Operation, entries: abc.Sequence[Entry]) -> None:
        touched = {subject for entry in entries for subject in entry.content["about"]}
        touched |= {change.id for entry in entries for change in changes_of(entry)}
        for id in Warband.objects.filter(campaign=self.campaign, uuid__in=touched).values_list("uuid", flat=True):
            OpenRoster(operation, id).save()  # works out its rating afresh
        for sequence in self.reopened:
            roster = load_roster(find_warband(self.campaign, sequence.warband.uuid))
            scene = play(sequence, current_run(sequence), roster)
            sequence.title, sequence.waiting_on = scene.sentence[:300], asked_of(sequence, scene)
            sequence.save()
        battles = Battle.objects.filter(campaign=self.campaign)
        for battle in {*battles.filter(uuid__in=touched), *battles.filter(pk__in=self.battles)}:
            if battle.reported:
                follow_record(self.campaign, battle)
            else:
                Tally.objects.filter(battle=battle).update(line_ups={})


def _wind_back(sequence: Sequence, number: int) -> None:
    """To just before an entry. The run that wrote it keeps the answers that it had by then."""
    runs = list(sequence.runs.order_by("position"))
    run = next(run for run in runs if number in run.entries)
    undone = [entry for each in runs for entry in each.entries if entry >= number]
    sequence.pencilled = (sequence.pencilled if run.position == sequence.position else {}) | {
        each["key"]: each["values"] for each in run.answers if each["entry"] == number and each["source"] == "table"
    }
    sequence.agenda, sequence.position, sequence.finished = run.agenda, run.position, None
    sequence.runs.filter(position__gt=run.position).delete()
    run.answers = [answer for answer in run.answers if answer["entry"] < number]
    run.entries = [entry for entry in run.entries if entry < number]
    run.last_entry, run.done, run.cancelled, run.story, run.changes = max(run.entries, default=0), False, False, [], []
    run.save()
    # What the undone runs had cancelled stands again.
    restored = Cancellation.objects.filter(by__chain_id=sequence.campaign_id, by__number__in=undone)
    sequence.runs.filter(last_entry__in=restored.values("entry__number")).update(cancelled=False)


def last_answers(runs: abc.Iterable[Run]) -> list[dict[str, Any]]:
    """Those that the last entry with any logged."""
    answers = [answer for run in runs for answer in run.answers]
    last = max((answer["entry"] for answer in answers), default=0)
    return [answer for answer in answers if answer["entry"] == last]


def answered_by(member: Member, sequence: Sequence, answers: list[dict[str, Any]]) -> bool:
    """Whether the member gave these answers, as a captor does in another player's sequence."""
    given = Entry.objects.filter(chain_id=sequence.campaign_id, actor=member.uuid)
    return bool(answers) and given.filter(number=answers[0]["entry"]).exists()


def may_take_back(member: Member, sequence: Sequence, actor: UUID | None) -> bool:
    """Nobody steps back over what the other side answered."""
    if actor == member.uuid or sequence.kind == Kind.ERRAND:
        return actor == member.uuid
    rivals = Side.objects.filter(battle__sides=sequence.side_id).exclude(pk=sequence.side_id or 0)
    return not (sequence.side_id and actor and rivals.filter(entrant__player__uuid=actor).exists())


def step_back(operation: Operation, sequence: Sequence, last_entry: int) -> Sequence | None:
    """Take back the last reply, unless the app has rolled since. With no reply left, the sequence is dropped.

    `last_entry` is the last that the page had seen. Returns the sequence if it is still there.
    """
    sequence = Sequence.objects.select_related("warband__entrant").get(campaign=operation.campaign, pk=sequence.pk)
    own, answers = entries_of(sequence), last_answers(sequence.runs.all())
    if not answered_by(operation.member, sequence, answers):
        operation.require_control(sequence.warband.entrant)
    if last_entry != max(own, default=0):
        raise Stale
    if sequence.kind in OWED and not answers:
        raise Refused("There is nothing to step back over.")
    if not own:
        sequence.delete()
        return None
    plan = plan_undo(operation.campaign, [answers[0]["entry"] if answers else own[0]])
    if any(entry.app_dice for entry in plan.entries):
        raise Refused("The app has rolled since then, and its dice stand. Only an organiser can undo them.")
    if Witness.objects.filter(campaign=operation.campaign, entry__in=plan.numbers).exists():
        raise Refused("Those dice have been witnessed. Only an organiser can undo them.")
    if not all(may_take_back(operation.member, sequence, entry.actor) for entry in plan.entries):
        raise Refused("That was your opponent's answer. Only an organiser can undo it.")
    if not set(plan.numbers) <= set(own):
        raise Refused("Other things have happened since, which rest on this. Only an organiser can undo it.")
    for rewinder in plan.rewinders:
        if isinstance(rewinder, SequenceRewinder) and answers:
            rewinder.keep = sequence.pk
    take_back(operation, plan, f"{sequence.warband} step back")
    return sequence if answers else None
