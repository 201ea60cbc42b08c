"""The state that a ledger's changes add up to, and how it differs from the stored rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaign.engine.changes import Change, Record, Records
from campaign.ledger.hashing import canonical
from campaign.ledger.models import recorded_models

LONGEST_VALUE = 200
Key = tuple[str, str]


@dataclass(frozen=True)
class Fault:
    """`number` is the first bad entry. It is None if no entry is to blame, as for a row that none mentions."""

    number: int | None
    problem: str

    def __str__(self) -> str:
        return self.problem if self.number is None else f"entry {self.number}: {self.problem}"


class Replay:
    def __init__(self) -> None:
        self.state: dict[Key, Record] = {}
        self._last_entry: dict[Key, int] = {}
        self._defaults = {model.record_kind: model.record_defaults() for model in recorded_models()}

    def apply(self, number: int, change: Change) -> Fault | None:
        key = (change.kind, change.id)
        record = self.state.get(key)
        self._last_entry[key] = number
        if change.before is None:
            if record is not None:
                return Fault(number, f"it creates {_name(key, record)}, which exists already")
            self.state[key] = self._defaults.get(change.kind, {}) | (change.after or {})
            return None
        if record is None:
            return Fault(number, f"it changes {_name(key, change.before)}, which no earlier entry leaves in being")
        for field, value in change.before.items():
            if record.get(field) != value:
                found = f"it found {field} of {_name(key, record)} at {_show(value)}"
                return Fault(number, f"{found}, but the entries before it leave {_show(record.get(field))}")
        if change.after is None:
            del self.state[key]
        else:
            record.update(change.after)
        return None

    def disagreements(self, stored: Records) -> Iterator[Fault]:
        """Each is laid at the last entry that touched the row."""
        for key, record in self.state.items():
            number = self._last_entry[key]
            if key not in stored:
                yield Fault(number, f"{_name(key, record)} is in the ledger, but missing from the database")
                continue
            for field, value in stored[key].items():
                if record.get(field) != value:
                    logged = f"{field} of {_name(key, record)} is {_show(record.get(field))} in the ledger"
                    yield Fault(number, f"{logged}, but {_show(value)} in the database")
        for key, record in stored.items():
            if key not in self.state:
                why = "this entry deleted it" if key in self._last_entry else "no entry created it"
                yield Fault(self._last_entry.get(key), f"{_name(key, record)} is in the database, but {why}")


def _name(key: Key, record: Record) -> str:
    kind, id = key
    return f"{kind} “{record['name']}” ({id})" if record.get("name") else f"{kind} {id}"


def _show(value: Any) -> str:
    text = canonical(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
