"""Long sums, done with no lock held. On SQLite, one campaign's lock is every campaign's."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import Any, TypeVar

Result = TypeVar("Result")
Sum = tuple[Callable[[Any], Any], Hashable]
MOST_TRIES = 6

_done: ContextVar[dict[Sum, Any] | None] = ContextVar("done", default=None)


class _NotYet(BaseException):
    """Not an `Exception`, so that nothing on the way out takes it for a fault."""


def ahead(function: Callable[[Any], Result], given: Hashable) -> Result:
    """`function(given)`, which must depend on nothing else. Call it before any die is rolled or anything is said."""
    done = _done.get()
    if done is None:
        return function(given)
    if (function, given) not in done:
        raise _NotYet(function, given)
    result: Result = done[function, given]
    return result


def working_ahead(transaction: Callable[[], Result]) -> Result:
    """Where it calls `ahead`, it is rolled back, the sum is done, and it begins again."""
    done: dict[Sum, Any] = {}
    for _ in range(MOST_TRIES):
        token = _done.set(done)
        try:
            return transaction()
        except _NotYet as wanted:
            function, given = wanted.args
        finally:
            _done.reset(token)
        done[function, given] = function(given)
    return transaction()  # what the sum is given keeps changing, so it is done under the lock after all
