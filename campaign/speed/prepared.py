"""Queries that are turned into SQL once. Building one costs Django several times what running it costs the database.

Only the SQL is kept, never a row, so nothing here can go stale.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, Value

P = ParamSpec("P")
Row = TypeVar("Row")


class _Argument(Expression):
    """Stands in the query for the argument at `place`."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Compiled:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.queryset = queryset
        self.compiler: Any = queryset.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        converters = self.compiler.get_converters([each[0] for each in self.compiler.select[: self.compiler.col_count]])
        self.compiler.get_converters = lambda _: converters

    def rows(self, arguments: tuple[Any, ...]) -> list[Any]:
        compiler = _twin(self.compiler)
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]  # this thread's
        parameters = [
            each.output_field.get_db_prep_value(arguments[each.place], connection)
            if isinstance(each, _Argument)
            else each
            for each in self.parameters
        ]
        compiler.as_sql = lambda: (self.sql, parameters)
        queryset: Any = _twin(self.queryset)
        queryset._query = _twin(queryset.query)
        queryset.query.get_compiler = lambda *_, **__: compiler
        # Django's log of queries cannot see the text of one whose plan is kept.
        if connection.vendor != "postgresql" or connection.queries_logged:
            return list(queryset._iterable_class(queryset))
        with _planned_once(connection):
            return list(queryset._iterable_class(queryset))


def _twin(original: Any) -> Any:
    """A shallow copy. `copy` would run a queryset's query."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    return twin


@contextmanager
def _planned_once(connection: Any) -> Iterator[None]:
    """Planning takes PostgreSQL longer than running does. It keeps a plan only if values are sent apart from SQL."""
    from django.db.backends.postgresql.base import ServerBindingCursor  # type: ignore[attr-defined]

    connection.ensure_connection()
    link = connection.connection
    usual, link.cursor_factory = link.cursor_factory, ServerBindingCursor
    try:
        yield
    finally:
        link.cursor_factory = usual


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turn a function that builds a query into one that returns its rows.

    Arguments are given by position. A number, text, UUID or time reaches `build` as a stand-in that is good only
    as a value in a lookup. None, True and False arrive as they are, so `build` may branch on them. It cannot prefetch.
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
