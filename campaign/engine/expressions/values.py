"""What an expression may come to: plain values and `Thing`s, and arithmetic that stays within them."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from campaign.engine.errors import RuleError

LARGEST_NUMBER = 1_000_000
LARGEST_SUM = 1_000_000_000
LONGEST_TEXT = 2_000
LONGEST_LIST = 2_000
# Control characters and lone surrogates, which a database or a spreadsheet refuses.
UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def whole(value: Any, about: object) -> int:
    if not isinstance(value, int) or abs(value) > LARGEST_NUMBER:
        raise RuleError(f"“{about}” must give a whole number within {LARGEST_NUMBER:,}.")
    return int(value)


@cache
def _holds_others(kind: type) -> bool:
    return issubclass(kind, list | Mapping)


def flat(values: list[Any]) -> list[Any]:
    """A list of lists could double in size at every step."""
    if len(values) > LONGEST_LIST or (values and any(map(_holds_others, set(map(type, values))))):
        raise ValueError(f"a list holds at most {LONGEST_LIST:,} things, and no other list")
    return values


def _arithmetic(operation: Callable[[int, int], int]) -> Callable[[Any, Any], int]:
    def bounded(left: Any, right: Any) -> int:
        if not (isinstance(left, int) and isinstance(right, int)):
            raise TypeError("it does arithmetic on something that is not a number")
        if abs(result := operation(left, right)) > LARGEST_SUM:
            raise ValueError(f"it passes {LARGEST_SUM:,}")
        return result

    return bounded


_sum = _arithmetic(operator.add)


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, list) and isinstance(right, list):
        return flat(left + right)
    if isinstance(left, str) and isinstance(right, str):
        if len(left) + len(right) > LONGEST_TEXT:
            raise ValueError(f"a text has at most {LONGEST_TEXT:,} characters")
        return left + right
    return _sum(left, right)


def total(values: list[Any]) -> int:
    return _sum(sum(values), 0)


OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: _add,
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
}


class Thing:
    """Something that a rule can ask about, pick or change, such as a warrior."""

    kind = ""

    @property
    def id(self) -> str:
        raise NotImplementedError

    @property
    def label(self) -> str:
        raise NotImplementedError

    @property
    def detail(self) -> str:
        """What helps when picking it."""
        return ""

    def fact(self, name: str) -> Any:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and (self.kind, self.id) == (other.kind, other.id)

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return self.label
