"""Rows read as the database holds them, and made into models only where one is wanted.

Parsing UUIDs, times and JSON, and building a model, cost ten times what reading the row does.
"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.base import ModelState
from django.db.models.functions import Cast

Made = TypeVar("Made", bound=models.Model)


def moment(text: str) -> datetime:
    read = datetime.fromisoformat(text)
    return read if read.tzinfo else read.replace(tzinfo=UTC)


# By a field's type: what its column is read as, and what turns that into the field's value.
_UNPARSED: dict[str, tuple[Any, Callable[[Any], Any]]] = {
    "UUIDField": (models.TextField(), UUID),
    "DateTimeField": (models.TextField(), moment),
    "DateField": (models.TextField(), date.fromisoformat),
    "JSONField": (models.TextField(), json.loads),
    "BooleanField": (models.IntegerField(), bool),
}


class _Unconverted(Cast):
    def get_db_converters(self, connection: Any) -> list[Any]:
        return []


class Columns(Generic[Made]):
    """Some fields of a model, or with no `names` all. A model made from them fetches any other when asked for it."""

    def __init__(self, model: type[Made], *names: str) -> None:
        fields = {field.attname: field for field in model._meta.concrete_fields}
        self.model, self.names = model, names or tuple(fields)
        self._unparsed = [_UNPARSED.get(fields[name].get_internal_type()) for name in self.names]
        self._parsers = [(name, each[1]) for name, each in zip(self.names, self._unparsed, strict=True) if each]

    def selected(self, through: str = "") -> list[Any]:
        """For `values_list`. `through` is the way to the model, such as "battle__"."""
        pairs = zip(self.names, self._unparsed, strict=True)
        return [_Unconverted(through + name, unparsed[0]) if unparsed else through + name for name, unparsed in pairs]

    def made(self, row: Sequence[Any], start: int = 0) -> Made:
        """As `from_db` would, but with no signals sent."""
        made = object.__new__(self.model)
        values = vars(made)
        values.update(zip(self.names, row[start:], strict=False))
        for name, parse in self._parsers:
            if values[name] is not None:
                values[name] = parse(values[name])
        state = made._state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        return made
