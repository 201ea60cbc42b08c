"""Where a sequence stands, for its page: the story so far, and the question that it waits for."""

from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest
from typing import Any

from campaign.engine.lookahead import rolls_together
from campaign.engine.questions import Oracle, Question, Roll
from campaign.engine.story import Line
from campaign.leagues.models import Campaign
from exploration.models import Sequence
from exploration.sequences.playing import new_run, play
from exploration.sequences.rewinding import OWED, last_answers
from rosters.rules.scene import RosterScene
from rosters.rules.state import Roster
from rosters.store import find_warband, load_roster, warband_rules


@dataclass(frozen=True)
class Home:
    """Where a sequence was begun, in a game with pages of its own. `heading` stands in place of its kind."""

    heading: str
    name: str
    url: str


@dataclass(frozen=True)
class Card:
    """One run's part of the story."""

    position: int
    stage: str
    title: str
    lines: list[Line]
    done: bool = True
    cancelled: bool = False

    @property
    def opening_roll(self) -> Line | None:
        """A roll on a table that opens the card. It is drawn beside the title."""
        return self.lines[0] if [line.kind for line in self.lines[:2]] == ["roll", "heading"] else None

    @property
    def rest(self) -> list[Line]:
        """The other lines, less any roll that is drawn large straight afterwards."""
        lines = self.lines[1:] if self.opening_roll else self.lines
        return [
            line
            for line, following in zip_longest(lines, lines[1:])
            if not (following and following.kind == "dice" and sorted(line.faces) == following.faces)
        ]


@dataclass
class Progress:
    """With no `question`, no `fault` and the sequence unfinished, a correction has let the run end by itself."""

    stages: list[str]
    stage: int
    cards: list[Card]
    last_entry: int
    last_answers: list[dict[str, Any]]
    may_step_back: bool
    question: Question | None = None
    rolls: list[Roll] = field(default_factory=list)
    fault: str = ""

    @property
    def stage_name(self) -> str:
        return self.stages[self.stage - 1] if self.stages else ""


def progress_of(sequence: Sequence) -> Progress:
    stages = {id: stage.name for id, stage in warband_rules(sequence.packs).sequences.get(sequence.kind, {}).items()}
    runs = list(sequence.runs.defer("changes", "agenda").order_by("position"))
    cards = [
        Card(
            run.position,
            stages.get(run.stage, ""),
            run.title,
            [Line(**each) for each in run.story],
            True,
            run.cancelled,
        )
        for run in runs
        if run.done and run.story
    ]
    last_entry, answers = max((run.last_entry for run in runs), default=0), last_answers(runs)
    back = all(each["source"] != "app" for each in answers) if answers else sequence.kind not in OWED
    if not sequence.agenda:
        return Progress(list(stages.values()), len(stages), cards, last_entry, answers, back)
    run = next((run for run in runs if run.position == sequence.position), None) or new_run(sequence)

    @cache
    def stored(id: str) -> Roster:
        return load_roster(find_warband(sequence.campaign, id))

    def replay(oracle: Oracle | None = None) -> RosterScene:
        own = stored(str(sequence.warband.uuid)).copy()
        return play(sequence, run, own, oracle, lambda id: stored(id).copy())

    scene = replay()
    cards.append(Card(run.position, stages.get(run.stage, ""), scene.title, scene.story, done=False))
    stage = list(stages).index(run.stage) + 1 if run.stage in stages else 0
    names = list(stages.values())
    progress = Progress(names, stage, cards, last_entry, answers, back, scene.question, fault=scene.fault)
    if isinstance(scene.question, Roll):
        by_hand = sequence.campaign.dice != Campaign.Dice.APP
        progress.rolls = rolls_together(replay) if by_hand else [scene.question]
    return progress
