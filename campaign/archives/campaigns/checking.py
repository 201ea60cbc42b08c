"""Reading an archive as untrusted input, before anything is stored."""

import json
import re
from array import array
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaign.archives import tables
from campaign.archives.campaigns.contents import (
    CAMPAIGN,
    CHAIN,
    DRAFT,
    ENTRY,
    MEMBER,
    PACKS,
    archived_models,
    route_to_chain,
)
from campaign.archives.campaigns.ids import Ids
from campaign.archives.container import Header, Reader, Table, damaged
from campaign.archives.tables import UNREADABLE, Model
from campaign.engine.errors import Refused

MOST_ROWS = {CHAIN: 1, CAMPAIGN: 1, DRAFT: 1, MEMBER: 2_000, PACKS: 500}
MOST_PACK_BYTES = 30_000_000
DEEPEST_JSON = 100
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_WRITTEN_AS: list[tuple[Any, type | tuple[type, ...]]] = [
    (models.BooleanField, bool),
    (models.IntegerField, int),
    (models.FloatField, (int, float)),
    (models.Field, str),
]
Record = dict[str, Any]
Wanted = dict[tuple[str, str], "array[int]"]  # by a table and one that it links to, the ids that it names


@dataclass
class Survey:
    """`ids` are each table's primary keys in the file. `kept` has the rows of the few tables that need thought."""

    header: Header
    ids: dict[str, Ids] = field(default_factory=lambda: defaultdict(Ids))
    kept: dict[str, list[Record]] = field(default_factory=lambda: defaultdict(list))
    cited: set[str] = field(default_factory=set)


def survey(reader: Reader) -> Survey:
    found, known = Survey(reader.header), archived_models()
    wanted: Wanted = defaultdict(lambda: array("q"))
    for model, table in tables.matched(reader.tables(), known):
        _survey_table(found, model, table, wanted)
    if not (found.ids[CHAIN] and found.ids[CAMPAIGN]):
        raise damaged("it holds no campaign")
    for (source, target), ids in wanted.items():
        there = found.ids.get(target, Ids())
        if (stray := min((id for id in ids if there.place_of(id) is None), default=None)) is not None:
            raise damaged(f"a row of {source} refers to {target} {stray}, which is not in the archive")
    return found


def _survey_table(found: Survey, model: Model, table: Table, wanted: Wanted) -> None:
    name, ids, size = table.name, found.ids[table.name], 0
    fields = {each.attname: each for each in tables.fields_of(model)}
    checks = {column: _Check(each, route_to_chain(model)) for column, each in fields.items()}
    links = {
        column: wanted[name, tables.name_of(other)]
        for column, each in fields.items()
        if isinstance(other := each.related_model, type)
    }
    key = model._meta.pk.attname
    for number, row in enumerate(table.rows, 1):
        record = dict(zip(table.columns, row, strict=True))
        for column, value in record.items():
            try:
                checks[column](value)
            except UNREADABLE as error:
                cause = tables.first_line(error).rstrip(".").encode(errors="replace").decode()
                raise damaged(f"row {number:,} of {name} has a bad {column} ({cause})") from None
        ids.add(record[key])
        for column, named in links.items():
            if record[column] is not None and not (named and named[-1] == record[column]):
                named.append(record[column])
        found.cited.update(_packs_of(name, number, record))
        if name in MOST_ROWS:
            size += len(json.dumps(row))
            if number > MOST_ROWS[name]:
                raise Refused(f"An archive has at most {MOST_ROWS[name]:,} of {model._meta.verbose_name_plural}.")
            if size > MOST_PACK_BYTES:
                raise Refused(f"An archive has at most {MOST_PACK_BYTES // 10**6} MB of {name}.")
            found.kept[name].append(record)
    if (twice := ids.sort()) is not None:
        raise damaged(f"two rows of {name} have the id {twice}")


def _packs_of(table: str, number: int, record: Record) -> list[str]:
    """The digests in an entry's payload, or in any field called `packs`: a stack, or stacks by setting."""
    try:
        packs = (json.loads(record["payload"]) if table == ENTRY else record).get("packs", [])
        digests = [each for stack in packs.values() for each in stack] if isinstance(packs, dict) else packs
        if isinstance(digests, list) and all(isinstance(each, str) for each in digests):
            return digests
    except (*UNREADABLE, AttributeError):
        pass
    raise damaged(f"row {number:,} of {table} does not say which packs it was played with")


class _Check:
    """That a value is one that this field could have held, on either database."""

    def __init__(self, checked: "models.Field[Any, Any]", route: list[str] | None) -> None:
        self.may_be_empty = checked.null and checked.name not in (route or [])[:1]
        while isinstance(checked, models.ForeignKey):
            checked = checked.target_field
        self.field = checked
        self.written_as = next(kinds for kind, kinds in _WRITTEN_AS if isinstance(checked, kind))
        self.choices = {value for value, _ in checked.flatchoices}
        self.shape = checked.default if checked.default in (dict, list) else object

    def __call__(self, value: Any) -> None:
        if value is None:
            if not self.may_be_empty:
                raise ValueError("it is empty")
        elif isinstance(self.field, models.JSONField):
            if not isinstance(value, self.shape):
                raise ValueError(f"it should be a {'list' if self.shape is list else 'mapping'}")
            _check_json(value, 0)
        elif not isinstance(value, self.written_as) or (isinstance(value, bool) and self.written_as is not bool):
            raise ValueError("it is the wrong kind of value")
        else:
            self._check_plain(value)

    def _check_plain(self, value: Any) -> None:
        _check_json(value, 0)
        read = self.field.to_python(value)
        if isinstance(read, datetime) and read.tzinfo is None:
            raise ValueError("it has no time zone")
        if isinstance(read, date) and not 1 < read.year < 9999:
            raise ValueError("the year is out of range")
        if self.choices and (read != "" or not self.field.blank) and read not in self.choices:
            raise ValidationError(f"{value!a:.40} is not one of its choices")
        self.field.run_validators(read)


def _check_json(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise ValueError("it holds a character that cannot be stored")
    elif isinstance(value, list | dict):
        if depth > DEEPEST_JSON:
            raise ValueError("it is nested too deeply")
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_json(part, depth + 1)
    elif isinstance(value, float) and abs(value) == float("inf"):
        raise ValueError("a number is too large")
