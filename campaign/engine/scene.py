"""The interpreter. A scene plays a procedure from its start until it needs an answer that it does not have.

Answers are filed under a key that says what was asked and of whom, not under their position. If the state
is corrected in mid-run, the replay therefore keeps every die already thrown and asks only what is new.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID, uuid5

from campaign.engine.dice import MOST_SIDES
from campaign.engine.errors import RuleError
from campaign.engine.expressions.effort import Effort, bounded
from campaign.engine.expressions.notation import notation
from campaign.engine.expressions.parsing import Expression, Sentence, Thing
from campaign.engine.expressions.values import whole
from campaign.engine.packs.schema import Pack, Procedure
from campaign.engine.packs.steps import Step
from campaign.engine.questions import Answer, Audience, Choice, Option, Oracle, Pending, Question, Roll
from campaign.engine.story import Line, Tone, note

MOST_STEPS = 20_000
DEEPEST = 60
MOST_LINES = 2_000
MOST_QUEUED = 200
LONGEST_TITLE = 200

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task:
    """A run that is still to come: a procedure, and its values as JSON."""

    run: str
    values: dict[str, Any] = field(default_factory=dict)


class Scene:
    def __init__(self, pack: Pack, id: UUID, answers: Iterable[Answer] = (), oracle: Oracle | None = None) -> None:
        self.pack = pack
        self.id = id
        self.answers = {answer.key: answer for answer in answers}
        self.oracle = oracle
        self.variables: dict[str, Any] = {}
        self.title = ""
        self.story: list[Line] = []
        self.question: Question | None = None
        self.fault = ""
        self.new_answers: list[Answer] = []
        self.told_before: set[int] = set()
        self.told_now: set[int] = set()
        self.next: list[Task] = []
        self.errands: list[Task] = []
        self.effort = Effort()
        self._audience: Audience = "player"
        self._subject = ""
        self._seen: Counter[str] = Counter()
        self._steps = 0
        self._depth = 0

    def play(self, procedure: Procedure, values: Mapping[str, Any]) -> None:
        """Afterwards the run has `ended`, waits for a `question`, or has met a `fault` in its rules.

        A fault is not raised, because the dice thrown on the way to it must still be logged.
        """
        try:
            with bounded() as self.effort:
                self.variables = {name: self.thaw(value) for name, value in values.items()}
                self.title = self.fill(procedure.title)[:LONGEST_TITLE]
                self.do(procedure.do)
        except Pending as pending:
            self.question = pending.question
        except RuleError as fault:
            self.fault = str(fault)
        except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
            # Verbs check what they are given. If one misses something, the player must still be able to go on.
            logger.exception("A verb failed in “%s”", self.title)
            self.fault = "A step was given something that it cannot use."

    @property
    def ended(self) -> bool:
        return not (self.question or self.fault)

    @property
    def sentence(self) -> str:
        heading = next((line.text for line in self.story if line.kind == "heading"), "")
        return ": ".join(filter(None, [self.title, heading]))

    def do(self, steps: Sequence[Step]) -> None:
        self._depth += 1
        self._steps += 1 + len(steps)
        if self._steps > MOST_STEPS or self._depth > DEEPEST:
            raise RuleError(f"This rule never ends: it passed {MOST_STEPS} steps or {DEEPEST} levels.")
        for step in steps:
            self.effort.spend(5)
            if self.holds(step.only_if):
                step.perform(self)
            if len(self.story) > MOST_LINES or len(self.next) + len(self.errands) > MOST_QUEUED:
                raise RuleError(f"A run tells at most {MOST_LINES} things, and queues at most {MOST_QUEUED} others.")
        self._depth -= 1

    # Values

    def name(self, name: str) -> Any:
        """What a name in an expression stands for. Games add their own."""
        if name in self.variables:
            return self.variables[name]
        if name == "rules":
            return self.pack.numbers
        raise RuleError(f"A rule uses “{name}”, which means nothing here.")

    def value(self, expression: Expression) -> Any:
        return expression.evaluate(self.name)

    def number(self, expression: Expression) -> int:
        return whole(self.value(expression), expression)

    def holds(self, condition: Expression | None) -> bool:
        return condition is None or bool(self.value(condition))

    def things(self, expression: Expression) -> list[Thing]:
        found = self.value(expression)
        found = found if isinstance(found, list) else [found] if found else []
        if not all(isinstance(thing, Thing) for thing in found):
            raise RuleError(f"“{expression}” is not something to pick from.")
        return list(found)

    def fill(self, sentence: Sentence | None) -> str:
        return sentence.fill(self.name) if sentence else ""

    @contextmanager
    def given(self, /, **values: Any) -> Iterator[None]:
        """Bind names for the length of a block."""
        outer = {name: self.variables[name] for name in values if name in self.variables}
        subject = self._subject
        self._subject = next((value.id for value in values.values() if isinstance(value, Thing)), subject)
        self.variables |= values
        yield
        self._subject = subject
        self.variables = {name: value for name, value in self.variables.items() if name not in values} | outer

    @contextmanager
    def chosen_by(self, audience: Audience | None) -> Iterator[None]:
        """The rolls in the block fall to whoever made the choice that leads to them. None if nobody was asked."""
        outer, self._audience = self._audience, audience or self._audience
        yield
        self._audience = outer

    def freeze(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            raise RuleError("Only numbers, texts, things and lists of them can be handed to a later run.")
        if isinstance(value, list):
            return [self.freeze(each) for each in value]
        return {"kind": value.kind, "id": value.id} if isinstance(value, Thing) else value

    def thaw(self, value: Any) -> Any:
        """The reverse of `freeze`. Games know how to find their things."""
        return value

    def new_id(self) -> str:
        """An id that is the same on every replay, so that later answers can refer to it."""
        return str(uuid5(self.id, self.key("new")))

    # Asking

    def key(self, about: object) -> str:
        """`about` must not hold a name that a player can change, or renaming would give a new roll."""
        base = f"{about}|{self._subject}"
        self._seen[base] += 1
        return f"{base}|{self._seen[base]}"

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.story.append(note(text, tone))

    def amount(self, expression: Expression, about: Sentence | str, hint: str = "") -> int:
        """The number that an expression comes to, rolling its dice if it has any."""
        return (self.roll(expression, about, hint).total or 0) if expression.terms else self.number(expression)

    def roll(self, dice: Expression, about: Sentence | str, hint: str = "", **more: Any) -> Line:
        prompt = about if isinstance(about, str) else self.fill(about)
        question = Roll(
            self.key(about), prompt, notation(dice, self.name), dice.sides, hint, audience=self._audience, **more
        )
        answer = self._throw(question)
        line = Line(
            "roll",
            prompt,
            expression=question.expression,
            sides=dice.sides,
            faces=answer.values,
            total=whole(dice.evaluate(self.name, answer.values), dice),
            source=answer.source,
            restricted=question.allowed is not None,
            table=question.table,
        )
        self._tell(line, question.key)
        return line

    def _throw(self, question: Roll) -> Answer:
        thrown = self.answers.get(question.key)
        if thrown is None:
            return self._ask(question)
        faces = thrown.values[: len(question.sides)]
        if missing := question.sides[len(faces) :]:
            # The roll grew after a correction: the dice on the table stay, and only the rest are thrown.
            more = replace(question, key=f"{question.key}+{len(faces)}", sides=missing, allowed=None)
            faces = faces + self._throw(replace(more, expression=f"{len(missing)} more")).values
        if question.fault(faces):
            return self._throw(replace(question, key=f"{question.key}+again"))
        return replace(thrown, values=faces)

    def pick(self, about: Sentence | str, options: list[Option], **more: Any) -> list[Option]:
        """Put a choice, unless there is only one way to answer it."""
        prompt = about if isinstance(about, str) else self.fill(about)
        question = Choice(self.key(about), prompt, options, **more)
        self.effort.spend(len(options))
        if not question.open:
            raise RuleError(f"“{prompt}” has no answer that is open.")
        if question.style == "several":
            if len(question.open) <= question.least:
                return question.open
        elif len(question.open) == 1 and not question.always_asked:
            return question.open * question.picks
        answer = self.answers.get(question.key)
        if answer is None or question.fault(answer.values):
            answer = self._ask(question)
        by_key = {option.key: option for option in options}
        picked = [by_key[key] for key in answer.values]
        labels = Counter(option.label for option in picked)
        text = ", ".join(label if count == 1 else f"{label} ×{count}" for label, count in labels.items())
        self._tell(Line("choice", text or "None", prompt), question.key)
        return picked

    def pick_at_random(self, about: Sentence | str, options: list[Option]) -> Option:
        """One die over the candidates. Three of them take a D3."""
        if len(options) == 1:
            return options[0]
        if len(options) > MOST_SIDES:
            raise RuleError(f"A die picks among at most {MOST_SIDES}.")
        hint = ", ".join(f"{place}: {option.label}" for place, option in enumerate(options, 1))
        if len(options) == 66:  # a D66 is two D6, and has only 36 results
            line = self.roll(Expression("D67"), about, hint, allowed=[(face,) for face in range(1, 67)])
            return options[line.faces[0] - 1]
        return options[self.amount(Expression(f"D{len(options)}"), about, hint) - 1]

    def _ask(self, question: Question) -> Answer:
        answer = self.oracle(question) if self.oracle else None
        if answer is None:
            raise Pending(question)
        self.answers[question.key] = answer
        self.new_answers.append(answer)
        return answer

    def _tell(self, line: Line, key: str) -> None:
        is_new = any(answer.key == key or answer.key.startswith(f"{key}+") for answer in self.new_answers)
        (self.told_now if is_new else self.told_before).add(len(self.story))
        self.story.append(line)

    def lines_to_log(self) -> list[Line]:
        """Answers are logged as they come. Outcomes wait for the end of the run, when they are applied."""
        if not self.ended:
            return [line for place, line in enumerate(self.story) if place in self.told_now]
        return [line for place, line in enumerate(self.story) if place not in self.told_before]
