"""Races with no threads: one request happens, whole, at a chosen point inside another."""

from contextlib import contextmanager

from django.db import connection


@contextmanager
def overtaken_by(other, *, turn=1, query=None):
    """`other()` runs just before the transaction numbered `turn` begins, which is where a request waits for the lock.

    With `query`, it runs before that query instead, if there are so many. Yields a list, which gets its result.
    """
    results, count = [], 0

    def watch(execute, sql, *rest):
        nonlocal count
        if query or sql.startswith("SAVEPOINT"):
            count += 1
            if count == (query or turn):
                results.append(other())
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield results
    assert results or query, "There was no race."
