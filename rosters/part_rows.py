"""A warband's warriors, items or effects, read straight into plain data.

UUIDs and JSON are read as text, a column at a time: Django's converters would take longer than all the rest.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from campaign.speed.prepared import prepared
from rosters.state import Part


def _hyphenated(ids: Sequence[str | None]) -> list[str | None]:
    """SQLite stores a UUID without hyphens."""
    return [id if not id or "-" in id else f"{id[:8]}-{id[8:12]}-{id[12:16]}-{id[16:20]}-{id[20:]}" for id in ids]


def _parsed(documents: Sequence[str]) -> Any:
    return json.loads(f"[{','.join(documents)}]")


_READERS: dict[str, Callable[[Any], Any]] = {"UUIDField": _hyphenated, "JSONField": _parsed}


class PartRows:
    def __init__(self, table: Any, part: type[Part], order: str) -> None:
        names = ["uuid", *(field.name for field in fields(part)[1:])]
        self.part, self.readers = part, [_READERS.get(table._meta.get_field(n).get_internal_type()) for n in names]
        columns = [Cast(name, TextField()) if read else name for name, read in zip(names, self.readers, strict=True)]
        self.rows = prepared(lambda id: table.objects.filter(warband_id=id).order_by(order).values_list(*columns))

    def of(self, warband_id: int) -> list[Part]:
        columns = zip(self.readers, zip(*self.rows(warband_id), strict=True), strict=False)
        values = [read(column) if read else column for read, column in columns]
        return list(map(self.part, *values)) if values else []
