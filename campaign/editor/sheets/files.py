"""Spreadsheet files. An upload becomes text, as if pasted, so that it can be corrected on the page."""

import csv
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from io import BytesIO, StringIO
from typing import IO, Any

from campaign.engine.errors import Refused

LARGEST_FILE = 1_000_000
LARGEST_UNPACKED = 4_000_000
MOST_SHEETS = 20
MOST_ROWS = 2000
MOST_COLUMNS = 50
TOO_MANY_ROWS = f"A sheet has at most {MOST_ROWS:,} rows. Copy just the table, and paste it here."
_NOT_A_SHEET = "That file is not a spreadsheet that can be read here. Save it as .xlsx or CSV, or paste its cells."
# A spreadsheet takes “-D6” for a formula about the cell D6.
_DICE_AS_FORMULA = re.compile(r"=[-+\d\s*]*D(3|6|66)[-+\d\s*]*")


def as_text(upload: IO[bytes], has_headings: Callable[[str], bool]) -> tuple[str, str]:
    """The file's text, and a note if it is one sheet out of several."""
    content = upload.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Refused(f"A file has at most {LARGEST_FILE:,} bytes. Copy just the table, and paste it here.")
    if content.startswith(b"PK\x03\x04"):
        sheets = _workbook(content)
        name = next((name for name, text in sheets.items() if has_headings(text)), next(iter(sheets)))
        several = f"The workbook has {len(sheets)} sheets. This is “{name}”; for another, paste its cells."
        return sheets[name], several if len(sheets) > 1 else ""
    from charset_normalizer import from_bytes  # here, as most workers never need its memory

    text = str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best() or "")
    if not content.strip():
        raise Refused("That file is empty.")
    if not text or "\0" in text:
        raise Refused(_NOT_A_SHEET)
    return text, ""


def _workbook(content: bytes) -> dict[str, str]:
    """Each sheet that is in view and not empty."""
    from openpyxl import load_workbook  # slow to import; it parses with defusedxml, which refuses entities

    try:
        if sum(part.file_size for part in zipfile.ZipFile(BytesIO(content)).infolist()) > LARGEST_UNPACKED:
            raise Refused(f"That workbook unpacks to over {LARGEST_UNPACKED:,} bytes. Paste just the table here.")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                load_workbook(BytesIO(content), read_only=True, data_only=each, keep_links=False)
                for each in (True, False)
            )
            if len(values.worksheets) > MOST_SHEETS:
                raise Refused(f"A workbook has at most {MOST_SHEETS} sheets. Paste just the table here.")
            shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: _tabbed(sheet, formulas[sheet.title]) for sheet in shown}
    except Refused:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise Refused(_NOT_A_SHEET) from None
    if not (filled := {name: text for name, text in sheets.items() if text.strip()}):
        raise Refused("That workbook is empty.")
    return filled


def _tabbed(values: Any, formulas: Any) -> str:
    out = StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs state them wrongly
    rows = (sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True) for sheet in (values, formulas))
    for number, (row, typed) in enumerate(zip(*rows, strict=True), 1):
        cells = [_cell(value, formula) for value, formula in zip(row, typed, strict=True)]
        while cells and not cells[-1]:
            cells.pop()
        writer.writerow(cells)
        # Empty rows that only carry formatting are allowed to run on further.
        if number > (MOST_ROWS if cells else 10 * MOST_ROWS):
            raise Refused(TOO_MANY_ROWS)
        if out.tell() > LARGEST_FILE:
            raise Refused(f"A sheet has at most {LARGEST_FILE:,} characters. Paste just the table here.")
    return out.getvalue().rstrip("\n")


def _cell(value: Any, formula: Any) -> str:
    if isinstance(formula, str) and (value is None or _DICE_AS_FORMULA.fullmatch(formula)):
        return formula
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(value)


def workbook_of(rows: Iterable[Sequence[str]], widths: Sequence[int]) -> bytes:
    """Every column is formatted as text, so that nothing in it becomes a formula or a date."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, out = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    sheet.freeze_panes = "A2"
    for place, width in enumerate(widths, 1):
        column = sheet.column_dimensions[get_column_letter(place)]
        column.width, column.number_format = width, "@"
    for number, row in enumerate(rows, 1):
        for place, text in enumerate(row, 1):
            cell = sheet.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("", text))
            cell.data_type, cell.number_format, cell.font = "s", "@", Font(bold=number == 1)
    book.save(out)
    return out.getvalue()
