"""A short way to the value of `thing.name` in a template. Anything unusual goes Django's way."""

from collections.abc import Callable
from functools import lru_cache
from types import MethodType
from typing import Any

from django.template import Context, Variable, VariableDoesNotExist
from django.template.base import FilterExpression

Finding = Callable[[Context], Any]
_MISSING = object()


@lru_cache(maxsize=512)
def _has_keys(kind: type) -> bool:
    return hasattr(kind, "__getitem__")


def _called(value: Any) -> Any:
    if type(value) is not MethodType:
        raise LookupError
    marks = vars(value.__func__)
    if "alters_data" in marks or "do_not_call_in_templates" in marks:
        raise LookupError
    return value()


def _finder(variable: Variable, missing: Any) -> Finding:
    assert variable.lookups
    first, *rest = variable.lookups

    def find(context: Context) -> Any:
        for known in reversed(context.dicts):
            if first in known:
                value: Any = known[first]
                break
        else:
            return missing
        try:
            for step in rest:
                if callable(value):
                    value = _called(value)
                kind = type(value)
                if _has_keys(kind):  # type: ignore[arg-type]
                    try:
                        value = value[step]
                        continue
                    except (TypeError, KeyError):
                        pass
                if (value := getattr(value, step, _MISSING)) is _MISSING:
                    if hasattr(kind, step) or step.isdigit():
                        raise LookupError
                    return missing
            return _called(value) if callable(value) else value
        except Exception:  # Django knows which of them to keep quiet about
            return usually(context)

    def usually(context: Context) -> Any:
        try:
            return Variable.resolve(variable, context)
        except VariableDoesNotExist:
            return missing

    return find


def _is_looked_up(variable: object) -> bool:
    return isinstance(variable, Variable) and bool(variable.lookups) and not variable.translate


def value_of(expression: FilterExpression, missing: str | None = "") -> Finding:
    """`missing` stands for what is not there: a page shows nothing for it, and a condition or a loop sees None."""
    variable: Any = expression.var
    if not expression.filters:
        if _is_looked_up(variable):
            return _finder(variable, missing)
        if not isinstance(variable, Variable):
            return lambda context: variable
        if not variable.translate:
            return lambda context: variable.literal
    quicken(expression)
    return lambda context: expression.resolve(context, missing is None)


class _Quick(Variable):
    def __init__(self, usual: Variable) -> None:
        super().__init__(usual.var)
        self._find = _finder(usual, _MISSING)

    def resolve(self, context: Any) -> Any:
        if (value := self._find(context)) is _MISSING:
            raise VariableDoesNotExist("Failed lookup for %s", (self.var,))
        return value


def quicken(expression: FilterExpression) -> None:
    """For one that Django goes on resolving itself."""
    if _is_looked_up(expression.var):
        expression.var = _Quick(expression.var)
