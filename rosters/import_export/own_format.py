"""Our own JSON: a `Roster` as it is, field for field, so that one of any game comes back equal."""

import json
from dataclasses import asdict
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from campaign.engine.errors import Refused
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster

FORMAT, VERSION = "wyrdledger-warband", 1
_PLAINLY = {
    "missing": "this is missing",
    "extra_forbidden": "this key means nothing here",
    "unexpected_keyword_argument": "this key means nothing here",
    "int_type": "this must be a whole number",
    "bool_type": "this must be true or false",
    "string_type": "this must be text",
    "list_type": "this must be a list",
    "dict_type": "this must be a mapping",
    "dataclass_type": "this must be a mapping",
}


class Export(BaseModel):
    """`setting` and `type_name` are for a reader who lacks the rules."""

    model_config = ConfigDict(extra="forbid", strict=True)

    format: Literal["wyrdledger-warband"]
    version: int
    game: str
    setting: str = ""
    type_name: str = ""
    warband: Roster


def dump(sheet: Sheet, game: str) -> str:
    about = {"format": FORMAT, "version": VERSION, "game": game, "setting": sheet.rules.id}
    document = about | {"type_name": sheet.type.name, "warband": asdict(sheet.roster)}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def recognises(document: dict[str, Any]) -> bool:
    return str(document.get("format", "")).startswith("wyrdledger")


def first_fault(invalid: ValidationError, *under: object) -> str:
    error = invalid.errors()[0]
    place = " › ".join(str(part + 1 if isinstance(part, int) else part)[:60] for part in (*under, *error["loc"]))
    return f"{place}: {_PLAINLY.get(error['type'], error['msg'].removeprefix('Value error, '))[:300]}"


def load(document: dict[str, Any]) -> Export:
    """Only its shape is checked here. `vetting.py` holds it to a campaign's rules."""
    if document["format"] != FORMAT:
        raise Refused("That file is from Wyrdledger, but is not a warband. Export one from its roster's page.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Refused(f"version: this must be a whole number, such as {VERSION}.")
    if version > VERSION:
        raise Refused(f"That file is of version {version}, and this site reads up to {VERSION}. It needs an upgrade.")
    try:
        return Export.model_validate_json(json.dumps(document))
    except ValidationError as invalid:
        raise Refused(first_fault(invalid)) from None
