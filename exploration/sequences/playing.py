"""Playing a sequence's next run against a roster. Nothing here writes."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import uuid5

from campaign.engine.changes import Change
from campaign.engine.packs.schema import Procedure
from campaign.engine.questions import Answer, Choice, Oracle
from campaign.leagues.models import Entrant
from exploration.models import Run, Sequence
from rosters.operations.uniques import found_in_campaign
from rosters.rules.facts import AboutWarrior
from rosters.rules.required_rolls import owed
from rosters.rules.scene import Opponent, RosterScene, Surroundings
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster
from rosters.schema.sections import WarbandRules
from rosters.store import find_warband, load_roster, stored_sheet, warband_rules

Agenda = list[dict[str, Any]]
MOST_RUNS = 300
MOST_ERRANDS = 50
# What rules know as `battle` when there was none.
NO_BATTLE: dict[str, Any] = {
    "result": "drew",
    "won": False,
    "against": "the enemy",
    "rating_gap": 0,
    "treasure": 0,
    "gold": 0,
    "scenario": "",
    "district": "",
    "downed": [],
    "warriors": {},
    "opponents": [
        {"id": "guest", "warband": None, "name": "the enemy", "leader": "their leader", "kin": "their kind", "tags": []}
    ],
}


def task(stage: str, run: str, values: Mapping[str, Any] | None = None) -> dict[str, Any]:
    return {"stage": stage, "run": run, "values": dict(values or {})}


def agenda_of(rules: WarbandRules, sequence: str) -> Agenda:
    return [task(id, run) for id, stage in rules.sequences.get(sequence, {}).items() for run in stage.run]


def dues_agenda(sheet: Sheet, stage: str = "") -> Agenda:
    return [task(stage, each.due.run, {"warrior": {"kind": "warrior", "id": each.warrior.id}}) for each in owed(sheet)]


def runs_on_for_ever(sequence: Sequence) -> bool:
    """A queued task knows `since` which position its chain has been going."""
    return bool(sequence.position - sequence.agenda[0].get("since", sequence.position) > MOST_RUNS)


def _errands_so_far(sequence: Sequence) -> int:
    """An errand's task knows the sequence that is the `origin` of its chain."""
    id = sequence.agenda[0].get("origin", sequence.uuid)
    origin = Sequence.objects.filter(campaign_id=sequence.campaign_id, uuid=id).first() or sequence
    later = sequence.warband.sequences.filter(pk__gt=origin.pk)
    return later.exclude(parent=None).count()


def current_run(sequence: Sequence) -> Run:
    return sequence.runs.filter(position=sequence.position).first() or new_run(sequence)


def new_run(sequence: Sequence) -> Run:
    agenda = sequence.agenda
    return Run(sequence=sequence, position=sequence.position, stage=agenda[0]["stage"], agenda=agenda)


def play(
    sequence: Sequence,
    run: Run,
    roster: Roster,
    oracle: Oracle | None = None,
    roster_of: Callable[[str], Roster] | None = None,
    errands_due: int = 0,
) -> RosterScene:
    """Replay `run` on `roster`, changing it in memory. `errands_due` are those that wait to be started."""
    rules, due = warband_rules(sequence.packs), sequence.agenda[0]

    def changes_in(stage: str) -> list[Change]:
        runs = sequence.runs.filter(stage=stage, done=True, cancelled=False).order_by("position")
        return [Change(**change) for changes in runs.values_list("changes", flat=True) for change in changes]

    surroundings = Surroundings(
        sequence.battle,
        roster_of or (lambda id: load_roster(find_warband(sequence.campaign, id))),
        changes_in,
        lambda: found_in_campaign(sequence.campaign),
    )
    answers = [Answer(each["key"], each["prompt"], each["values"], each["source"]) for each in run.answers]
    scene = RosterScene(rules, roster, uuid5(sequence.uuid, str(run.position)), answers, oracle, surroundings)
    if sequence.kind == Sequence.Kind.DEALING:  # nobody who is down can search
        scene.sheet = stored_sheet(rules, roster, sequence.warband)
        scene.sheet.new_id = scene.new_id
    if runs_on_for_ever(sequence):
        scene.fault = f"This rule never ends: it has led to more than {MOST_RUNS} others."
        return scene
    if sequence.kind == Sequence.Kind.ERRAND and _is_off_the_file(due["values"].get("warrior"), roster):
        scene.say("The one whom this was about has left the warband, so nothing comes of it.")
        return scene
    play_task(scene, due)
    if scene.ended and scene.errands and _errands_so_far(sequence) + errands_due + len(scene.errands) > MOST_ERRANDS:
        scene.fault = f"This rule never ends: it leads to more than {MOST_ERRANDS} errands."
    return scene


def _is_off_the_file(value: Any, roster: Roster) -> bool:
    """An errand can wait for days, and a hireling whose contract ends is not kept among the fallen."""
    return isinstance(value, dict) and value["kind"] == "warrior" and not roster.warrior(value["id"])


def play_task(scene: RosterScene, due: Mapping[str, Any]) -> None:
    if "written" in due:
        scene.play(Procedure.model_validate(due["written"]), due["values"])
    elif due["run"] in scene.rules.procedures:
        scene.play(scene.rules.procedures[due["run"]], due["values"])
    else:
        scene.fault = f"These rules have no procedure “{due['run']}”."


def asked_of(sequence: Sequence, scene: RosterScene) -> Entrant:
    """Whose question the scene waits for. The player answers for a guest, and dice fall to whoever chose last."""
    if not isinstance(scene.question, Choice):
        return sequence.waiting_on
    opponent = scene.variables.get("opponent") if scene.question.audience == "opponent" else None
    id = opponent.known["warband"] if isinstance(opponent, Opponent) else None
    return Entrant.objects.get(campaign=sequence.campaign, uuid=id) if id else sequence.warband.entrant


def explain_silence(scene: RosterScene) -> None:
    """Rules that pass over a missing warrior would leave whoever waited for the errand with an empty page."""
    about = scene.variables.get("warrior")
    if scene.ended and not scene.story and isinstance(about, AboutWarrior) and not about.warrior.alive:
        scene.say(f"{about.label} is off the roster of {scene.roster.name}. {about.warrior.fate}".strip(), "bad")
        scene.say("These rules leave nothing to decide. An organiser can correct a roster to make up for it.")
