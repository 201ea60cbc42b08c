"""Which entries must be taken back together."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from campaign.engine.changes import Change
from campaign.engine.errors import Refused
from campaign.ledger.models import Entry, recorded_models

UNDO = "undo"
MOST_UNDONE = 2000
_END_OF_AN_ID = re.compile(r'-([0-9a-f]{12})"')  # its dash makes this far quicker to find than a whole UUID


def standing(chain_id: int) -> QuerySet[Entry]:
    """An undo and what it took back add up to nothing, so both are left out."""
    return Entry.objects.filter(chain_id=chain_id).exclude(kind=UNDO).exclude(cancellations__by__kind=UNDO)


def changes_of(entry: Entry) -> list[Change]:
    return [Change(**change) for change in entry.content["changes"]]


class _Footprint:
    """What the entries taken so far have touched."""

    def __init__(self) -> None:
        self.models = {model.record_kind: model for model in recorded_models()}
        self.fields: set[tuple[str, str]] = set()
        self.made: set[str] = set()
        self.id_ends: set[str] = set()

    def _fields(self, change: Change) -> set[tuple[str, str]]:
        names = (change.before or {}).keys() | (change.after or {}).keys()
        return {(change.id, name) for name in names if name not in self.models[change.kind].derived}

    def add(self, entry: Entry) -> None:
        for change in changes_of(entry):
            self.fields |= self._fields(change)
            self.id_ends.add(change.id[-12:])
            if change.before is None or change.before.keys() & set(self.models[change.kind].founding):
                self.made.add(change.id)

    def may_bear_on(self, payload: str) -> bool:
        """Most of a long log names no row that was touched, and need not be parsed."""
        return not self.id_ends.isdisjoint(_END_OF_AN_ID.findall(payload))

    def bears_on(self, entry: Entry) -> bool:
        """It changed the same field again, or refers to something that would never have been."""
        if self.made.intersection(entry.content["about"]):
            return True
        return any(
            self._fields(change) & self.fields or self.made.intersection(_texts((change.after or {}).values()))
            for change in changes_of(entry)
        )


def _texts(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        yield from (each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str))


def _payloads(entries: QuerySet[Entry]) -> Iterator[tuple[int, str]]:
    """In batches, as a cursor that is held outside a transaction would be lost behind PgBouncer."""
    last = 0
    while batch := list(entries.filter(number__gt=last).values_list("number", "payload")[:500]):
        yield from batch
        if len(batch) < 500:
            return
        last = batch[-1][0]


def with_dependents(chain_id: int, numbers: Iterable[int], entails: Callable[[int], Iterable[int]]) -> list[Entry]:
    """These entries and every later one that rests on them, oldest first. `entails` names more for any one taken."""
    wanted, taken, footprint = set(numbers), list[int](), _Footprint()
    if not wanted:
        return []
    later = standing(chain_id).filter(number__gte=min(wanted)).order_by("number")
    for number, payload in _payloads(later):
        if number in wanted or (footprint.may_bear_on(payload) and footprint.bears_on(Entry(payload=payload))):
            taken.append(number)
            footprint.add(Entry(payload=payload))
            wanted.update(entails(number))
        if len(taken) > MOST_UNDONE:
            raise Refused(f"More than {MOST_UNDONE} later entries rest on that. Correct the roster instead.")
    return list(Entry.objects.filter(chain_id=chain_id, number__in=taken).order_by("number"))
