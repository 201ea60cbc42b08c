"""The lines in which a run tells what happened. The ledger keeps them, and the pages show them."""

from dataclasses import dataclass, field
from typing import Any, Literal

Tone = Literal["plain", "good", "bad", "curse"]
Source = Literal["app", "table"]


@dataclass(frozen=True)
class Line:
    """One thing that happened.

    A `heading` names the `row` of a `table`, with `detail` as its flavour. A `roll` has the dice; a `choice` has
    the answer as `text` and the question as `detail`; a `note` is an outcome; `dice` shows dice after changes.
    """

    kind: Literal["heading", "roll", "choice", "note", "dice"]
    text: str = ""
    detail: str = ""
    tone: Tone = "plain"
    expression: str = ""
    sides: list[int] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    marked: list[int] = field(default_factory=list)
    total: int | None = None
    source: Source | None = None
    restricted: bool = False
    ruling: str = ""
    table: str = ""
    row: str = ""

    def plain(self) -> dict[str, Any]:
        """As JSON, without the fields that say nothing."""
        return {name: value for name, value in vars(self).items() if value or (name == "total" and value == 0)}


def note(text: str, tone: Tone = "plain") -> Line:
    return Line("note", text, tone=tone)
