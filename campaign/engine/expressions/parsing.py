"""The sums, conditions and sentences that packs are written with. They see plain values and `Thing`s only."""

import ast
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator
from pydantic_core import CoreSchema, core_schema

from campaign.engine.dice import take_dice, totals
from campaign.engine.errors import RuleError
from campaign.engine.expressions.effort import bounded
from campaign.engine.expressions.evaluating import FUNCTIONS, Names, Scope, Working, size_of, working_of
from campaign.engine.expressions.values import LARGEST_SUM, LONGEST_TEXT, UNSTORABLE
from campaign.engine.expressions.values import Thing as Thing

LONGEST_EXPRESSION = 400
DEEPEST_EXPRESSION = 20

_CONSTANTS: dict[str, Any] = {"true": True, "false": False, "yes": True, "no": False}
_ALLOWED = (
    *(ast.Expression, ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.IfExp, ast.List),
    *(ast.ListComp, ast.GeneratorExp, ast.comprehension, ast.expr_context),
    *(ast.BoolOp, ast.boolop, ast.UnaryOp, ast.Not, ast.USub, ast.UAdd, ast.Compare, ast.cmpop),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod),
)


class _Written:
    """Text in a pack that is parsed once, and stored as it was written."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and str(other) == self.text

    def __hash__(self) -> int:
        return hash(self.text)

    @classmethod
    def _read(cls, value: Any) -> Self:
        if not isinstance(value, str | int | _Written):
            raise ValueError("this must be a single value, not a list or a mapping")
        if len(str(value)) > LONGEST_TEXT or UNSTORABLE.search(str(value)):
            raise ValueError(f"this has at most {LONGEST_TEXT:,} characters, and no control characters")
        return cls(str(value))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        as_text = core_schema.plain_serializer_function_ser_schema(str)
        return core_schema.no_info_plain_validator_function(cls._read, serialization=as_text)


@lru_cache(maxsize=4096)
def _check(source: str) -> None:
    """The tree is let go. A pack has a thousand, and few of them are wanted again."""
    _parse(source)


def _parse(text: str) -> ast.expr:
    try:
        tree = ast.parse(text.replace("\n", " ").strip(), mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        hint = " To compare, write == instead of =." if re.search(r"(?<![<>=!])=(?!=)", text) else ""
        raise ValueError(f"is not a sum, a condition or dice.{hint}") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Div):
            raise ValueError("uses /. Write // to divide and round down.")
        if not isinstance(node, _ALLOWED) or not _plain(node):
            raise ValueError("uses something that rules cannot use.")
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) not in FUNCTIONS:
            raise ValueError(f"calls something other than {', '.join(FUNCTIONS)}.")
    if _depth(tree.body) > DEEPEST_EXPRESSION:
        raise ValueError(f"has more than {DEEPEST_EXPRESSION} levels. Work out a part of it with set.")
    return tree.body


@lru_cache(maxsize=4096)
def _compiled(source: str) -> tuple[Working, int]:
    tree = _parse(source)
    return working_of(tree), size_of(tree)


def _plain(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value=str(text)):
            return not UNSTORABLE.search(text)
        case ast.Constant(value=value):
            return isinstance(value, int) and value <= LARGEST_SUM
        case ast.comprehension(target=target, is_async=is_async):
            return isinstance(target, ast.Name) and not is_async
        case ast.Compare(comparators=[*middle, _]):
            return not any(isinstance(inner, ast.Compare) for each in middle for inner in ast.walk(each))
    return True


def _depth(node: ast.AST) -> int:
    level, depth = [node], 0
    while level := [child for each in level for child in ast.iter_child_nodes(each)]:
        depth += 1
    return depth


class Expression(_Written):
    """A sum or a condition, which may hold dice: `50+2D6`, `warband.gold >= 10`."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        if len(text) > LONGEST_EXPRESSION:
            raise ValueError(f"an expression has at most {LONGEST_EXPRESSION} characters")
        self.constant = int(text) if re.fullmatch(r"[-+]?[0-9]{1,9}", text) else None
        self._source, self.terms = take_dice(text if self.constant is None else str(self.constant))
        self.sides = [sides for term in self.terms for sides in term.sides]
        try:
            _check(self._source)
        except ValueError as fault:
            raise ValueError(f"“{text}” {fault}") from None

    @cached_property
    def tree(self) -> ast.expr:
        return _parse(self._source)

    def evaluate(self, names: Names, faces: Sequence[int] = ()) -> Any:
        if self.constant is not None:
            return self.constant
        known = _CONSTANTS | totals(self.terms, faces) if self.terms else _CONSTANTS
        try:
            work, size = _compiled(self._source)
            with bounded() as effort:
                effort.spend(size)
                return work(Scope(known, names, effort))
        except (ArithmeticError, LookupError, TypeError, ValueError, RecursionError) as fault:
            raise RuleError(f"“{self.text}” cannot be worked out: {fault}") from fault


def _without_dice(expression: Expression) -> Expression:
    if expression.terms:
        raise ValueError(f"“{expression}” cannot hold dice here; roll them in a step of their own")
    return expression


# An expression that is worked out without asking for a roll.
Fact = Annotated[Expression, AfterValidator(_without_dice)]


class Sentence(_Written):
    """Text with expressions in braces: `{warrior.name} recovers`."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        parts = re.split(r"\{([^{}]+)\}", text)
        self.parts = [_without_dice(Expression(part)) if place % 2 else part for place, part in enumerate(parts)]

    def fill(self, names: Names) -> str:
        text = "".join(part if isinstance(part, str) else _as_text(part.evaluate(names)) for part in self.parts)
        return text[:LONGEST_TEXT]


def _as_text(value: Any) -> str:
    return (", ".join(map(str, value)) if isinstance(value, list) else str(value))[:LONGEST_TEXT]
