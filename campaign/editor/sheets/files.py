"""Spreadsheet files. An upload becomes text, as if pasted, so that it can be corrected on the page."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from typing import IO

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from campaign.engine.decoding import decoded
from campaign.engine.errors import Refused
from campaign.workbooks import LARGEST_FILE, NOT_A_SHEET, sheets_in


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
            cell = sheet.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("", text))
            cell.data_type, cell.number_format, cell.font = "s", "@", Font(bold=number == 1)
    book.save(out)
    return out.getvalue()
