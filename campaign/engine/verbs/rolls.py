"""Verbs that roll dice and look things up."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.odds import throws
from campaign.engine.packs.labels import COMMON, FLOW, Label, MenuItem
from campaign.engine.packs.references import TableId
from campaign.engine.packs.steps import Step, Steps
from campaign.engine.packs.tables import MOST_ROWS, Row, Span, Table, bounds, covers, row_at
from campaign.engine.prose.expressions import listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from campaign.engine.scene import Scene
from campaign.engine.story import Line, note
from campaign.engine.verbs.choices import Choose


def take_row(row: Row, scene: Scene, table: str = "") -> None:
    if row.name:
        text, roll = scene.fill(row.text), row.roll if table else ""
        scene.story.append(Line("heading", row.name, text, ruling=row.ruling, table=table, row=roll))
    elif row.text:
        scene.say(scene.fill(row.text))
    scene.do(row.do)
    if row.choose:
        Choose(choose=row.choose).perform(scene)


def _described(row: Row, words: Words) -> Point:
    told = [Point(words.sentence(row.text), kind="told")] if row.text else []
    ruling = [Point(row.ruling, kind="ruling")] if row.ruling else []
    text = " ".join(filter(None, [f"On {row.roll.replace('-', '–')}:", row.name]))
    under = [*(each for each in told if not (words.plain and "[" in each.text)), *outcome_of(row, words), *ruling]
    return Point(text, under or [Point("Nothing happens.")], "result")


def outcome_of(row: Row, words: Words) -> list[Point]:
    unless = [Point(f"Re-roll this if {words.condition(row.only_if, False)}.")] if row.only_if else []
    steps = words.steps([*row.do, *([Choose(choose=row.choose)] if row.choose else [])])
    return words.summed_up(row.in_words, unless + steps)


class RollDice(Step, verb="roll"):
    """Roll dice, name the total with `as`, and take the row of `results` that it falls in, if any."""

    roll: Annotated[Expression, Label("Dice")]
    for_: Sentence
    hint: Annotated[Sentence | None, Label("Hint before rolling")] = None
    as_: str = "rolled"
    results: Annotated[list[Row], Field(max_length=MOST_ROWS), Label(one="result", usual=("text", "do"))] = []

    amounts = ("roll",)
    usual = ["results"]
    names_last = True
    menu = [MenuItem("Roll dice", COMMON, {"roll": "D6", "results": [{"roll": "1-3"}, {"roll": "4-6"}]})]

    def perform(self, scene: Scene) -> None:
        total = scene.variables[self.as_] = scene.amount(self.roll, self.for_, scene.fill(self.hint))
        if row := row_at(self.results, total):
            take_row(row, scene)

    def describe(self, words: Words) -> Point:
        named = "" if self.as_ == "rolled" else f", as {words.name(self.as_)}"
        rows = [_described(row, words) for row in self.results]
        aside = " ".join(filter(None, [f"{words.sentence(self.for_).rstrip('.')}.", words.sentence(self.hint)]))
        return Point(f"Roll {words.value(self.roll)}{named}{':' if rows else '.'}", rows, aside=aside)

    def gives(self) -> dict[str, Expression | None]:
        return {self.as_: None}


class RollUnder(Step, verb="test"):
    """Roll at or under a value, then take the steps under `passed` or `failed`. On one D6, a 6 always fails."""

    test: Annotated[Fact, Label("Number to roll at or under")]
    for_: Sentence
    dice: Expression = Expression("D6")
    passed: Annotated[Steps, Label("If passed")] = []
    failed: Annotated[Steps, Label("If failed")] = []

    amounts = ("test", "dice")
    usual = ["passed", "failed"]
    names_last = True
    menu = [MenuItem("Take a test", FLOW)]

    def perform(self, scene: Scene) -> None:
        target = scene.number(self.test)
        target = min(target, 5) if self.dice.sides == [6] else target
        rolled = scene.variables["rolled"] = scene.amount(self.dice, self.for_, f"Passes on {target} or less.")
        scene.do(self.passed if rolled <= target else self.failed)

    @classmethod
    def names(cls, written: Mapping[str, Any]) -> set[str]:
        return {"rolled"}

    def describe(self, words: Words) -> Point:
        text = f"Roll {words.value(self.dice)}, needing {words.value(self.test)} or less"
        text += " (a 6 always fails):" if self.dice.sides == [6] else ":"
        outcomes = words.branch("Passed", self.passed) + words.branch("Failed", self.failed)
        return Point(text, outcomes, aside=f"{words.sentence(self.for_)}.")


class LookUp(Step, verb="look_up"):
    """Take the row of a table that a value falls in, if any. Its name is then known as `entry`.

    With `instead`, it takes the place of the result that has just come up, in the log and the summary too.
    """

    look_up: Annotated[TableId, Label("Table")]
    at: Annotated[Fact, Label("Value to look up")]
    instead: bool = False

    menu = [MenuItem("Look a value up in a table", FLOW)]

    def perform(self, scene: Scene) -> None:
        if row := row_at(scene.pack.tables[self.look_up].rows, scene.value(self.at)):
            scene.variables["entry"] = row.name
            if self.instead:
                _set_aside(scene.story, row)
            take_row(row, scene, self.look_up)

    def describe(self, words: Words) -> Point:
        rows = words.pack.tables[self.look_up].rows
        if self.instead and self.at.constant is not None and (row := row_at(rows, self.at.constant)):
            return Point(f"It counts as {row.name or row.roll}.", link=("tables", self.look_up))
        text = f"Look up {words.value(self.at)} in “{words.pack.tables[self.look_up].name}”{' instead' * self.instead}."
        return Point(text, link=("tables", self.look_up))


def _set_aside(story: list[Line], counted: Row) -> None:
    """The last heading becomes a note where it stands, as the scene knows its lines by their places."""
    if headings := [place for place, line in enumerate(story) if line.kind == "heading"]:
        story[headings[-1]] = note(f"Here {story[headings[-1]].text} counts as {counted.name or counted.roll}.")


class PickRow(Step, verb="pick_row"):
    """Have the player pick a row of a table, from those whose roll or name is `among` a list if one is given.

    `otherwise` follows if there is none, or on `or`.
    """

    pick_row: TableId
    among: Fact | None = None
    ask: Sentence = Sentence("Which one?")
    or_: Sentence | None = None
    otherwise: Steps = []

    menu = [MenuItem("Have a result of a table picked", FLOW)]

    def perform(self, scene: Scene) -> None:
        rows = {row.roll: row for row in scene.pack.tables[self.pick_row].rows}
        if self.among:
            among = scene.value(self.among)
            wanted = {str(each).casefold() for each in (among if isinstance(among, list) else [among])} - {""}
            rows = {roll: row for roll, row in rows.items() if wanted & {roll, row.name.casefold()}}
        options = [
            Option(roll, row.name or roll, scene.fill(row.stakes), faces=[] if bounds(roll) else _faces(roll))
            for roll, row in rows.items()
        ]
        way_out = [Option("", scene.fill(self.or_), minor=True)] if self.or_ else []
        if row := rows.get(scene.pick(self.ask, options + way_out)[0].key if rows else ""):
            scene.variables["entry"] = row.name
            return take_row(row, scene, self.pick_row)
        return scene.do(self.otherwise)

    def describe(self, words: Words) -> list[Point]:
        among = f", from {words.value(self.among)}" if self.among else ""
        text = f"Pick a result of “{words.pack.tables[self.pick_row].name}”{among}."
        return [Point(text, link=("tables", self.pick_row)), *words.branch("If there is none", self.otherwise)]


def _faces(multiple: str) -> list[int]:
    return [int(face) for face in multiple.split()]


class RollOnTable(Step, verb="table"):
    """Roll on a table. Results outside `within`, or in `ignoring`, are re-rolled; if all are, `otherwise` follows.

    The steps under `first` know the result as `rolled` and `entry`. If they set `averted`, it is not taken.
    """

    table: TableId
    for_: Sentence | None = None
    within: Annotated[Span | None, Label("Only results within")] = None
    ignoring: Annotated[list[Span], Label("Results to roll again")] = []
    lower_of_two_if: Fact | None = None
    choice_of_two_if: Fact | None = None
    may_reroll_if: Fact | None = None
    first: Annotated[Steps, Label("Before the result is taken")] = []
    otherwise: Annotated[Steps, Label("If no result is left")] = []

    menu = [MenuItem("Roll on a table", FLOW)]

    def perform(self, scene: Scene) -> None:
        table = scene.pack.tables[self.table]
        if table.dice is None:
            raise RuleError(f"The table “{table.name}” has no dice to roll.")
        allowed = self._allowed(scene, table, table.dice)
        if allowed == []:
            return scene.do(self.otherwise)

        def throw(hint: str = "") -> tuple[Line, Row]:
            assert table.dice
            line = scene.roll(table.dice, self.for_ or table.name, hint, allowed=allowed, table=self.table)
            row = row_at(table.rows, line.total or 0)
            assert row, "a table with a gap does not load"
            return line, row

        if self.lower_of_two_if and scene.holds(self.lower_of_two_if):
            both = [throw("Two rolls, and the lower counts.") for _ in range(2)]
            line, row = min(both, key=lambda thrown: thrown[0].total or 0)
            scene.say(f"The lower roll counts: {line.total}.", "curse")
        elif self.choice_of_two_if and scene.holds(self.choice_of_two_if):
            both = [throw("Two rolls, and you choose which counts.") for _ in range(2)]
            by_row = {row.roll: _option(scene, line, row) for line, row in both}
            [picked] = scene.pick("Which result stands?", list(by_row.values()))
            line, row = next(thrown for thrown in both if thrown[1].roll == picked.key)
        else:
            line, row = throw()
        with scene.given(rolled=line.total):
            may_reroll = self.may_reroll_if and scene.holds(self.may_reroll_if)
        if may_reroll:
            again = Option("again", "Roll again", risk="The second result stands.")
            if scene.pick("Keep this result?", [_option(scene, line, row), again]) == [again]:
                line, row = throw()
        return None if self._averted(scene, line, row) else take_row(row, scene, self.table)

    def _averted(self, scene: Scene, line: Line, row: Row) -> bool:
        if not self.first:
            return False
        with scene.given(rolled=line.total, entry=row.name, averted=False):
            scene.do(self.first)
            return bool(scene.variables["averted"])

    def gives(self) -> dict[str, Expression | None]:
        return {"averted": None} if self.first else {}

    def _allowed(self, scene: Scene, table: Table, dice: Expression) -> list[tuple[int, ...]] | None:
        """The throws that count, or None if all do."""
        ignored = [*self.ignoring, *(row.roll for row in table.rows if not scene.holds(row.only_if))]
        if not ignored and not self.within:
            return None
        scene.effort.spend(len(throws(dice)) * (1 + len(ignored)) // 8)
        return [
            faces
            for faces, total in throws(dice)
            if covers(self.within or "0+", total) and not any(covers(span, total) for span in ignored)
        ]

    @classmethod
    def names(cls, written: Mapping[str, Any]) -> set[str]:
        return {"rolled"}

    def describe(self, words: Words) -> Point:
        text = f"Roll on “{words.pack.tables[self.table].name}”"
        text += f", re-rolling anything outside {self.within}" if self.within else ""
        text += f", re-rolling {listed(self.ignoring)}" if self.ignoring else ""
        twists = [
            (self.lower_of_two_if, "Roll twice, and the lower counts."),
            (self.choice_of_two_if, "Roll twice, and choose."),
            (self.may_reroll_if, "You may roll again."),
        ]
        under = [Point(f"If {words.condition(test)}: {twist}") for test, twist in twists if test]
        under += words.branch("Before the result is taken", self.first)
        return Point(
            f"{text}.", under + words.branch("If no result can apply", self.otherwise), link=("tables", self.table)
        )


def _option(scene: Scene, line: Line, row: Row) -> Option:
    return Option(row.roll, row.name or str(line.total), scene.fill(row.stakes or row.text), faces=line.faces)
