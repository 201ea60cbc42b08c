"""From an upload or pasted text to a description, whatever its format."""

import re
from io import BytesIO
from typing import IO

from campaign.engine.errors import Refused
from campaign.engine.expressions.values import UNSTORABLE
from campaign.engine.prose.expressions import listed
from campaign.spreadsheets.grid import has_headings
from campaign.spreadsheets.workbooks import LARGEST_FILE, as_text
from rosters.import_export import own_format
from rosters.import_export.description import Description
from rosters.import_export.readers import builder, companion, spreadsheet, toolheim, wyrdcry
from rosters.import_export.readers.battlescribe import files, pasted, warband
from rosters.import_export.readers.documents import parse_json, parse_yaml
from rosters.import_export.readers.fields import Fields

FORMATS = (
    "a Wyrdledger export, a roster of New Recruit or BattleScribe, Toolheim YAML, a save of Mordheim Companion, the "
    "Mordheim Roster Builder or the Wyrdcry builder, or a spreadsheet (.xlsx or CSV)"
)
TOO_LARGE = f"A warband's file has at most {LARGEST_FILE:,} bytes."
_UNKNOWN = f"That is not a warband in a format that can be read here: {FORMATS}."
_NO_HEADINGS = (
    "No warband was found in that. A spreadsheet needs a row for each warrior or group, under headings such as "
    f"{spreadsheet.LAYOUT.example}. Copy the warband into the template, and import that."
)
Reading = Description | own_format.Export


def _is_sheet(text: str) -> bool:
    return has_headings(text, spreadsheet.LAYOUT)


def text_of(upload: IO[bytes]) -> tuple[str, str]:
    """The file's text, and a note if it is one sheet of a workbook."""
    content = upload.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    if (roster := files.unpacked(content)) is not None:
        content = roster
    try:
        return as_text(BytesIO(content), _is_sheet)
    except Refused:
        if content.startswith(b"PK") or not content.strip():
            raise
        raise Refused(f"{_UNKNOWN} If it is text, save it as UTF-8.") from None


def read(text: str) -> Reading:
    if len(text) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    if found := UNSTORABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Refused(f"Line {line} holds a control character. Take it out.")
    if text.lstrip().startswith("```"):  # as pasted from a chat
        text = re.sub(r"(?m)^```\w*$", "", text)
    if not text.strip():
        raise Refused("That is empty. Choose a file, or paste a warband.")
    reading = _read(text)
    if isinstance(reading, Description):
        reading.require_bounded()
    return reading


def _read(text: str) -> Reading:
    if re.match(r'\s*(\{|//|/\*|\[\s*[\[{"\]])', text):
        document = parse_json(text)
        if isinstance(document, list) and len(document) != 1:
            raise Refused("That file holds a list. Import one warband at a time.")
        top = Fields(document[0] if isinstance(document, list) else document)
        if own_format.recognises(top.written):
            return own_format.load(top.written)
        if files.recognises(top):
            return warband.read(files.from_json(top))
        for reader in (companion, builder, wyrdcry, toolheim):
            if reader.recognises(top):
                described: Description = reader.read(top)
                return described
        raise Refused(_UNKNOWN)
    if text.lstrip().startswith("<"):
        if army := files.from_xml(text):
            return warband.read(army)
        raise Refused(_UNKNOWN)
    if pasted.recognises(text):
        return warband.read(pasted.read(text))
    typed = re.search(r"""(?mi)^[ \t]{0,40}["']?(heroe?s|henchmen|warband)["']? ?:""", text)
    if re.search(r"(?mi)^[ \t]{0,40}- {0,9}(hero|group) ?:", text) or (typed and not _is_sheet(text)):
        document, mended = parse_yaml(text)
        described = toolheim.read(Fields(document))
        if mended:
            lines = f"line{'s' * (len(mended) > 1)} {listed([str(line) for line in mended[:20]])}"
            described.warnings.insert(0, f"This is not valid YAML as it stands: {lines} had to be read as plain text.")
        return described
    if not _is_sheet(text):
        raise Refused(_NO_HEADINGS if re.search(r"[\t,;|]", text) else _UNKNOWN)
    return spreadsheet.read(text)
