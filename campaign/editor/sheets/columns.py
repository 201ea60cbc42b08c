"""The columns of a pasted table. Beyond the roll, name and text, each stands for an effect that some game has."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from campaign.engine.packs.layers import Layer
from campaign.engine.prose.expressions import capital
from campaign.games import all_games, game_of
from campaign.spreadsheets.grid import Layout

Row = dict[str, Any]
ALWAYS = {"roll": "Roll", "name": "Name", "text": "Text"}
_ROLL = r"((\d?d\d+|dice|die|roll|rolled|range|score|total)( |$))+(result)?"
_PATTERNS = {
    "roll": f"{_ROLL}|result",
    "from": "(roll )?(from|min|low)",
    "to": "(roll )?(to|max|high)",
    "name": "((encounter|event|result|row) )?name|title|result|encounter|event|entry|outcome|injury|location",
    "text": "(flavou?r )?text|description|desc|flavou?r|story|details?|effects?|rules?|notes?|outcome",
}


class Column(ABC):
    """`pattern` matches its usual headings. `examples` are its cells in the three rows of the blank sheet.

    With `takers`, the form asks whom the effect goes to, and `write` is given the key of the answer.
    """

    id: str
    pattern: str
    help: str
    examples = ("", "", "")
    takers: Mapping[str, str] = {}

    @abstractmethod
    def heading(self, rules: Layer) -> str:
        """Empty if these rules have no such thing."""

    @abstractmethod
    def steps(self, row: Row) -> list[Row]:
        """Those of the row that are plain enough for a cell to say."""

    @abstractmethod
    def read(self, row: Row, rules: Layer) -> str: ...

    @abstractmethod
    def write(self, row: Row, text: str, rules: Layer, taker: str) -> None:
        """What is unclear raises `ValueError`, with the fix."""


def columns_of(rules: Layer) -> dict[str, Column]:
    return {column.id: column for column in game_of(rules).table_columns if column.heading(rules)}


def headings_of(rules: Layer) -> dict[str, str]:
    return ALWAYS | {id: capital(column.heading(rules)) for id, column in columns_of(rules).items()}


def layout_of(rules: Layer) -> Layout:
    """It knows other games' headings too, so that a cell under one is refused and not passed over."""
    patterns = _PATTERNS | {each.id: each.pattern for game in all_games().values() for each in game.table_columns}
    for id, column in columns_of(rules).items():
        patterns[id] += "|" + r"\W*".join(re.findall(r"[^\W_]+", column.heading(rules).lower()))
    prefers = {"roll": _ROLL, "name": ".*name|title", "text": ".*text|description"}
    return Layout(patterns, keys=("roll", "from"), example=", ".join(headings_of(rules).values()), prefers=prefers)
