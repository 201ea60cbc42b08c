"""The file that backups and campaign archives share: gzipped lines of JSON. docs/archives.md specifies it."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from io import BufferedWriter, RawIOBase
from typing import IO, Any, cast

from django.utils import timezone

from campaign.engine.errors import Refused
from campaign.hosting.migration_state import Migrations
from campaign.hosting.progress import Progress

VERSION = 1
BACKUP, ARCHIVE = "wyrdledger-backup", "wyrdledger-campaign"
SUFFIX = ".wyrd"
KILOBYTE, MEGABYTE = 1_000, 1_000_000
UPGRADE = "Upgrade Wyrdledger here, and try again."
_INSTEAD = {
    BACKUP: "That is a backup of a whole site, not of one campaign. A site admin loads it with `wyrdledger restore`.",
    ARCHIVE: "That is one campaign's archive, not a backup. Load it with `wyrdledger import-campaign`.",
}
_NOT_OURS = {
    BACKUP: "That is not a Wyrdledger backup.",
    ARCHIVE: f"That is not a campaign archive. One comes from a campaign's Settings, and its name ends in {SUFFIX}.",
}

Row = list[Any]


@dataclass(frozen=True)
class Limits:
    """In bytes, but for `rows`."""

    unpacked: int = 2**62
    line: int = 1000 * MEGABYTE
    rows: int = 2**62


UNLIMITED = Limits()


@dataclass(frozen=True)
class Header:
    """`migrations` are those that had shaped the rows, by app. `about` is the format's own affair."""

    format: str
    migrations: Migrations
    about: dict[str, Any] = field(default_factory=dict)
    release: str = field(default_factory=lambda: version("wyrdledger"))
    made: str = field(default_factory=lambda: timezone.now().isoformat(timespec="seconds"))


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    rows: Iterable[Row]


class TooLarge(Refused):
    """Past a limit on the size of a whole archive."""


def damaged(cause: str) -> Refused:
    return Refused(f"The file is damaged: {cause}.")


def write(out: IO[bytes], header: Header, tables: Iterable[Table], progress: Progress | None = None) -> None:
    checksum, encoder = hashlib.sha256(), json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    with gzip.GzipFile("", "wb", 4, out, mtime=0) as file, BufferedWriter(cast(RawIOBase, file), MEGABYTE) as packed:

        def put(value: Any) -> None:
            line = encoder.encode(value).encode() + b"\n"
            checksum.update(line)
            packed.write(line)

        put({"format": header.format, "version": VERSION} | vars(header))
        for table in tables:
            put({"table": table.name, "columns": table.columns})
            try:
                for row in progress.counting(table.rows) if progress else table.rows:
                    put(row)
            finally:
                if isinstance(table.rows, Generator):
                    table.rows.close()  # after a failed write, its cursor must go before the connection does
        put({"sha256": checksum.hexdigest()})


def _no_constant(name: str) -> None:
    raise ValueError(name)


_DECODER = json.JSONDecoder(parse_constant=_no_constant)


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


class Reader:
    """One pass over a file, from its start. Only when `tables` has ended is the file known to be whole."""

    def __init__(self, stream: IO[bytes], format: str, limits: Limits = UNLIMITED) -> None:
        self._stream = stream
        stream.seek(0)
        if stream.read(2) != b"\x1f\x8b":
            raise Refused(_NOT_OURS[format] if stream.tell() else "The file is empty.")
        stream.seek(0)
        self._packed, self._limits = gzip.GzipFile(mode="rb", fileobj=stream), limits
        self._checksum = hashlib.sha256()
        self._lines = self._size = self._rows = 0
        self._last = b""
        self._mark: Any = None
        self._progress: Progress | None = None
        self.header = self._header(format)

    def tables(self) -> Iterator[Table]:
        seen = set()
        self._mark = self._next()
        while isinstance(self._mark, dict) and "table" in self._mark:
            name, columns = self._mark["table"], self._mark.get("columns")
            if not (isinstance(name, str) and _are_names(columns) and isinstance(columns, list)) or name in seen:
                raise damaged(f"line {self._lines:,} does not begin a new table")
            seen.add(name)
            rows = self._rows_of(len(columns))
            yield Table(name, columns, rows)
            for _ in rows:  # any that the caller passed over
                pass
        if self._mark != {"sha256": self._checksum.hexdigest()}:
            raise damaged("it does not match its checksum, so it was altered after it was written")
        if self._unpacked(1):
            raise damaged("it goes on after its last line")

    def report_to(self, progress: Progress, doing: str) -> None:
        """Begin a stage that counts how much of the file has been read, as its rows cannot be known beforehand."""
        at = self._stream.tell()
        progress.stage(doing, self._stream.seek(0, 2) // KILOBYTE, "kB")
        self._stream.seek(at)
        self._progress = progress

    def _rows_of(self, width: int) -> Iterator[Row]:
        while isinstance(row := self._next(), list):
            self._rows += 1
            if self._rows > self._limits.rows:
                raise TooLarge(f"An archive has at most {self._limits.rows:,} rows.")
            if self._progress and not self._rows % 1000:
                self._progress.reach(self._stream.tell() // KILOBYTE)
            if len(row) != width:
                raise damaged(f"line {self._lines:,} has {len(row)} values for {width} columns")
            yield row
        self._mark = row

    def _header(self, format: str) -> Header:
        line = self._line()
        try:
            first = json.loads(line)
            found = first["format"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Refused(_NOT_OURS[format]) from None
        if found != format:
            raise Refused(_INSTEAD.get(str(found), _NOT_OURS[format]))
        number, migrations, about = first.get("version"), first.get("migrations"), first.get("about")
        release, made = (ascii(str(first.get(key))[:40])[1:-1] for key in ("release", "made"))
        if isinstance(number, int) and number > VERSION:
            raise Refused(f"That file is from a newer release of Wyrdledger ({release}), in a newer format. {UPGRADE}")
        listed = isinstance(migrations, dict) and all(map(_are_names, migrations.values()))
        if number != VERSION or not listed or not isinstance(about, dict):
            raise damaged("its first line is incomplete")
        return Header(format, migrations, about, release, made)

    def _next(self) -> Any:
        line = self._line()
        try:
            return _DECODER.decode(line.decode())
        except (ValueError, RecursionError):
            raise damaged(f"line {self._lines:,} is not JSON" if line.endswith(b"\n") else "it is cut short") from None

    def _line(self) -> bytes:
        self._checksum.update(self._last)  # a line behind, as the last one does not cover itself
        self._last = self._unpacked(self._limits.line + 1)
        self._lines += 1
        self._size += len(self._last)
        if len(self._last) > self._limits.line:
            raise Refused(f"A row of an archive has at most {self._limits.line // MEGABYTE} MB.")
        if self._size > self._limits.unpacked:
            raise TooLarge(f"An archive unpacks to at most {self._limits.unpacked // MEGABYTE} MB.")
        return self._last

    def _unpacked(self, most: int) -> bytes:
        try:
            return self._packed.readline(most)
        except EOFError:
            raise damaged("it is cut short, as by a copy or a download that did not finish") from None
        except (gzip.BadGzipFile, zlib.error):
            raise damaged("it does not unpack") from None
