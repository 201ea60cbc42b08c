"""An entry's changes, with names in place of ids."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone

from campaign.engine.changes import Change
from campaign.leagues.log import names_of
from campaign.leagues.models import Campaign
from campaign.ledger.models import Entry

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?\+00:00")
_DIGEST = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class ShownChange:
    """`fields` holds each field's name, and its value before and after."""

    change: Change
    name: str
    fields: list[tuple[str, str, str]]


def names_in(campaign: Campaign, entry: Entry) -> dict[str, str]:
    """For every id in the entry. A row that is gone keeps the name that the entry gives it."""
    given = {change["id"]: (change["after"] or change["before"] or {}) for change in entry.content["changes"]}
    names = {id: str(record["name"]) for id, record in given.items() if record.get("name")}
    return names | names_of(campaign, list(set(_UUID.findall(entry.payload))))


def shown_changes(entry: Entry, names: Mapping[str, str]) -> list[ShownChange]:
    shown = []
    for change in (Change(**each) for each in entry.content["changes"]):
        before, after = change.before or {}, change.after or {}
        whole = change.before is None or change.after is None
        fields = [
            (field.replace("_", " "), _in_words(before.get(field), names), _in_words(after.get(field), names))
            for field in before | after
            # A new or deleted row has every field, most of them empty.
            if not whole or before.get(field) or after.get(field)
        ]
        shown.append(ShownChange(change, str((after or before).get("name") or names.get(change.id, "")), fields))
    return shown


def _in_words(value: Any, names: Mapping[str, str], nested: bool = False) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        parts = [f"{_in_words(key, names)} {_in_words(each, names, True)}" for key, each in value.items()]
    elif isinstance(value, list):
        parts = [_in_words(each, names, True) for each in value]
    else:
        return _text(str(value), names)
    return f"({', '.join(parts)})" if nested else ", ".join(parts)


def _text(text: str, names: Mapping[str, str]) -> str:
    if _DIGEST.fullmatch(text):
        return f"{text[:8]}…"
    if _MOMENT.fullmatch(text):
        try:
            return f"{timezone.localtime(datetime.fromisoformat(text)):%Y-%m-%d %H:%M}"
        except (ValueError, OverflowError):  # a note that only looks like a time
            return text
    return _UUID.sub(lambda found: names.get(found[0], f"{found[0][:8]}…"), text)
