"""An outline of what steps do, as the rules pages show it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

LONGEST_LINE = 32
# What generation falls back on where it has no good words.
_FALLBACKS = (
    r"\[|“[a-z(]|The item\b|'s “|” (applies|does not apply)",  # a blank, or something with no name
    r"\([^)]*\(|'s [\w ]+'s |\b1 if\b|, otherwise |failing that|\bwhether\b",  # a sum within a sum
    r"\bis (not )?0\b|\bholds[:,]",  # a number as a condition
    r"\(where |where (that|those) |of each of|\bfor (one|none|all) of .*, (that|the) |among (the|that) \w+'s",  # a list
)
_AWKWARD = re.compile("|".join(_FALLBACKS))


@dataclass(frozen=True)
class Point:
    """A line of an outline. `link` is the section and id of what it refers to; `aside` is said more softly.

    `working` is bookkeeping that later steps depend on, and `routine` is what goes without saying.
    """

    text: str
    under: list["Point"] = field(default_factory=list)
    kind: Literal["step", "option", "result", "told", "ruling", "written", "working", "routine"] = "step"
    aside: str = ""
    link: tuple[str, str] | None = None

    def __str__(self) -> str:
        return as_text([self])


def as_text(points: Iterable[Point], depth: int = 0) -> str:
    lines = []
    for point in points:
        lines.append("  " * depth + " ".join(filter(None, [point.text, point.aside])))
        if point.under:
            lines.append(as_text(point.under, depth + 1))
    return "\n".join(lines)


def every(points: Iterable[Point]) -> Iterator[Point]:
    for point in points:
        yield point
        yield from every(point.under)


def reads_well(points: Iterable[Point]) -> bool:
    """Whether generated lines will do for a player. What an author wrote is not judged."""
    generated = (point for point in every(points) if point.kind not in ("told", "ruling", "written"))
    return not any(
        point.kind == "working" or _AWKWARD.search(point.text) or len(point.text.split()) > LONGEST_LINE
        for point in generated
    )
