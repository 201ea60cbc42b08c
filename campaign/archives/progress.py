"""Telling someone at a terminal how far a long job has got."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from campaign.archives.container import Row, Table


class Terminal(Protocol):
    def write(self, msg: str, *, ending: str) -> None: ...
    def flush(self) -> None: ...
    def isatty(self) -> bool: ...


class Progress:
    """A terminal gets one line that counts up. A log gets a line for each stage, and for each quarter of a long one."""

    LONG = 20_000

    def __init__(self, out: Terminal | None = None) -> None:
        self._out, self._live = out, bool(out and out.isatty())
        self._doing, self._total, self._done, self._shown = "", 0, 0, 0

    def stage(self, doing: str, rows: int = 0) -> None:
        self.close()
        self._doing, self._total, self._done, self._shown = doing, rows, 0, 0
        self._say(f"{doing}…")

    def counting(self, table: Table) -> Table:
        return replace(table, rows=self._counted(table))

    def close(self) -> None:
        if self._out and self._live and self._doing:
            self._out.write("", ending="\n")
        self._doing = ""

    def _counted(self, table: Table) -> Iterator[Row]:
        for row in table.rows:
            yield row
            self._done += 1
            percent = 100 * self._done // max(self._total, self._done)
            if percent > self._shown and (self._live or (self._total >= self.LONG and percent % 25 == 0)):
                self._shown = percent
                self._say(f"{self._doing}… {percent}% of {self._total:,} rows")

    def _say(self, text: str) -> None:
        if self._out:
            self._out.write(f"\r{text}" if self._live else text, ending="" if self._live else "\n")
            self._out.flush()
