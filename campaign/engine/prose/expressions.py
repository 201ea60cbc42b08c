"""Expressions in English: `warband.gold >= 10` reads “the warband's gold is at least 10”."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from campaign.engine.dice import Term, term_name
from campaign.engine.expressions.glossary import Glossary, Meaning, Scope, one_of, said

TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.FloorDiv: "÷", ast.Mod: "modulo"}
_COMPARED = {
    ast.Eq: "[is|is not]",
    ast.NotEq: "[is not|is]",
    ast.Lt: "is [less than|at least]",
    ast.LtE: "is [at most|more than]",
    ast.Gt: "is [more than|at most]",
    ast.GtE: "is [at least|less than]",
}


def listed(parts: Iterable[object], joint: str = "and") -> str:
    """Such as: A, B and C."""
    names = list(map(str, parts))
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _dice(term: Term) -> str:
    return f"{term.count if term.count > 1 else ''}D{term.die}{f'×{term.times}' if term.times > 1 else ''}"


@dataclass(frozen=True)
class Phrasing:
    """`scope` has the kinds of the names that a list comprehension has bound."""

    glossary: Glossary
    terms: Sequence[Term] = ()
    scope: Scope = field(default_factory=dict)

    def _meaning(self, node: ast.expr) -> Meaning:
        name = node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
        meaning = self.glossary.meaning(node, self.scope) or Meaning(kind="")
        if name in self.glossary.phrases and name not in self.scope:
            phrase = self.glossary.phrases[name]
            # A phrase about somebody is for a fact, and any other for a name that stands alone.
            if ("{who}" in phrase) == isinstance(node, ast.Attribute):
                return replace(meaning, clause=phrase) if "|" in phrase else replace(meaning, noun=phrase)
        return meaning

    def _about(self, phrase: str, node: ast.expr) -> str:
        return phrase.replace("{who}", self.noun(node.value)) if isinstance(node, ast.Attribute) else phrase

    def is_clause(self, node: ast.expr) -> bool:
        meaning = self._meaning(node)
        return bool(meaning.clause and not meaning.noun)

    def noun(self, node: ast.expr, ids: Mapping[str, str] | None = None) -> str:
        meaning = self._meaning(node)
        if meaning.noun:
            return self._about(meaning.noun, node)
        match node:
            case _ if meaning.clause:
                return f"1 if {self.clause(node)}"
            case ast.Constant(value=str(text)):
                return (ids or {}).get(text) or f"“{text}”"
            case ast.Constant(value=value):
                return str(value)
            case ast.Name(id=name):
                return self._name(name)
            case ast.Attribute(value=owner, attr=name):
                return f"{self.noun(owner)}'s {name.replace('_', ' ')}"
            case ast.Subscript(value=whole, slice=ast.Constant(value=0)):
                return f"the first of {self.noun(whole)}"
            case ast.Subscript(value=whole, slice=key):
                return f"{self.noun(whole)} of {self.noun(key, self._meaning(whole).ids)}"
            case ast.List(elts=parts):
                return listed([self.noun(part, ids) for part in parts]) or "none"
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return f"{'−' if isinstance(sign, ast.USub) else ''}{self._operand(operand)}"
            case ast.BinOp():
                return self._sum(node)
            case ast.IfExp(test=test, body=one, orelse=other):
                return f"{self._operand(one)} if {self.clause(test)}, otherwise {self.noun(other)}"
            case ast.BoolOp(op=ast.Or(), values=parts) if not any(map(self.is_clause, parts)):
                return ", or failing that ".join(self._operand(part) for part in parts)
            case ast.ListComp() | ast.GeneratorExp():
                return self._list(node)
            case ast.Call(func=ast.Name(id="count" | "sum" | "min" | "max" as function), args=given):
                return self._call(function, given)
            case ast.BoolOp() | ast.Compare() | ast.UnaryOp() | ast.Call(func=ast.Name(id="any" | "all"), args=[_]):
                return f"whether {self.clause(node)}"
        return ast.unparse(node)

    def _name(self, name: str) -> str:
        dice = {term_name(place): term for place, term in enumerate(self.terms)}
        if name in dice:
            return _dice(dice[name])
        if name in TRUTHS:
            return "yes" if TRUTHS[name] else "no"
        if name in self.scope:
            kind = self.scope[name]
            return f"that {self.glossary.terms.get(kind, kind) if kind in self.glossary.facts else 'one'}"
        return f"“{name.replace('_', ' ')}”"

    def _operand(self, node: ast.expr) -> str:
        bare = isinstance(node, ast.Constant | ast.Name | ast.Attribute | ast.Subscript | ast.List | ast.UnaryOp)
        return self.noun(node) if bare and not self.is_clause(node) else f"({self.noun(node)})"

    def _sum(self, node: ast.BinOp) -> str:
        match node:
            case ast.BinOp(ast.BinOp(whole, ast.Add(), ast.Constant(1)), ast.FloorDiv(), ast.Constant(2)):
                return f"half of {self._operand(whole)}, rounded up"
            case ast.BinOp(whole, ast.FloorDiv(), ast.Constant(2)):
                return f"half of {self._operand(whole)}, rounded down"
            case ast.BinOp(left, ast.Add(), ast.List() as more):
                return f"{self.noun(left)} and {self.noun(more)}"
        adding = ast.Add | ast.Sub
        chain = isinstance(node.op, adding) and isinstance(node.left, ast.BinOp) and isinstance(node.left.op, adding)
        text = f"{self.noun(node.left) if chain else self._operand(node.left)} {_SIGNS[type(node.op)]}"
        return f"{text} {self._operand(node.right)}{', rounded down' if isinstance(node.op, ast.FloorDiv) else ''}"

    def _call(self, function: str, given: list[ast.expr]) -> str:
        match function, given:
            case "max", [ast.Constant(value=least), value]:
                return f"{self.noun(value)} (at least {least!s})"
            case "min", [ast.Constant(value=most), value]:
                return f"{self.noun(value)} (at most {most!s})"
        start = {"count": "the number of", "sum": "the total of", "min": "the lowest of", "max": "the highest of"}
        parts = [self.noun(part) for part in given]
        return f"{start[function]} {listed(parts).removeprefix('the ') if function == 'count' else listed(parts)}"

    def _among(self, node: ast.ListComp | ast.GeneratorExp) -> tuple["Phrasing", str]:
        inner = replace(self, scope=self.glossary.inside(node, self.scope))
        tests = [inner.clause(test) for loop in node.generators for test in loop.ifs]
        whole = listed([self.noun(loop.iter) for loop in node.generators])
        return inner, f"{whole} (where {listed(tests)})" if tests else whole

    def _list(self, node: ast.ListComp | ast.GeneratorExp) -> str:
        inner, among = self._among(node)
        if isinstance(node.elt, ast.Name) and node.elt.id in inner.scope:
            return among
        each = re.sub(r"^that \w+'s", "the", inner.noun(node.elt))
        return f"{each} of each of {among}"

    def clause(self, node: ast.expr, holds: bool = True) -> str:
        meaning = self._meaning(node)
        if meaning.clause:
            return self._about(said(meaning.clause, holds), node)
        match node:
            case ast.Name(id=name) if name in TRUTHS:
                return "always" if TRUTHS[name] == holds else "never"
            case ast.Compare(ast.Name(id="turn"), [ast.Gt()], [ast.Constant(1)]):
                return said("this [is not|is] the first time round", holds)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self.clause(operand, not holds)
            case ast.BoolOp(op=op, values=parts):
                clauses = [f"({self.clause(p, holds)})" if _compound(p) else self.clause(p, holds) for p in parts]
                return _joined(clauses, "and" if isinstance(op, ast.And) == holds else "or")
            case ast.Compare(left=left, ops=ops, comparators=rest):
                pairs = zip([left, *rest], ops, rest, strict=False)
                return listed([self._compared(*pair, holds) for pair in pairs], "and" if holds else "or")
            case ast.Call(func=ast.Name(id="any" | "all" as how), args=[ast.ListComp() | ast.GeneratorExp() as each]):
                inner, among = self._among(each)
                many = said("[one|none]" if how == "any" else "[all|not all]", holds)
                return f"for {many} of {among}, {inner.clause(each.elt)}"
            case ast.Call(func=ast.Name(id="any" | "all" as how), args=[whole]):
                return f"{said('[one|none]' if how == 'any' else '[all|not all]', holds)} of {self.noun(whole)} holds"
        kind = self.glossary.kind(node, self.scope)
        if one_of(kind) != kind:
            return f"there {said('[is at least one|are none]', holds)} of {self.noun(node)}"
        if not kind and not meaning.noun and isinstance(node, ast.Name):
            return f"{self.noun(node)} {said('[holds|does not hold]', holds)}"
        return f"{self.noun(node)} {said('[is not|is]', holds)} 0"

    def _compared(self, left: ast.expr, op: ast.cmpop, right: ast.expr, holds: bool) -> str:
        ids = self._meaning(left).ids or self._meaning(right).ids
        if not isinstance(op, ast.In | ast.NotIn):
            verb = _COMPARED.get(type(op), "[is|is not]" if isinstance(op, ast.Is) else "[is not|is]")
            return f"{self.noun(left, ids)} {said(verb, holds)} {self.noun(right, ids)}"
        verb = said("[is|is not]", holds == isinstance(op, ast.In))
        if among := self._meaning(right).among:
            what = re.sub("^“(.*)”$", lambda id: capital(id[1].replace("-", " ")), self.noun(left, ids))
            return self._about(said(among, holds == isinstance(op, ast.In)), right).replace("{what}", what)
        if isinstance(right, ast.List):
            return f"{self.noun(left)} {verb} {listed([self.noun(each, ids) for each in right.elts], 'or')}"
        return f"{self.noun(left, ids)} {verb} among {self.noun(right)}"


def _compound(node: ast.expr) -> bool:
    return isinstance(node, ast.BoolOp) or (isinstance(node, ast.UnaryOp) and _compound(node.operand))


def _joined(clauses: list[str], joint: str) -> str:
    """“The warband is Evil or Chaotic”, without saying the start twice."""
    start = re.match(r"(the|that) \w+ is (?!not)", clauses[0])
    if start and all(clause.startswith(start[0]) and " is not " not in clause for clause in clauses):
        return start[0] + listed([clause.removeprefix(start[0]) for clause in clauses], joint)
    return listed(clauses, joint)
