"""The `.ros`, `.rosz` and JSON containers. XML is first given the shape of the JSON."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from campaign.engine.errors import Refused
from campaign.spreadsheets.workbooks import LARGEST_FILE
from rosters.import_export.readers.battlescribe import selections
from rosters.import_export.readers.battlescribe.selections import ArmyList, Force, Selection, amount, is_rating
from rosters.import_export.readers.fields import Fields

_SYSTEM_ID = "9481a749-7900-614b-1695-bdc2899069c1"
_LISTS = ("forces", "selections", "costs", "costLimits", "categories", "profiles", "characteristics")
_DAMAGED = "That zip file is damaged. Export the roster again."


def unpacked(content: bytes) -> bytes | None:
    """The roster in a `.rosz`. None for any other kind of file, such as a workbook."""
    try:
        packed = ZipFile(BytesIO(content))
    except (BadZipFile, ValueError, NotImplementedError):
        return None
    # A Mac adds a hidden twin of each file.
    files = [each for each in packed.infolist() if not each.is_dir() and not each.filename.startswith("__MACOSX/")]
    rosters = [each for each in files if each.filename.lower().endswith(".ros")]
    if len(rosters) > 1:
        raise Refused("That zip file holds several rosters. Import one warband at a time.")
    if not rosters and len(files) != 1:
        return None
    [member] = rosters or files
    if member.file_size > LARGEST_FILE:
        raise Refused(f"That zip file unpacks to over {LARGEST_FILE:,} bytes, which no warband does.")
    # The other methods unpack all that they are given, whatever size the file claims.
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refused("That zip file has a password or an unusual compression. Unpack it, and import the .ros file.")
    try:
        with packed.open(member) as stream:
            roster = stream.read(LARGEST_FILE)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Refused(_DAMAGED) from None
    return roster if rosters or b"<roster" in roster else None


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _as_json(element: Element, depth: int = 0) -> dict[str, Any]:
    if depth > selections.DEEPEST + 4:
        raise Refused(selections.TOO_DEEP)
    node: dict[str, Any] = {**element.attrib, "$text": element.text or ""}
    for child in element:
        if _tag(child) in _LISTS:
            node[_tag(child)] = [_as_json(each, depth + 1) for each in child]
        elif _tag(child) == "customNotes":
            node["customNotes"] = child.text or ""
    return node


def from_xml(text: str) -> ArmyList | None:
    """None for XML of any other kind."""
    try:
        root = fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise Refused("That XML declares a document type or entities, which no roster does.") from None
    except ParseError as fault:
        if "<roster" not in text:
            return None
        raise Refused(f"That roster is not valid XML ({fault}). Export it again.") from None
    if _tag(root) in ("catalogue", "gameSystem"):
        raise Refused("That is one of BattleScribe's data files, and not a roster. Export the warband itself.")
    return _army_list(Fields(_as_json(root)), "") if _tag(root) == "roster" else None


def recognises(top: Fields) -> bool:
    roster = top.written.get("roster", top.written)
    return isinstance(roster, dict) and not {"forces", "gameSystemId", "gameSystemName"}.isdisjoint(roster)


def from_json(top: Fields) -> ArmyList:
    return _army_list(top.inner("roster") if "roster" in top else top, " JSON")


def _army_list(roster: Fields, container: str) -> ArmyList:
    # Another game's catalogue copies the id, so the name decides.
    game, id = roster.line("gameSystemName"), roster.line("gameSystemId")
    if "mordheim" not in game.casefold() and (game or id not in ("", _SYSTEM_ID)):
        theirs = f"“{game[:60]}”" if game else "another game"
        raise Refused(f"That roster is for {theirs}. Only Mordheim is read from BattleScribe and New Recruit.")
    app = "New Recruit" if container or "newrecruit" in roster.text("generatedBy") else "BattleScribe"
    army = ArmyList(app + container, roster.line("customName", "name"), roster.text("customNotes"))
    army.total, army.rating = _costs(roster, "costs")
    army.limit = _costs(roster, "costLimits")[0]
    army.forces = list(_forces(roster, count(1)))
    return army


def _costs(owner: Fields, key: str) -> tuple[int | None, int | None]:
    """The gold and the rating."""
    costs = {
        is_rating(each.line("name")): amount(each.text("value") or "0", each.place("value"))
        for each in reversed(owner.inners(key))
    }
    return costs.get(False), costs.get(True)


def _forces(owner: Fields, counter: Iterator[int]) -> Iterator[Force]:
    for force in owner.inners("forces"):
        chosen = [_selection(each, counter, 1) for each in force.inners("selections")]
        yield Force(force.line("name"), force.line("catalogueName"), chosen)
        yield from _forces(force, counter)


def _selection(node: Fields, counter: Iterator[int], depth: int) -> Selection:
    if depth > selections.DEEPEST:
        raise Refused(selections.TOO_DEEP)
    if next(counter) > selections.MOST_SELECTIONS:
        raise Refused(selections.TOO_MANY)
    name, categories = node.line("name"), node.inners("categories")
    primary = next((each for each in categories if each.flag("primary")), next(iter(categories), None))
    # A second profile is the racial maximum.
    models = [each for each in node.inners("profiles") if each.line("typeName").casefold() in ("model", "")]
    scores = next((each for each in models if not each.line("name").lower().endswith("max")), None)
    return Selection(
        name=name,
        number=max(0, amount(node.text("number") or "1", name)),
        type=node.line("type"),
        category=primary.line("name") if primary else "",
        heading=node.text("group"),
        custom_name=node.line("customName"),
        notes=node.text("customNotes"),
        cost=_costs(node, "costs")[0],
        profile={
            each.line("name"): each.text("$text", "value")
            for each in (scores.inners("characteristics") if scores else ())
        },
        children=[_selection(each, counter, depth + 1) for each in node.inners("selections")],
    )
