"""Queries that are turned into SQL once. Building one costs Django several times what running it costs the database.

Only the SQL is kept, never a row, so nothing here can go stale.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet, Value, query

P = ParamSpec("P")
Row = TypeVar("Row")
_POSTGRESQL = "django.db.backends.postgresql.base"


class _Argument(Expression):
    """Stands in the query for the argument at `place`."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Compiled:
    def __init__(self, queryset: Any) -> None:
        compiler = self.compiler = queryset.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([each[0] for each in compiler.select[: compiler.col_count]])
        self.shape = _shape(queryset._iterable_class, compiler)

    def rows(self, arguments: tuple[Any, ...]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]  # this thread's
        parameters = [
            each.output_field.get_db_prep_value(arguments[each.place], connection) if type(each) is _Argument else each
            for each in self.parameters
        ]
        with _cursor(connection) as cursor, connection.wrap_database_errors:
            cursor.execute(self.sql, parameters)
            rows: list[Any] = cursor.cursor.fetchall()
        return list(map(self.shape, self.compiler.apply_converters(rows, self.converters) if self.converters else rows))


def _shape(kind: type, compiler: Any) -> Callable[[Sequence[Any]], Any]:
    if kind is query.ModelIterable:
        return _model_maker(compiler)
    if kind is query.FlatValuesListIterable:
        return itemgetter(0)
    assert kind is query.ValuesListIterable and not compiler.has_extra_select
    return tuple


def _model_maker(compiler: Any) -> Callable[[Sequence[Any]], Model]:
    """What iterating over a queryset does for each row, with all that is the same for every row done first."""
    model, places = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    own = slice(places[0], places[-1] + 1)
    names = [each[0].target.attname for each in compiler.select[own]]
    joined = query.get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[attr-defined]

    def make(row: Sequence[Any]) -> Model:
        made: Model = model.from_db(DEFAULT_DB_ALIAS, names, row[own])
        for each in joined:
            each.populate(row, made)
        for name, place in compiler.annotation_col_map.items():
            setattr(made, name, row[place])
        return made

    return make


def _cursor(connection: Any) -> Any:
    """Planning takes PostgreSQL longer than running does. It keeps a plan only if values are sent apart from SQL."""
    # Django's log of queries cannot see the text of one whose plan is kept.
    if connection.vendor != "postgresql" or connection.queries_logged:
        return connection.cursor()
    connection.ensure_connection()
    link = connection.connection
    usual, link.cursor_factory = link.cursor_factory, import_module(_POSTGRESQL).ServerBindingCursor
    try:
        return connection.cursor()
    finally:
        link.cursor_factory = usual


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turn a function that builds a query into one that returns its rows.

    Arguments are given by position. A number, text, UUID or time reaches `build` as a stand-in that is good only
    as a value in a lookup. None, True and False arrive as they are, so `build` may branch on them.
    It returns models or a `values_list`, and cannot prefetch.
    """
    compiled: dict[tuple[object, ...], _Compiled] = {}

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        shape = tuple(each if _fixed(each) else type(each) for each in arguments)
        if shape not in compiled:
            given: Any = [each if _fixed(each) else _Argument(place, each) for place, each in enumerate(arguments)]
            compiled[shape] = _Compiled(build(*given))  # type: ignore[call-arg]
        return compiled[shape].rows(arguments)

    return run  # type: ignore[return-value]


def _fixed(argument: object) -> bool:
    return argument is None or isinstance(argument, bool)
