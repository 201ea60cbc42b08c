"""State as plain records, and the difference between two states."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Record = dict[str, Any]
Records = Mapping[tuple[str, str], Record]


@dataclass(frozen=True)
class Change:
    """What happened to one record. `before` is None for a new one, `after` for a deleted one.

    Otherwise both hold only the fields that differ.
    """

    kind: str
    id: str
    before: Record | None
    after: Record | None


def compare(kind: str, id: str, before: Record | None, after: Record | None) -> Change | None:
    if before == after:
        return None
    if before is None or after is None:
        return Change(kind, id, before, after)
    fields = [name for name in after if before[name] != after[name]]
    return Change(kind, id, {name: before[name] for name in fields}, {name: after[name] for name in fields})


def difference(before: Records, after: Records) -> list[Change]:
    keys = [*after, *(key for key in before if key not in after)]
    return [change for key in keys if (change := compare(*key, before.get(key), after.get(key)))]
