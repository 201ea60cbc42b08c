"""The bound on how much work rules may do, shared by everything that one run or one figure sets off."""

from contextvars import ContextVar
from dataclasses import dataclass
from time import thread_time

from campaign.engine.errors import RuleError

MOST_OPERATIONS = 500_000
MOST_SECONDS = 3
DEEPEST_FIGURES = 12


@dataclass(slots=True)
class Effort:
    operations: int = 0
    depth: int = 0
    began: float = 0  # set at the first check, which most efforts never reach
    _checked: int = 0

    def spend(self, operations: int = 1) -> None:
        self.operations += operations
        if self.operations - self._checked > 200:
            self._checked, self.began = self.operations, self.began or thread_time()
            # One operation costs more on a large roster, so the processor's time is a second bound.
            if self.operations > MOST_OPERATIONS or thread_time() - self.began > MOST_SECONDS:
                raise RuleError("This rule takes too much working out.")


@dataclass
class Budget:
    """For all the runs that one request chains. Once it is spent, the rest wait for the next request."""

    operations: int = 0
    seconds: float = 0

    def charge(self, effort: Effort) -> None:
        self.operations += effort.operations
        self.seconds += effort.began and thread_time() - effort.began

    @property
    def spent(self) -> bool:
        return self.operations > MOST_OPERATIONS // 10 or self.seconds > MOST_SECONDS / 10


_current: ContextVar[Effort | None] = ContextVar("effort", default=None)


class bounded:  # a class, because a generator takes three times as long to enter
    """Join the effort that is under way, or begin one."""

    __slots__ = ("effort", "token")

    def __enter__(self) -> Effort:
        effort = self.effort = _current.get() or Effort()
        if effort.depth > DEEPEST_FIGURES:
            raise RuleError("A figure or a modifier depends on itself.")
        self.token = _current.set(effort)
        effort.depth += 1
        return effort

    def __exit__(self, *fault: object) -> None:
        self.effort.depth -= 1
        _current.reset(self.token)
