"""Working out an expression. Its tree is turned into functions once, since a roster page asks hundreds of times.

The tree has been checked by then: it holds only the nodes that are handled here.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.engine.errors import RuleError
from campaign.engine.expressions.effort import Effort
from campaign.engine.expressions.values import OPERATORS, Thing, flat, total

Names = Callable[[str], Any]
FUNCTIONS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "count": len, "sum": total, "any": any, "all": all}
_UNARY: dict[type[ast.unaryop], Callable[[Any], Any]] = {
    ast.Not: operator.not_,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda one, among: one in among,
    ast.NotIn: lambda one, among: one not in among,
}


@dataclass(slots=True)
class Scope:
    """`known` has the dice and whatever a list is being gone through with. `names` is asked for the rest."""

    known: dict[str, Any]
    names: Names
    effort: Effort

    def counted(self, value: Any) -> Any:
        if type(value) is list and len(value) >= 8:
            self.effort.spend(len(value) // 8)
        return value


Working = Callable[[Scope], Any]


def size_of(node: ast.AST) -> int:
    """What one working-out of it counts as, lists aside."""
    return sum(isinstance(each, ast.expr) for each in ast.walk(node))


def working_of(node: ast.expr) -> Working:
    match node:
        case ast.Constant(value=value):
            return lambda scope: value
        case ast.Name(id=name):
            return lambda scope: scope.known[name] if name in scope.known else scope.counted(scope.names(name))
        case ast.Attribute():
            return _attribute(node)
        case ast.Subscript():
            whole, part = working_of(node.value), working_of(node.slice)
            return lambda scope: whole(scope)[part(scope)]
        case ast.Call(func=ast.Name(id=name), args=[only]):
            function, argument = FUNCTIONS[name], working_of(only)
            return lambda scope: function(argument(scope))
        case ast.Call(func=ast.Name(id=name)):
            function, given = FUNCTIONS[name], [working_of(each) for each in node.args]
            return lambda scope: function(*[each(scope) for each in given])
        case ast.IfExp():
            test, then, otherwise = map(working_of, (node.test, node.body, node.orelse))
            return lambda scope: then(scope) if test(scope) else otherwise(scope)
        case ast.List() if all(isinstance(each, ast.Constant) for each in node.elts):
            values = ast.literal_eval(node)
            return lambda scope: values.copy()
        case ast.List():
            parts = [working_of(each) for each in node.elts]
            return lambda scope: flat([each(scope) for each in parts])
        case ast.ListComp() | ast.GeneratorExp():
            return _listing(node)
        case ast.BoolOp():
            return _and_or(node)
        case ast.UnaryOp():
            unary, operand = _UNARY[type(node.op)], working_of(node.operand)
            return lambda scope: unary(operand(scope))
        case ast.BinOp():
            binary, left, right = OPERATORS[type(node.op)], working_of(node.left), working_of(node.right)
            return lambda scope: binary(left(scope), right(scope))
        case ast.Compare(ops=[op], comparators=[other]):
            holds, left, right = _COMPARISONS[type(op)], working_of(node.left), working_of(other)
            return lambda scope: bool(holds(left(scope), right(scope)))
        case ast.Compare():
            return _comparison(node)
    raise ValueError("uses something that rules cannot use.")


def _attribute(node: ast.Attribute) -> Working:
    find, name = working_of(node.value), node.attr
    named = node.value.id if isinstance(node.value, ast.Name) else ""

    def work(scope: Scope) -> Any:
        owner = scope.known[named] if named in scope.known else find(scope)
        if isinstance(owner, Thing):
            value = owner.fact(name)
            return scope.counted(value) if type(value) is list else value
        if isinstance(owner, Mapping):
            return owner[name]
        raise RuleError(f"“{ast.unparse(node.value)}” has no “{name}”")

    return work


def _and_or(node: ast.BoolOp) -> Working:
    parts, settled_by = [working_of(each) for each in node.values], isinstance(node.op, ast.Or)

    def work(scope: Scope) -> Any:
        for part in parts:
            if bool(value := part(scope)) is settled_by:
                break
        return value

    return work


def _comparison(node: ast.Compare) -> Working:
    first = working_of(node.left)
    links = [(_COMPARISONS[type(op)], working_of(each)) for op, each in zip(node.ops, node.comparators, strict=True)]

    def work(scope: Scope) -> bool:
        left = first(scope)
        for holds, following in links:
            right = following(scope)
            if not holds(left, right):
                return False
            left = right
        return True

    return work


def _listing(node: ast.ListComp | ast.GeneratorExp) -> Working:
    going = _loop(node.generators, working_of(node.elt), size_of(node))
    return lambda scope: flat(going(scope))


def _loop(loops: list[ast.comprehension], element: Working, each_time: int) -> Working:
    first, *others = loops
    name, source = ast.unparse(first.target), working_of(first.iter)
    test = working_of(ast.BoolOp(ast.And(), first.ifs) if len(first.ifs) > 1 else first.ifs[0]) if first.ifs else None
    take, add = (_loop(others, element, each_time), list.extend) if others else (element, list.append)

    def work(scope: Scope) -> list[Any]:
        found: list[Any] = []
        values, known = list(source(scope)), scope.known.copy()
        scope.effort.spend(each_time * len(values))
        inner = Scope(known, scope.names, scope.effort)
        for known[name] in values:
            if test is None or test(inner):
                add(found, take(inner))
        return found

    return work
