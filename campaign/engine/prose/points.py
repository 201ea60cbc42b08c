"""An outline of what steps do, as the rules pages show it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Point:
    """A line of an outline. `link` is the section and id of what it refers to; `aside` is said more softly."""

    text: str
    under: list["Point"] = field(default_factory=list)
    kind: Literal["step", "option", "result", "told", "ruling"] = "step"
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
