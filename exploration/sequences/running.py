"""The operations that start a sequence and take it forward."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.utils import timezone

from campaign.engine.errors import Refused
from campaign.engine.questions import Oracle
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant, Side
from exploration.battles.catching_up import follow_record
from exploration.models import Kills, Run, Sequence, kills_in
from exploration.sequences.playing import Agenda, asked_of, current_run, new_run, play, runs_on_for_ever, task
from rosters.models import Warband
from rosters.rules.scene import RosterScene
from rosters.store import OpenRoster, subjects_of, warband_rules

MOVING_PARTS = ["agenda", "position", "title", "waiting_on", "app_rolls", "pencilled", "finished"]


def find_sequence(campaign: Campaign, id: UUID) -> Sequence | None:
    sequences = Sequence.objects.select_related("warband__entrant", "waiting_on", "side__battle")
    for found in sequences.filter(campaign=campaign, uuid=id):
        found.campaign = campaign
        return found
    return None


def under_way(warband: Warband) -> Sequence | None:
    """The sequence that must end before another begins. An errand holds nothing up."""
    sequences = warband.sequences.filter(finished=None).exclude(kind=Sequence.Kind.ERRAND)
    return sequences.select_related("campaign").first()


def comes_first(sequence: Sequence) -> Sequence | None:
    """A catch-up can fall due at any time, and waits for whatever the warband was in the middle of."""
    first = under_way(sequence.warband) if sequence.kind == Sequence.Kind.CATCH_UP and not sequence.finished else None
    return first if first != sequence else None


def start(
    operation: Operation,
    warband: Warband,
    kind: Sequence.Kind,
    agenda: Agenda,
    *,
    side: Side | None = None,
    battle: Mapping[str, Any] | None = None,
    packs: list[str] | None = None,
    oracle: Oracle | None = None,
    parent: Run | None = None,
) -> Sequence:
    """Begin a sequence, and play it as far as its first question that `oracle` does not answer."""
    if kind != Sequence.Kind.ERRAND:
        operation.require_control(warband.entrant)
        if earlier := under_way(warband):
            raise Refused(f"{warband} must first finish what they began: {earlier.title or earlier}.")
    sequence = Sequence.objects.create(
        campaign=operation.campaign,
        warband=warband,
        kind=kind,
        side=side,
        parent=parent,
        packs=packs or list(operation.campaign.stack),
        battle=dict(battle or {}),
        agenda=agenda,
        waiting_on=warband.entrant,
        started=timezone.now(),
    )
    if kind == Sequence.Kind.POST_BATTLE:
        Kills.objects.bulk_create(kills_in(sequence))
    proceed(operation, sequence, oracle)
    return sequence


def proceed(operation: Operation, sequence: Sequence, oracle: Oracle | None, on_behalf: bool = False) -> None:
    """Play runs until one has to wait, or the request's budget is spent.

    Every answer is logged as it comes, and each run is applied as it ends. The caller has checked that the member may
    answer. `on_behalf` flags an answer given for the other side.
    """
    if first := comes_first(sequence):
        raise Refused(f"{sequence.warband} must first finish what they began: {first.title or first}.")
    session = _Session(operation, sequence, on_behalf)
    run = current_run(sequence) if sequence.agenda else None
    while run and not operation.budget.spent and session.take(run, oracle):
        run = new_run(sequence) if sequence.agenda else None
    if not sequence.agenda:
        sequence.finished, sequence.title = timezone.now(), ""
    sequence.save(update_fields=MOVING_PARTS)
    for parent, agenda in session.errands:
        shared: dict[str, Any] = {"side": sequence.side, "battle": sequence.battle, "packs": sequence.packs}
        start(operation, sequence.warband, Sequence.Kind.ERRAND, agenda, parent=parent, **shared)
    if sequence.finished and sequence.side and sequence.kind in (Sequence.Kind.POST_BATTLE, Sequence.Kind.CATCH_UP):
        follow_record(operation.campaign, sequence.side.battle)


def newer_rules(sequence: Sequence) -> list[str] | None:
    """The campaign's rules for this sequence's setting, if it has moved since the sequence began."""
    campaign = sequence.campaign
    stack = campaign.packs.get(sequence.side.battle.setting if sequence.side else campaign.setting)
    return list(stack) if stack and stack != sequence.packs else None


def retry_run(operation: Operation, sequence: Sequence) -> None:
    """Play a rule that could not be carried out again, as it has been corrected. The dice stand."""
    operation.require_control(sequence.warband.entrant)
    if not (stack := newer_rules(sequence)):
        raise Refused("The rules have not changed since this began.")
    sequence.packs, sentence = stack, f"{sequence.warband} go on under the corrected rules"
    sequence.save(update_fields=["packs"])
    operation.ledger.log("retry", sentence, about=[sequence.warband.uuid], packs=stack)
    proceed(operation, sequence, None)


def skip_run(operation: Operation, sequence: Sequence, fault: str) -> None:
    """Get past a rule that cannot be carried out."""
    operation.require_organiser()
    sentence = f"{sequence.warband} skip a step that could not be carried out"
    operation.ledger.log("skip", sentence, about=[sequence.warband.uuid], lines=[note(fault, "bad")], flagged=True)
    due, *rest = sequence.agenda
    if runs_on_for_ever(sequence):
        rest = [each for each in rest if each.get("since") != due["since"]]
    sequence.agenda, sequence.position, sequence.pencilled = rest, sequence.position + 1, {}
    proceed(operation, sequence, None)


class _Session:
    """One sequence being played, with the rosters that it has opened."""

    def __init__(self, operation: Operation, sequence: Sequence, on_behalf: bool) -> None:
        self.operation, self.sequence, self.on_behalf = operation, sequence, on_behalf
        self.rules = warband_rules(sequence.packs)
        self.own = OpenRoster(operation, sequence.warband.uuid, self.rules)
        self.others: dict[str, OpenRoster] = {}
        self.errands: list[tuple[Run, Agenda]] = []

    def _open(self, id: str) -> OpenRoster:
        if id not in self.others:
            self.others[id] = OpenRoster(self.operation, id, self.rules)
        return self.others[id]

    def take(self, run: Run, oracle: Oracle | None) -> bool:
        """Play a run. True if it ended; if not, the rosters in memory are half changed and must not be saved."""
        sequence = self.sequence
        scene = play(
            sequence, run, self.own.sheet.roster, oracle, lambda id: self._open(id).sheet.roster, len(self.errands)
        )
        self.operation.budget.charge(scene.effort)
        if not scene.ended:
            self._wait(run, scene)
        else:
            self._apply(run, scene)
        return scene.ended

    def _wait(self, run: Run, scene: RosterScene) -> None:
        self.sequence.title = scene.sentence[:300]
        self.sequence.waiting_on = asked_of(self.sequence, scene)
        if scene.new_answers:
            warriors = [value["id"] for value in self.sequence.agenda[0]["values"].values() if _is_warrior(value)]
            self._log(run, scene, warriors)
            run.save()

    def _apply(self, run: Run, scene: RosterScene) -> None:
        sequence, due = self.sequence, self.sequence.agenda[0]
        changes = self.own.save()
        about = subjects_of(self.own.warband, changes)
        about += [value["id"] for value in due["values"].values() if _is_warrior(value)]
        if sequence.kind == Sequence.Kind.POST_BATTLE and not run.position:
            about += [
                id for id, fared in sequence.battle["warriors"].items() if fared.get("down") or fared.get("kills")
            ]
        for id in scene.others:
            about += subjects_of(self.others[id].warband, self.others[id].save())
        cancels = self._cancel(scene.cancelled) if scene.cancelled else []
        if scene.story or scene.errands or self.operation.ledger.unlogged:
            self._log(run, scene, about, cancels)
            run.done, run.title = True, scene.title
            run.story, run.changes = [line.plain() for line in scene.story], [asdict(change) for change in changes]
            run.save()
        ended = scene.roster.status == Entrant.Status.RETIRED
        origin = {"origin": due.get("origin", str(sequence.uuid))}
        chain = origin | {"since": due.get("since", sequence.position)}
        following = [task(due["stage"], each.run, each.values) | chain for each in scene.next]
        sequence.agenda = [] if ended else following + sequence.agenda[1:]
        sequence.position, sequence.pencilled = sequence.position + 1, {}
        sequence.waiting_on = self.own.warband.entrant
        self.errands += [(run, [task("", each.run, each.values) | origin]) for each in scene.errands]

    def _cancel(self, stages: Iterable[str]) -> list[int]:
        """Returns the entries of the runs that no longer stand."""
        runs = self.sequence.runs.filter(stage__in=stages, done=True, cancelled=False)
        numbers = [number for entries in runs.values_list("entries", flat=True) for number in entries]
        runs.update(cancelled=True)
        return numbers

    def _log(self, run: Run, scene: RosterScene, about: list[str], cancels: list[int] | None = None) -> None:
        side, lines = self.sequence.side, scene.lines_to_log()
        if self.on_behalf:
            lines.insert(0, note("Answered on the other side's behalf."))
        answered = {str(value) for answer in scene.answers.values() for value in answer.values}
        picked = [warrior.id for warrior in scene.roster.living if warrior.id in answered]
        entry = self.operation.ledger.log(
            self.sequence.agenda[0]["run"][:40],
            scene.sentence or str(self.own.warband),
            about=[self.own.warband.uuid, *about, *picked, *([side.battle.uuid] if side else [])],
            lines=lines,
            packs=self.sequence.packs,
            cancels=cancels or (),
            flagged=self.on_behalf,
        )
        self.on_behalf = False
        run.entries, run.last_entry = [*run.entries, entry.number], entry.number
        run.answers = [*run.answers, *(asdict(answer) | {"entry": entry.number} for answer in scene.new_answers)]


def _is_warrior(value: Any) -> bool:
    return isinstance(value, dict) and value.get("kind") == "warrior"
