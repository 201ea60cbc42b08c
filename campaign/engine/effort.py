"""The bound on how much work rules may do, shared by everything that one run or one figure sets off."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import thread_time

from campaign.engine.errors import RuleError

MOST_OPERATIONS = 500_000
MOST_SECONDS = 3
DEEPEST_FIGURES = 12


@dataclass
class Effort:
    operations: int = 0
    depth: int = 0
    began: float = field(default_factory=thread_time)
    _checked: int = 0

    def spend(self, operations: int = 1) -> None:
        self.operations += operations
        if self.operations - self._checked > 200:
            self._checked = self.operations
            # One operation costs more on a large roster, so the processor's time is a second bound.
            if self.operations > MOST_OPERATIONS or thread_time() - self.began > MOST_SECONDS:
                raise RuleError("This rule takes too much working out.")


_current: ContextVar[Effort | None] = ContextVar("effort", default=None)


@contextmanager
def bounded() -> Iterator[Effort]:
    """Join the effort that is under way, or begin one."""
    effort = _current.get() or Effort()
    if effort.depth > DEEPEST_FIGURES:
        raise RuleError("A figure or a modifier depends on itself.")
    token = _current.set(effort)
    effort.depth += 1
    try:
        yield effort
    finally:
        effort.depth -= 1
        _current.reset(token)
