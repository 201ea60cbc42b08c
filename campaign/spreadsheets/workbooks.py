"""Spreadsheet files. An upload becomes text, as if it had been pasted, so that it can be corrected on the page."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from io import BytesIO, StringIO
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import (
    Workbook,
    load_workbook,  # it parses with defusedxml, which refuses entities
)
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from campaign.engine.decoding import decoded
from campaign.engine.errors import Refused
from campaign.engine.expressions.values import UNSTORABLE

LARGEST_FILE = 1_000_000
LARGEST_UNPACKED = 4_000_000
MOST_TAGS = 100_000
MOST_SHEETS = 20
MOST_ROWS = 2000
MOST_COLUMNS = 50
TOO_MANY_ROWS = f"A sheet has at most {MOST_ROWS:,} rows. Copy just the table, and paste it here."
NOT_A_SHEET = "That file is not a spreadsheet that can be read here. Save it as .xlsx or CSV UTF-8, or paste its cells."
# A spreadsheet takes “-D6” for a formula about the cell D6.
_DICE_AS_FORMULA = re.compile(r"=[-+\d\s*]*D(3|6|66)[-+\d\s*]*")
# Each only where what follows states its own address, and so cannot slide into the gap.
_EMPTY_CELL = re.compile(rb"<c [^<>]{0,200}/>(?=\s{0,20}(?:<c r=|</row>))")
_EMPTY_ROW = re.compile(rb"<row [^<>]{0,400}(?:/>|>\s{0,20}</row>)(?=\s{0,20}(?:<row r=|</sheetData>))")


def sheets_in(content: bytes) -> dict[str, str]:
    """Each sheet that is in view and not empty, by its name."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = dict(_sheets(_without_empty_cells(content)))
    except Refused:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise Refused(NOT_A_SHEET) from None
    if not (filled := {name: text for name, text in sheets.items() if text.strip()}):
        raise Refused("That workbook is empty.")
    return filled


def _without_empty_cells(content: bytes) -> BytesIO:
    """Cells and rows that only carry formatting can run to the sheet's edge, and openpyxl builds every one."""
    out, tags = BytesIO(), 0
    with ZipFile(BytesIO(content)) as packed, ZipFile(out, "w") as lean:
        if sum(part.file_size for part in packed.infolist()) > LARGEST_UNPACKED:
            raise Refused(f"That workbook unpacks to over {LARGEST_UNPACKED:,} bytes. Paste just the table here.")
        for part in packed.infolist():
            # The other methods unpack all that they are given, whatever size the file claims.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Refused(NOT_A_SHEET)
            with packed.open(part) as stream:
                kept = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", stream.read(part.file_size)))
            if (tags := tags + kept.count(b"<") - kept.count(b"</")) > MOST_TAGS:
                raise Refused("That workbook has too many cells. Copy just the table, and paste it here.")
            lean.writestr(part.filename, kept)
    return out


def _sheets(file: BytesIO) -> Iterator[tuple[str, str]]:
    typed, worked_out = load_workbook(file, read_only=True, keep_links=False), None
    if len(typed.worksheets) > MOST_SHEETS:
        raise Refused(f"A workbook has at most {MOST_SHEETS} sheets. Paste just the table here.")
    for sheet in (each for each in typed.worksheets if each.sheet_state == "visible"):
        formulas = values = _rows(sheet)
        if any(cell.data_type == "f" for row in formulas for cell in row):
            worked_out = worked_out or load_workbook(file, read_only=True, data_only=True, keep_links=False)
            values = _rows(worked_out[sheet.title])
        yield sheet.title, _tabbed(values, formulas)


def _rows(sheet: Any) -> list[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows: list[tuple[Any, ...]] = []
    for row in sheet.iter_rows(max_col=MOST_COLUMNS):
        rows.append(row)
        # Formulas that show nothing are allowed to run on further.
        if len(rows) > 5 * MOST_ROWS:
            raise Refused(TOO_MANY_ROWS)
    return rows


def _tabbed(values: list[tuple[Any, ...]], formulas: list[tuple[Any, ...]]) -> str:
    out = StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    for number, (row, typed) in enumerate(zip(values, formulas, strict=True), 1):
        cells = [_cell(shown, formula.value) for shown, formula in zip(row, typed, strict=True)]
        while cells and not cells[-1]:
            cells.pop()
        writer.writerow(cells)
        if cells and number > MOST_ROWS:
            raise Refused(TOO_MANY_ROWS)
        if out.tell() > LARGEST_FILE:
            raise Refused(f"A sheet has at most {LARGEST_FILE:,} characters. Paste just the table here.")
    return out.getvalue().rstrip("\n")


def _cell(shown: Any, formula: Any) -> str:
    """A formula stands for itself if it was never worked out. One that gave empty text is of the type “str”."""
    value = shown.value
    unknown = value is None and shown.data_type != "str"
    if isinstance(formula, str) and (unknown or _DICE_AS_FORMULA.fullmatch(formula)):
        return formula
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(value)


def as_text(upload: IO[bytes], has_headings: Callable[[str], bool]) -> tuple[str, str]:
    """The file's text, and a note if it is one sheet out of several."""
    content = upload.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Refused(f"A file has at most {LARGEST_FILE:,} bytes. Copy just the table, and paste it here.")
    if content.startswith(b"PK\x03\x04"):
        sheets = sheets_in(content)
        name = next((name for name, text in sheets.items() if has_headings(text)), next(iter(sheets)))
        several = f"The workbook has {len(sheets)} sheets. This is “{name}”; for another, paste its cells."
        return sheets[name], several if len(sheets) > 1 else ""
    if (text := decoded(content)) is None:
        raise Refused(NOT_A_SHEET)
    if not text.strip():
        raise Refused("That file is empty.")
    return text, ""


def workbook_of(rows: Iterable[Sequence[str]], widths: Sequence[int]) -> bytes:
    """Every column is formatted as text, so that nothing in it becomes a formula or a date."""
    book, out = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    sheet.freeze_panes = "A2"
    for place, width in enumerate(widths, 1):
        column = sheet.column_dimensions[get_column_letter(place)]
        column.width, column.number_format = width, "@"
    for number, row in enumerate(rows, 1):
        for place, text in enumerate(row, 1):
            cell = sheet.cell(number, place, UNSTORABLE.sub("", text))
            cell.data_type, cell.number_format, cell.font = "s", "@", Font(bold=number == 1)
    book.save(out)
    return out.getvalue()
