"""One go at a rule, on a copy."""

from dataclasses import dataclass, field
from time import monotonic

from campaign.editor.trying.subjects import Copy, Subject
from campaign.engine.errors import Refused, RuleError
from campaign.engine.questions import Oracle, Question
from campaign.engine.scene import Scene

MOST_RUNS = 200
MOST_SECONDS = 5
# What a draft can cause by using a name where a number belongs, and the like. Checking a pack cannot see these.
MISUSES = (Refused, RuleError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


@dataclass
class Trial:
    """It has `ended`, waits for a `question`, or has met a `fault`."""

    copy: Copy
    scenes: list[Scene] = field(default_factory=list)
    question: Question | None = None
    fault: str = ""

    @property
    def ended(self) -> bool:
        return not (self.question or self.fault)


@dataclass(frozen=True)
class Experiment:
    """A table, or with `row` one row of it, and whom it is tried on."""

    subject: Subject
    table: str
    row: str
    member: str

    def play(self, oracle: Oracle) -> Trial:
        trial = Trial(self.subject.copy(self.table, self.row, self.member))
        deadline = monotonic() + MOST_SECONDS
        try:
            for scene in trial.copy.runs(oracle):
                trial.scenes.append(scene)
                trial.question, trial.fault = scene.question, scene.fault
                if not trial.ended:
                    break
                if len(trial.scenes) > MOST_RUNS or monotonic() > deadline:
                    raise RuleError(f"This rule never ends: it passed {MOST_RUNS} runs or {MOST_SECONDS} seconds.")
        except MISUSES as fault:
            plain = isinstance(fault, Refused | RuleError)
            trial.fault = str(fault) if plain else f"A step was given the wrong kind of value: {fault}"
        return trial
