"""Tables, their rows, and the options of a choice."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Self

from pydantic import AfterValidator, Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.odds import ways
from campaign.engine.packs.labels import Label
from campaign.engine.packs.steps import Rule, Steps, Summary
from campaign.engine.prose.expressions import listed

MOST_ROWS = 300
_SPAN = re.compile(r"(\d{1,7})(?:\s*[-–]\s*(\d{1,7})|(\+))?")
_MULTIPLE = re.compile(r"(\d)(?: \1)+")


def _check_span(span: str) -> str:
    match = _SPAN.fullmatch(span)
    if not (match or _MULTIPLE.fullmatch(span)) or (match and match[2] and int(match[2]) < int(match[1])):
        raise ValueError(f"“{span}” is not a result such as 3, 1-4, 5+ or 2 2 2")
    return span


Span = Annotated[str, AfterValidator(_check_span)]


@lru_cache(maxsize=4096)
def bounds(span: str) -> tuple[int, float] | None:
    """Its lowest and highest result, or None for a multiple."""
    match = _SPAN.fullmatch(span)
    return (int(match[1]), math.inf if match[3] else int(match[2] or match[1])) if match else None


def covers(span: str, result: int | str) -> bool:
    ends = bounds(span)
    return ends[0] <= result <= ends[1] if ends and isinstance(result, int) else span == result


class Way(Rule):
    """One option of a choice. `stakes` and `risk` are shown before it is taken; `closed` says why it cannot be."""

    label: Annotated[Sentence, Label("Button")]
    stakes: Sentence | None = None
    risk: Annotated[Sentence | None, Label("Risk", "Shown beforehand, as a warning.")] = None
    only_if: Annotated[Fact | None, Label("Open only if")] = None
    closed: Annotated[Sentence, Label("Reason shown when closed")] = Sentence("Not open to this warband.")
    hide_if: Fact | None = None
    do: Steps = []

    usual = ["stakes", "do"]


class Row(Rule):
    """One result. If `only_if` does not hold, the result is re-rolled.

    `text` is told when it comes up, `stakes` sums it up beforehand, and `ruling` is our reading of the source.
    """

    roll: Annotated[Span, Label("Roll")]
    name: str = ""
    text: Annotated[Sentence | None, Label("What the player is told")] = None
    stakes: Sentence | None = None
    ruling: str = ""
    in_words: Summary = ""
    only_if: Annotated[Fact | None, Label("Rolled again unless")] = None
    do: Steps = []
    choose: Annotated[list[Way], Label("Then the player chooses", one="option")] = []

    usual = ["name", "text", "do", "choose"]


def row_at(rows: Sequence[Row], result: int | str) -> Row | None:
    return next((row for row in rows if covers(row.roll, result)), None)


class Table(Rule):
    """Rows to roll on with `dice`, or without dice, to look up."""

    name: str
    text: str = ""
    ruling: str = ""
    dice: Annotated[
        Expression | None, Label("Dice", "Such as D6, 2D6 or D66. Empty for a table that is only looked up.")
    ] = None
    rows: Annotated[list[Row], Field(max_length=MOST_ROWS), Label(one="row", apart=("roll", "name"))]

    usual = ["text", "dice"]

    @model_validator(mode="after")
    def _one_row_for_each_result(self) -> Self:
        if faults := [*self._gaps_and_overlaps()]:
            details = [
                InitErrorDetails(type=PydanticCustomError("rows", "{why}", {"why": why}), loc=path, input=None)
                for path, why in faults
            ]
            raise ValidationError.from_exception_data("Table", details)
        return self

    def _gaps_and_overlaps(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        if self.dice and not self.dice.terms:
            yield ("dice",), f"“{self.dice}” is not dice. Write them like D6, 2D6 or D66."
            return
        try:
            results = sorted(
                ways(self.dice) if self.dice else {ends[0] for row in self.rows if (ends := bounds(row.roll))}
            )
        except RuleError as fault:
            yield ("dice",), str(fault)
            return
        owners: dict[int | str, str] = {}
        for place, row in enumerate(self.rows):
            ends = bounds(row.roll)
            own: Sequence[int | str] = [row.roll]
            if ends:
                own = results[bisect_left(results, ends[0]) : bisect_right(results, ends[1])]
            if taken := [result for result in own if result in owners]:
                yield ("rows", place, "roll"), f"{taken[0]} is in rows {owners[taken[0]]} and {row.roll}"
            owners |= dict.fromkeys(own, row.roll)
        if gaps := [str(result) for result in results if result not in owners]:
            yield (), f"no row has {listed([*gaps[:8], f'{len(gaps) - 8} more'] if len(gaps) > 9 else gaps, 'or')}"
