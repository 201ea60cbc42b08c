"""Files as editors and spreadsheets save them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from campaign.engine.errors import Refused
from campaign.engine.packs.loading import read_folder
from campaign.packs.zips import read_uploads
from campaign.spreadsheets.workbooks import workbook_of
from rosters.import_export.reading import text_of

TABLE = "Name\tType\nMircea\tVampire"
SAVED = [
    *(("Иван", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
    *((name, "utf-8") for name in ("Æ", "Żółć", "龍", "Θ", "Zoë")),
    *((name, "cp1252") for name in ("Zoë", "Müller’s", "Æ")),
]


@pytest.mark.parametrize(("name", "encoding"), SAVED)
def test_text_is_read_as_it_was_written(name, encoding, tmp_path):
    text = f"Name,Type\n{name},Vampire\n"
    (tmp_path / "pack.yaml").write_bytes(content := text.encode(encoding))
    assert text_of(BytesIO(content))[0] == read_folder(tmp_path)["pack.yaml"] == text
    assert read_uploads([("pack.yaml", BytesIO(content))])["pack.yaml"].removeprefix("\ufeff") == text


def test_big_endian_utf_16():
    assert text_of(BytesIO(f"\ufeff{TABLE}".encode("utf-16-be")))[0] == TABLE


@pytest.mark.parametrize("content", [b"Name,Type\nM\x81ller,Vampire\n", TABLE.encode("utf-16-le")])
def test_text_in_no_known_encoding_is_refused_with_the_fix(content):
    with pytest.raises(Refused, match="UTF-8"):
        text_of(BytesIO(content))


def workbook_ending(rows):
    """The table, and then these rows of the sheet's XML."""
    plain, out = ZipFile(BytesIO(workbook_of([line.split("\t") for line in TABLE.split("\n")], [9]))), BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name in plain.namelist():
            archive.writestr(name, plain.read(name).replace(b"</sheetData>", f"{rows}</sheetData>".encode()))
    return BytesIO(out.getvalue())


FORMATTED = {
    "last row": '<row r="1048576" ht="12.8" customHeight="1"/>',
    "last cell": '<row r="1048576"><c r="XFD1048576" s="1"/></row>',
    "every cell": "".join(
        f'<row r="{row}">' + "".join(f'<c r="{column}{row}" s="1"/>' for column in "ABCDEFGHIJ") + "</row>"
        for row in range(3, 12_000)
    ),
    "a formula that shows nothing": '<row r="3"><c r="A3" t="str"><f>IF(B3,B3,"")</f><v></v></c></row>',
}


@pytest.mark.parametrize("what", FORMATTED)
def test_formatting_is_no_row(what):
    assert text_of(workbook_ending(FORMATTED[what]))[0] == TABLE


def test_a_cell_with_no_address_keeps_its_column():
    row = '<row r="3"><c r="A3" s="1"/><c><v>7</v></c></row>'
    assert text_of(workbook_ending(row))[0] == f"{TABLE}\n\t7"


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("<row>" + "<c/>" * 900_000 + "</row>", "too many cells"),
        ('<row r="1048576"><c><v>1</v></c></row>', "2,000 rows"),
    ],
    ids=["empty cells", "a far value"],
)
def test_a_sheet_past_the_limits_is_refused(rows, told):
    with pytest.raises(Refused, match=told):
        text_of(workbook_ending(rows))
