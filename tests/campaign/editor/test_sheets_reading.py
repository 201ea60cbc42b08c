import zipfile
from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook

from campaign.editor.sheets import cells
from campaign.editor.sheets.columns import layout_of
from campaign.engine.errors import Refused
from campaign.spreadsheets import workbooks
from campaign.spreadsheets.grid import has_headings, read_grid
from rosters.editor.columns import UNITS
from rosters.editor.price_sheet import price, rarity_in

MORDHEIM = {"game": "warband", "resources": {"gold": "gold", "treasure": "wyrdstone"}, "items": {"axe": {}}}
D6, D100 = set(range(1, 7)), set(range(1, 101))
D66 = {tens * 10 + units for tens in D6 for units in D6}
PLAIN = "Roll,Name,Gold\n1–3,Café,5\n4+,Müller’s mill,d6 x 10\n"
ROWS = [{"roll": "1–3", "name": "Café", "gold": "5"}, {"roll": "4+", "name": "Müller’s mill", "gold": "d6 x 10"}]


def xlsx(*sheets):
    book, out = Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def rows_in(content):
    text, _ = workbooks.as_text(BytesIO(content), lambda text: has_headings(text, layout_of(MORDHEIM)))
    return [record.cells for record in read_grid(text, layout_of(MORDHEIM)).records]


SAVED = {
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "Windows": PLAIN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "a total": f"{PLAIN}Total,,5".encode(),
    "old Mac": PLAIN.replace("\n", "\r").encode(),
    "titles and gaps": ("sep=,\nOur table, by Olga\n\n" + PLAIN.replace("\n", ",,\n,,\n")).encode(),
    "other headings": "GOLD (gc);Result;D6 roll\n5;Café;1–3\nd6 x 10;Müller’s mill;4+".encode(),
    "forum table": "| D6 | Event | GC |\n|--|--|--|\n| 1–3 | Café | 5 |\n| 4+ | Müller’s mill | d6 x 10 |".encode(),
    "second sheet": xlsx([["Read me"]], [line.split(",") for line in PLAIN.splitlines()]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(how):
    assert [list(row.items()) for row in rows_in(SAVED[how])] == [list(row.items()) for row in ROWS]


REFUSED = {
    "at most 1,000,000 bytes": b"x" * 1_000_001,
    "unpacks to over": zipped({"xl/sharedStrings.xml": b" " * 5_000_000}),
    "not a spreadsheet": zipped({"content.xml": "<a/>"}),
    "Save it as .xlsx": b"\xd0\xcf\x11\xe0\0\0\0\0",
    "at most 2,000 rows": b"Roll,Name\n" + b"1,a\n" * 2001,
    "No row of headings": b"1-3,Dead\n4-6,Alive",
    "Row 2 has a quotation mark": b'Roll,Name\n1-3,"Dead\n4-6,Alive',
    "“Gold” and “GC” mean the same": b"Roll,Gold,GC\n1,2,3",
    "empty": b"",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(message):
    with pytest.raises(Refused, match=message):
        rows_in(REFUSED[message])


@pytest.mark.parametrize(
    ("text", "results", "roll"),
    [
        ("1–3", D6, "1-3"),
        ("1 to 3", D6, "1-3"),
        ("4 +", D6, "4+"),
        ("2 or less", D6, "1-2"),
        ("6.0", D6, "6"),
        ("11-15", D66, "11-15"),
        ("01-05", D100, "1-5"),
        ("96-00", D100, "96-100"),
        ("3 3 3", set(), "3 3 3"),
    ],
)
def test_ranges(text, results, roll):
    assert cells.span(text, results) == roll


@pytest.mark.parametrize(
    "text", ["01-Mar", "Jan-03", "3/1/2026", "1/3", "01.03.2026", "2026-01-03", "46082", "01. Mrz"]
)
def test_a_range_that_became_a_date_is_named_as_one(text):
    with pytest.raises(ValueError, match=r"into a date.*Was it 1-3\? Format that column as Text"):
        cells.span(text, D6)


def test_a_workbooks_dates_and_dice_taken_for_formulas_are_not_read_as_numbers():
    [row] = rows_in(xlsx([["Roll", "Gold"], [datetime(2026, 11, 15), "=-D6"]]))
    with pytest.raises(ValueError, match="Was it 11-15"):
        cells.span(row["roll"], D66)
    with pytest.raises(ValueError, match="formula"):
        cells.amount(row["gold"], UNITS)


@pytest.mark.parametrize(
    ("text", "amount"),
    [("d6 x 10", "D6x10"), ("10×1D6 gc", "D6x10"), ("+1 XP", "1"), ("−2d6", "-2D6"), ("25,00", "25"), ("105", "105")],
)
def test_amounts(text, amount):
    assert cells.amount(text, UNITS) == amount


@pytest.mark.parametrize("text", ["1.234", "1,5", "1 000", "5-10", "lots", "D", "(5)", "2D6+", "D1", "9999999", "2**9"])
def test_an_unclear_amount_is_not_guessed(text):
    with pytest.raises(ValueError, match="“"):
        cells.amount(text, UNITS)


def test_prices_and_rarities():
    assert [price(text) for text in ("25+2D6 gc", "d6x5 + 10", "7")] == [(25, "2D6"), (10, "D6x5"), (7, "")]
    assert [rarity_in(text) for text in ("Common", "Rare 8", "11")] == [0, 8, 11]


def test_a_download_keeps_text_as_text():
    sheet = load_workbook(BytesIO(workbooks.workbook_of([["=1+1", "1-3"]], [9, 9]))).active
    assert [(cell.value, cell.data_type, cell.number_format) for cell in sheet[1]] == [
        ("=1+1", "s", "@"),
        ("1-3", "s", "@"),
    ]
