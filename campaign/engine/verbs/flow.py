"""Verbs that decide which steps are taken."""

import builtins
from collections.abc import Mapping
from typing import Annotated, Any

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.packs.labels import COMMON, FLOW, Label, MenuItem
from campaign.engine.packs.references import ProcedureId
from campaign.engine.packs.steps import Step, Steps
from campaign.engine.prose.expressions import capital
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.scene import Scene, Task
from campaign.engine.story import Tone


class Say(Step, verb="say"):
    """Tell the player something."""

    say: Annotated[Sentence, Label("Words")]
    tone: Tone = "plain"

    menu = [MenuItem("Tell the player something", COMMON)]

    def perform(self, scene: Scene) -> None:
        scene.say(scene.fill(self.say), self.tone)

    def describe(self, words: Words) -> Point:
        return Point(words.sentence(self.say), kind="told")


class Set(Step, verb="set"):
    """Give names to values, for the rest of the run."""

    set: Annotated[dict[str, Fact], Label("Names and values")]

    names_last = True
    menu = [MenuItem("Give a value a name", FLOW)]

    def perform(self, scene: Scene) -> None:
        scene.variables |= {name: scene.value(value) for name, value in self.set.items()}

    def describe(self, words: Words) -> Point:
        return Point(f"Note that {words.notes(self.set)}.", kind="working")

    def gives(self) -> dict[str, Expression | None]:
        return dict(self.set)

    @classmethod
    def names(cls, written: Mapping[str, Any]) -> builtins.set[str]:
        return set(written.get("set") or ())


class If(Step, verb="if"):
    """Take the steps under `then` if a condition holds, and those under `else` if not."""

    if_: Fact
    then: Steps = []
    else_: Annotated[Steps, Label("If not")] = []

    usual = ["then", "else"]
    menu = [MenuItem("Check a condition", FLOW)]

    def perform(self, scene: Scene) -> None:
        scene.do(self.then if scene.holds(self.if_) else self.else_)

    def describe(self, words: Words) -> list[Point]:
        if not (then := words.steps(self.then)):
            return words.branch(f"If {words.condition(self.if_, False)}", self.else_)
        return words.headed(f"If {words.condition(self.if_)}", then) + words.branch("Otherwise", self.else_)


class Repeat(Step, verb="repeat"):
    """Take steps a number of times, stopping early once `while` no longer holds. `turn` counts from 1."""

    repeat: Annotated[Expression, Label("How many times")]
    for_: Sentence = Sentence("How many times")
    while_: Fact | None = None
    do: Steps

    amounts = ("repeat",)
    menu = [MenuItem("Repeat", FLOW)]

    def perform(self, scene: Scene) -> None:
        for turn in range(1, scene.amount(self.repeat, self.for_) + 1):
            with scene.given(turn=turn):
                going = scene.holds(self.while_)
                if going:
                    scene.do(self.do)
            if not going:
                return

    def describe(self, words: Words) -> list[Point]:
        if self.repeat.constant == 1 and not self.while_:
            return words.steps(self.do)
        times = words.so_many(words.value(self.repeat), "times").replace("times equal to", "as many times as")
        if self.repeat.text == "times":  # as an objective was tapped
            times = "for each"
        heading = f"While {words.condition(self.while_)} (up to {times})" if self.while_ else capital(times)
        return words.branch(heading, self.do)


class Each(Step, verb="each"):
    """Take steps for everything in a list that meets `where`."""

    each: Annotated[Fact, Label("Of")]
    as_: str = "warrior"
    where: Fact | None = None
    do: Steps

    subjects = ("each",)
    menu = [MenuItem("Do something for each", FLOW)]

    def perform(self, scene: Scene) -> None:
        for thing in scene.things(self.each):
            with scene.given(**{self.as_: thing}):
                if scene.holds(self.where):
                    scene.do(self.do)

    def describe(self, words: Words) -> list[Point]:
        return words.branch(f"For each of {words.value(self.each)}{words.where(self.where)}", self.do)

    def gives(self) -> dict[str, Expression | None]:
        return {self.as_: self.each}


class _Call(Step):
    with_: dict[str, Fact] = {}

    def values(self, scene: Scene) -> dict[str, Any]:
        return {name: scene.value(value) for name, value in self.with_.items()}

    def task(self, scene: Scene, procedure: str) -> Task:
        return Task(procedure, {name: scene.freeze(value) for name, value in self.values(scene).items()})

    def gives(self) -> dict[str, Expression | None]:
        return dict(self.with_)


class Run(_Call, verb="run"):
    """Take a procedure's steps here and now."""

    run: Annotated[ProcedureId, Label("Procedure")]

    menu = [MenuItem("Follow a procedure", FLOW)]

    def perform(self, scene: Scene) -> None:
        if self.run not in scene.pack.procedures:  # a stored effect can outlive it
            raise RuleError(f"These rules have no procedure “{self.run}”.")
        with scene.given(**self.values(scene)):
            scene.do(scene.pack.procedures[self.run].do)

    def describe(self, words: Words) -> list[Point]:
        return words.call(self.run, self.with_)


class Next(_Call, verb="next"):
    """Queue a procedure as a run of its own, with its own log entry, for when this run has ended."""

    next: Annotated[ProcedureId, Label("Procedure")]

    menu = [MenuItem("Follow a procedure afterwards", FLOW)]

    def perform(self, scene: Scene) -> None:
        scene.next.append(self.task(scene, self.next))

    def describe(self, words: Words) -> list[Point]:
        return words.call(self.next, self.with_, "Afterwards, follow")


class Errand(_Call, verb="errand"):
    """Start a procedure apart from this sequence, which goes on without waiting for it."""

    errand: Annotated[ProcedureId, Label("Procedure")]

    menu = [MenuItem("Start a procedure on the side", FLOW)]

    def perform(self, scene: Scene) -> None:
        scene.errands.append(self.task(scene, self.errand))

    def describe(self, words: Words) -> list[Point]:
        return words.call(self.errand, self.with_, "Without holding anything up, follow")
