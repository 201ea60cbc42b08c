"""A model's rows to and from plain JSON values, whichever database holds them."""

import base64
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.db import DatabaseError, OperationalError, connection, connections, models

from campaign.archives.container import Row, Table, damaged
from campaign.engine.errors import Refused

BATCH = 200
Model = type[models.Model]
Stage = Callable[[], AbstractContextManager[None]]
UNREADABLE = (ValidationError, ValueError, TypeError, ArithmeticError, RecursionError)
_STORED_AS_GIVEN: list[tuple[Any, type]] = [
    (models.BooleanField, bool),
    (models.IntegerField, int),
    (models.CharField | models.TextField, str),
]


def name_of(model: Model) -> str:
    return model._meta.label_lower


def stored_models(apps: Apps) -> dict[str, Model]:
    found = (each for each in apps.get_models(include_auto_created=True) if each._meta.managed and not each._meta.proxy)
    return {name_of(model): model for model in sorted(found, key=name_of)}


def fields_of(model: Model) -> "list[models.Field[Any, Any]]":
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]


def columns_of(model: Model) -> list[str]:
    return [field.attname for field in fields_of(model)]


def _given_as(field: "models.Field[Any, Any]") -> type | None:
    """The type of a field's values, if they are the same in a file, in Python and to the database."""
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    return next((kind for of, kind in _STORED_AS_GIVEN if isinstance(field, of)), None)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float | list | dict):
        return value
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if hasattr(value, "isoformat"):
        return value.isoformat()
    return str(value)


def table_of(rows: "models.QuerySet[Any]") -> Table:
    columns = columns_of(rows.model)
    not_plain = [place for place, field in enumerate(fields_of(rows.model)) if not _given_as(field)]

    def read() -> Iterator[Row]:
        for row in map(list, rows.order_by("pk").values_list(*columns).iterator(BATCH)):
            for place in not_plain:
                row[place] = _plain(row[place])
            yield row

    return Table(name_of(rows.model), columns, read())


def matched(tables: Iterable[Table], known: Mapping[str, Model]) -> Iterator[tuple[Model, Table]]:
    """Each table with its model. All of those models must have one, and no others."""
    missing = set(known)
    for table in tables:
        if table.name not in known:
            raise damaged(f"it has a table {table.name[:60]!a}, which has no place in it")
        if sorted(table.columns) != sorted(columns_of(known[table.name])):
            odd = min(set(table.columns) ^ set(columns_of(known[table.name])), default="")
            raise damaged(f"the columns of {table.name} are not those of its release (see {odd[:60]!a})")
        missing.discard(table.name)
        yield known[table.name], table
    if missing:
        raise damaged(f"it lacks the table {min(missing)}")


def _preparer(field: "models.Field[Any, Any]") -> Callable[[Any], Any]:
    database = connections["default"]  # looked up once, not for every value
    if isinstance(field, models.JSONField) and not field.null:
        return lambda value: field.get_db_prep_value(value, database)  # here None is JSON's null

    def prepare(value: Any) -> Any:
        return field.get_db_prep_save(None if value is None else field.to_python(value), database)

    if isinstance(field, models.UUIDField):
        return lru_cache(maxsize=4096, typed=True)(prepare)  # the same few come again and again
    ready = _given_as(field)
    return lambda value: value if type(value) is ready else prepare(value)


def insert(model: Model, columns: Sequence[str], rows: Iterable[Row], stage: Stage = nullcontext) -> None:
    """Exactly as given: saving through the model would stamp `auto_now` afresh. Each batch is sent within a `stage`."""
    by_column = {field.attname: field for field in fields_of(model)}
    fields, quote = [by_column[column] for column in columns], connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    preparers, remaining = [_preparer(field) for field in fields], iter(rows)
    while batch := list(islice(remaining, BATCH)):
        try:
            ready = [[prepare(value) for prepare, value in zip(preparers, row, strict=True)] for row in batch]
            with stage():
                _send(target, ready)
        except OperationalError:  # a full disk or a lost database, which is no fault of the row
            raise
        except (DatabaseError, *UNREADABLE) as error:
            raise Refused(f"A row of {name_of(model)} cannot be stored: {first_line(error)}") from error


def _send(target: str, rows: list[Row]) -> None:
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def reserve_ids(model: Model, count: int) -> Sequence[int]:
    """Rising, since the order of ids is the order in which rows were made. Call it within a transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            ids = array("q")
            while len(ids) < count:
                cursor.execute(
                    "SELECT nextval(name) FROM pg_get_serial_sequence(%s, %s) AS name, generate_series(1, %s)",
                    [connection.ops.quote_name(table), model._meta.pk.column, min(count - len(ids), 10_000)],
                )
                ids.extend(sorted(id for (id,) in cursor.fetchall()))
            return ids
        cursor.execute("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0]  # the transaction holds SQLite's write lock
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last + count])
    return range(last + 1, last + 1 + count)


def advance_sequence(model: Model) -> None:
    """Never backwards, since a rollback would not undo that. SQLite sees to its own."""
    key = model._meta.pk
    if connection.vendor == "postgresql" and isinstance(key, models.AutoField):
        highest = model._base_manager.aggregate(highest=models.Max("pk"))["highest"] or 0
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(name, GREATEST(nextval(name), %s)) FROM pg_get_serial_sequence(%s, %s) AS name",
                [highest, connection.ops.quote_name(model._meta.db_table), key.column],
            )


def check_links() -> None:
    """Now, where the database would wait for the commit."""
    try:
        connection.check_constraints()
    except DatabaseError as error:
        raise damaged(f"a row refers to one that is missing ({first_line(error)})") from error


def first_line(error: Exception) -> str:
    said = error.messages[0] if isinstance(error, ValidationError) else str(error)
    return said.strip().partition("\n")[0][:300]
