"""Telling someone at a terminal how far a long job has got."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

Counted = TypeVar("Counted")


class Terminal(Protocol):
    def write(self, msg: str, *, style_func: type[str], ending: str) -> None: ...
    def flush(self) -> None: ...
    def isatty(self) -> bool: ...


class Progress:
    """A terminal gets one line that counts up. A log gets a line for each stage, and for each tenth of a long one.

    `out` is a command's `stderr`, so that what the command prints can be piped. Without it, nothing is said.
    """

    LONG = 20_000

    def __init__(self, out: Terminal | None = None) -> None:
        self._out, self._live = out, bool(out and out.isatty())
        self._doing, self._unit, self._total, self._done, self._shown = "", "", 0, 0, 0

    def stage(self, doing: str, total: int = 0, unit: str = "rows") -> None:
        self.close()
        self._doing, self._unit, self._total, self._done, self._shown = doing, unit, total, 0, 0
        self._say(f"{doing}…")

    def advance(self, count: int = 1) -> None:
        self.reach(self._done + count)

    def reach(self, done: int) -> None:
        self._done = done
        if not (self._doing and self._total and (self._live or self._total >= self.LONG)):
            return
        percent = 100 * self._done // max(self._total, self._done)
        percent -= 0 if self._live else percent % 10
        if percent > self._shown:
            self._shown = percent
            self._say(f"{self._doing}… {percent}% of {self._total:,} {self._unit}")

    def counting(self, things: Iterable[Counted]) -> Iterator[Counted]:
        for thing in things:
            yield thing
            self.advance()

    def close(self) -> None:
        if self._out and self._live and self._doing:
            self._out.write("", style_func=str, ending="\n")
        self._doing = ""

    def _say(self, text: str) -> None:
        if self._out:
            # Without a style of its own, Django would colour it as an error.
            self._out.write(f"\r{text}" if self._live else text, style_func=str, ending="" if self._live else "\n")
            self._out.flush()
