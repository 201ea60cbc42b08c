"""From pasted text to rows of named cells: finding the separator, the headings, and the rows that are not data."""

import csv
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice

from campaign.engine.errors import Refused
from campaign.spreadsheets.workbooks import MOST_ROWS, TOO_MANY_ROWS

LONGEST_CELL = 4000
HEADINGS_WITHIN = 30


@dataclass(frozen=True)
class Layout:
    """`columns` has a pattern for the headings of each, in lower case. A sheet needs one of the `keys` and another.

    Of several headings that fit a column, the one that `prefers` matches takes it, and the others may fit later ones.
    """

    columns: Mapping[str, str]
    keys: tuple[str, ...]
    example: str
    prefers: Mapping[str, str] = field(default_factory=dict)
    longest_cell: int = LONGEST_CELL

    def places(self, cells: list[str]) -> dict[str, list[int]]:
        words = {place: _words(cell) for place, cell in enumerate(cells) if 0 < len(cell) <= 60}
        found = {}
        for column, pattern in self.columns.items():
            fitting = [place for place, each in words.items() if re.fullmatch(pattern, each)]
            preferred = [place for place in fitting if re.fullmatch(self.prefers.get(column, ".*"), words[place])]
            if fitting:
                found[column] = preferred or fitting
                words = {place: each for place, each in words.items() if place not in found[column]}
        return found if len(found) > 1 and any(key in found for key in self.keys) else {}


@dataclass(frozen=True)
class Record:
    """`number` is the row's as a spreadsheet shows it. `cells` are in the layout's order, less the blank ones."""

    number: int
    cells: dict[str, str]
    fault: str = ""


@dataclass(frozen=True)
class Grid:
    """`rows` has every cell on one line, with the headings at `start`, and `written` has them with their line breaks.

    `columns` are the known ones, by place.
    """

    headings: dict[str, str]
    records: list[Record]
    notes: list[str]
    rows: list[list[str]]
    start: int
    columns: dict[int, str]
    written: list[list[str]]


def _words(heading: str) -> str:
    """A heading without its case, its punctuation or a unit in brackets."""
    bare = re.sub(r"(?<=.)[(\[].*[)\]]", "", heading)
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold()))


def tidy(cell: str, *, lines: bool = False) -> str:
    """Without stray spaces, or the marks that make a spreadsheet keep a cell as text. It may keep its `lines`."""
    text = re.sub("[\x00-\x08\x0e-\x1b\u200b\ufeff]", "", unicodedata.normalize("NFC", cell))
    text = "\n".join(line.rstrip() for line in text.splitlines()).strip() if lines else " ".join(text.split())
    return re.sub(r"""^="(.*)"$|^'(?=[-+=@]|[\d\s+–-]+$)""", r"\1", text)


def _reader(text: str, separator: str, *, top: int | None = None, quoted: bool = True) -> list[list[str]]:
    """A look at just the `top` rows forgives stray quotation marks."""
    rows: list[list[str]] = []
    reader = csv.reader(
        StringIO(text, newline=None),
        delimiter=separator,
        skipinitialspace=True,
        strict=top is None,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    try:
        for row in islice(reader, top):
            if len(rows) >= MOST_ROWS and any(row):
                raise Refused(TOO_MANY_ROWS)
            rows.append(row if any(row) else [])
    except csv.Error:
        if separator == "\t" and quoted:  # copied cells keep their own quotation marks as they are
            return _reader(text, separator, top=top, quoted=False)
        raise Refused(
            f"Row {len(rows) + 1} has a quotation mark that is not closed at the end of its cell, or a huge cell. "
            "Take the mark out, or paste the cells from a spreadsheet."
        ) from None
    return rows


def _headings(text: str, layout: Layout) -> tuple[str, int] | None:
    """The separator that gives the most known headings, and the place of their row."""
    best, most = None, 0
    for separator in "\t;,|":
        for place, cells in enumerate(_reader(text[:50_000], separator, top=HEADINGS_WITHIN)):
            if count := len(layout.places([tidy(cell) for cell in cells])):
                best, most = ((separator, place), count) if count > most else (best, most)
                break
    return best


def has_headings(text: str, layout: Layout) -> bool:
    return _headings(text, layout) is not None


def read_grid(text: str, layout: Layout) -> Grid:
    if not (found := _headings(text, layout)):
        raise Refused(f"No row of headings was found. Put one above the others, such as: {layout.example}")
    separator, start = found
    written = _reader(text, separator)
    rows = [[tidy(cell) for cell in row] for row in written]
    headings = rows[start] if start < len(rows) else []
    places = layout.places(headings)
    for same in places.values():
        if len(same) > 1:
            twice = " and ".join(f"“{headings[place]}”" for place in same)
            raise Refused(f"The columns {twice} mean the same thing. Rename or remove one of them.")
    columns = {place: column for column, [place] in places.items()}
    notes = [f"The column “{each}” was left out." for at, each in enumerate(headings) if each and at not in columns]
    records = [
        _record(number, cells, headings, columns, layout.longest_cell)
        for number, cells in enumerate(rows[start + 1 :], start + 2)
        if cells != headings and not all(re.fullmatch(r"[-:=_]*", cell) for cell in cells)
    ]
    if records and re.fullmatch(r"(?i)(grand )?totals?:?", next(iter(records[-1].cells.values()), "")):
        notes.append(f"Row {records.pop().number} is a total, and was left out.")
    if not records:
        raise Refused("There are no rows under the headings.")
    known = {column: headings[place] for place, column in columns.items()}
    return Grid(known, records, notes, rows, start, columns, written)


def _record(number: int, cells: list[str], headings: list[str], columns: dict[int, str], longest: int) -> Record:
    filled = {place: cell for place, cell in enumerate(cells) if cell not in ("", "-", "–", "—")}
    fault, last = "", max(place for place, heading in enumerate(headings) if heading)
    if stray := [cell for place, cell in filled.items() if place > last]:
        fault = (
            f"“{stray[0][:60]}” is in a column with no heading. Give the column a heading, or if a comma has split "
            "a cell, put that cell in quotation marks."
        )
    if any(len(cell) > longest for cell in cells):
        filled, fault = {}, f"A cell has at most {longest:,} characters."
    return Record(number, {column: filled[place] for place, column in columns.items() if place in filled}, fault)
