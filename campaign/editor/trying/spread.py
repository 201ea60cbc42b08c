"""Many goes at a rule, and how they came out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from time import monotonic

from campaign.editor.trying.taps import written
from campaign.editor.trying.trial import Experiment, Trial
from campaign.engine.at_random import answer_at_random
from campaign.engine.questions import Answer, Choice, Question
from campaign.engine.story import Tone

TRIALS = 1000
MOST_SECONDS = 10
MOST_BARS = 12


@dataclass(frozen=True)
class Share:
    """How many of the trials something happened in."""

    label: str
    count: int
    of: int
    tone: Tone = "plain"

    @property
    def percent(self) -> float:
        return 100 * self.count / self.of


@dataclass(frozen=True)
class Measure:
    name: str
    values: list[int]

    @property
    def mean(self) -> float:
        return fmean(self.values)

    @property
    def least(self) -> int:
        return min(self.values)

    @property
    def most(self) -> int:
        return max(self.values)

    @property
    def bars(self) -> list[Share]:
        """One for each value, or if there are many for each band of them. No change always has its own."""
        counts = Counter(self.values)
        width = 1 if len(counts) <= MOST_BARS else -(-(max(self.most, 0) - min(self.least, 0)) // MOST_BARS)
        bands: Counter[tuple[int, int]] = Counter()
        for value, count in counts.items():
            top = -(-abs(value) // width) * width
            low, high = (top - width + 1, top) if value > 0 else (-top, width - 1 - top) if value else (0, 0)
            bands[low, high] += count
        return [
            Share(str(low) if low == high else f"{low} to {high}", count, len(self.values))
            for (low, high), count in sorted(bands.items())
        ]


@dataclass
class Fault:
    """`tap` replays the first trial that met it."""

    message: str
    tap: str
    count: int = 0


class _Player:
    """Picks among the open options evenly, except that it buys nothing, and takes `always` at its first choice."""

    def __init__(self, chance: Random, always: str) -> None:
        self.chance, self.always = chance, always
        self.first: str | None = None
        self.said: list[str] = []

    def __call__(self, question: Question) -> Answer:
        answer = answer_at_random(question, self.chance)
        if isinstance(question, Choice):
            answer = Answer(question.key, question.prompt, self._keys(question, answer.values))
        self.said.append(written(question, answer))
        return answer

    def _keys(self, choice: Choice, at_random: list[str]) -> list[str]:
        if choice.style == "shop":
            return [option.key for option in choice.open if option.minor][-1:] or at_random
        if self.first is not None or choice.style in ("share", "number"):
            return at_random
        fixed = [option for option in choice.open if option.label == self.always]
        picked = (fixed or [option for option in choice.open if option.key in at_random])[0]
        self.first = picked.label
        return [picked.key]


@dataclass
class Spread:
    """Trials that met a fault count among those `made`, and in nothing else."""

    wanted: int
    made: int = 0
    outcomes: list[dict[str, int]] = field(default_factory=list)
    by_choice: dict[str, list[dict[str, int]]] = field(default_factory=lambda: defaultdict(list))
    laid: Counter[tuple[str, Tone]] = field(default_factory=Counter)
    met: Counter[str] = field(default_factory=Counter)
    faults: dict[str, Fault] = field(default_factory=dict)

    def add(self, trial: Trial, player: _Player) -> None:
        self.made += 1
        if trial.fault:
            self.faults.setdefault(trial.fault, Fault(trial.fault, "-".join(player.said))).count += 1
            return
        self.outcomes.append(trial.copy.measures())
        if player.first is not None:
            self.by_choice[player.first].append(self.outcomes[-1])
        self.laid.update({(line.text, line.tone) for line in trial.copy.laid()})
        self.met.update([line.text for line in trial.scenes[0].story if line.kind == "heading"][:1])

    @property
    def measures(self) -> list[Measure]:
        return _measures(self.outcomes)

    @property
    def choices(self) -> list[tuple[Share, list[Measure]]]:
        """Each answer to the first choice, and what came of it."""
        return [
            (Share(label, len(outcomes), len(self.outcomes)), _measures(outcomes))
            for label, outcomes in sorted(self.by_choice.items())
        ]

    @property
    def effects(self) -> list[Share]:
        return [Share(name, count, len(self.outcomes), tone) for (name, tone), count in self.laid.most_common()]

    @property
    def results(self) -> list[Share]:
        return [Share(name, count, len(self.outcomes)) for name, count in self.met.most_common()]


def _measures(outcomes: list[dict[str, int]]) -> list[Measure]:
    return [Measure(name, [each[name] for each in outcomes]) for name in (outcomes[0] if outcomes else ())]


def spread_of(experiment: Experiment, chance: Random, always: str = "") -> Spread:
    spread, deadline = Spread(TRIALS), monotonic() + MOST_SECONDS
    while spread.made < spread.wanted:
        player = _Player(chance, always)
        spread.add(experiment.play(player), player)
        if monotonic() > deadline:
            break
    return spread
