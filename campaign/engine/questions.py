"""What a run can stop to ask, and the answers that it is replayed from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from secrets import randbelow
from typing import Any, Literal

from campaign.engine.story import Line, Source

Audience = Literal["player", "opponent"]
Style = Literal["cards", "list", "dice", "shop", "share", "number", "several"]


def fair_die(sides: int) -> int:
    return randbelow(sides) + 1


@dataclass(frozen=True)
class Roll:
    """Dice to throw. `allowed`, where some results are re-rolled, lists the throws that count.

    They are the `audience`'s to throw: the opponent's while the steps of the opponent's choice are taken.
    """

    key: str
    prompt: str
    expression: str
    sides: list[int]
    hint: str = ""
    allowed: list[tuple[int, ...]] | None = None
    table: str = ""
    audience: Audience = "player"

    def fault(self, faces: Sequence[Any]) -> str:
        if len(faces) != len(self.sides):
            return f"{self.prompt}: enter all {len(self.sides)} dice."
        for face, sides in zip(faces, self.sides, strict=True):
            if type(face) is not int or not 1 <= face <= sides:
                return f"{self.prompt}: that die shows 1 to {sides}."
        if self.allowed is not None and tuple(faces) not in self.allowed:
            return f"{self.prompt}: that result does not count here, so roll it again."
        return ""

    def throw(self, die: Callable[[int], int] = fair_die) -> list[int]:
        """Throw with `die`. In place of re-rolling, one more die picks among the throws that count."""
        faces = [die(sides) for sides in self.sides]
        if self.allowed is not None and tuple(faces) not in self.allowed:
            return list(self.allowed[die(len(self.allowed)) - 1])
        return faces


@dataclass(frozen=True)
class Option:
    """`closed` is why it cannot be taken.

    `minor` marks a way out, such as walking on. One of several may start `ticked`.
    """

    key: str
    label: str
    detail: str = ""
    risk: str = ""
    closed: str = ""
    group: str = ""
    aside: str = ""
    kind: str = ""
    faces: list[int] = field(default_factory=list)
    minor: bool = False
    ticked: bool = False


@dataclass(frozen=True)
class Choice:
    """A pick among options. `showing` has dice to draw.

    A share-out takes `picks` of them, and may repeat one. `several` takes from `least` to `picks`, each once.
    One that is `always_asked` waits for its answer even when only one option is open.
    """

    key: str
    prompt: str
    options: list[Option]
    hint: str = ""
    style: Style = "cards"
    picks: int = 1
    least: int = 0
    audience: Audience = "player"
    showing: Line | None = None
    always_asked: bool = False

    @property
    def open(self) -> list[Option]:
        return [option for option in self.options if not option.closed]

    @property
    def how_many(self) -> str:
        if self.least == self.picks:
            return f"exactly {self.picks}"
        return f"from {self.least} to {self.picks}" if self.least else f"up to {self.picks}"

    def fault(self, keys: Sequence[Any]) -> str:
        if self.style == "several":
            if not self.least <= len(keys) <= self.picks or len(set(map(str, keys))) < len(keys):
                return f"Tick {self.how_many}. You ticked {len(keys)}."
        elif len(keys) != self.picks:
            return f"Share out exactly {self.picks}, not {len(keys)}." if self.style == "share" else "Pick one answer."
        options = {option.key: option for option in self.options}
        for key in keys:
            if key not in options:
                return "That is not one of the choices."
            if options[key].closed:
                return options[key].closed
        return ""


Question = Roll | Choice


@dataclass(frozen=True)
class Answer:
    """Faces or option keys, kept with the question that they answered."""

    key: str
    prompt: str
    values: list[Any]
    source: Source | None = None


# Supplies an answer that is not on file yet, or None to stop the run there.
Oracle = Callable[[Question], Answer | None]


class Pending(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question
