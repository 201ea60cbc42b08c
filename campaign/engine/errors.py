from collections.abc import Sequence
from dataclasses import dataclass


class Refused(Exception):
    """What was asked cannot be done. The message tells the user why."""


class RuleError(Exception):
    """A rule in a pack could not be carried out."""


@dataclass(frozen=True)
class PackFault:
    """`path` leads to it through the pack as merged, by keys and by places in lists counted from 0."""

    message: str
    path: tuple[str | int, ...] = ()
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        source = f"{self.file}, line {self.line}" if self.line else self.file
        place = " › ".join(str(part + 1 if isinstance(part, int) else part) for part in self.path)
        return ": ".join(filter(None, [source, place, self.message]))


class PackError(Exception):
    """A pack does not load."""

    def __init__(self, faults: Sequence[PackFault | str]) -> None:
        self.faults = [PackFault(fault) if isinstance(fault, str) else fault for fault in faults]
        super().__init__("\n".join(map(str, self.faults)))
