"""The names that a game's expressions may use: what each gives, and how it is said. Checking and wording share it."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

NUMBER, TEXT, UNKNOWN = "number", "text", ""
Scope = Mapping[str, str]


def list_of(kind: str) -> str:
    return f"[{kind}"


def one_of(kind: str) -> str:
    """What going through it gives. A single thing counts as a list of one."""
    return kind.removeprefix("[")


@dataclass(frozen=True)
class Meaning:
    """`noun` says it as a value and `clause` as a condition: "{who} [is|is not] able".

    `ids` has the names of the ids that it holds. One that is `in_runs` is unknown to figures, modifiers and limits.
    `among` says that a list holds something: "{who} [knows|does not know] {what}".
    """

    noun: str = ""
    clause: str = ""
    kind: str = NUMBER
    ids: Mapping[str, str] = field(default_factory=dict)
    in_runs: bool = False
    among: str = ""


def said(clause: str, holds: bool = True) -> str:
    return re.sub(r"\[([^][|]*)\|([^][|]*)\]", lambda both: both[1 if holds else 2], clause)


@dataclass
class Glossary:
    """`facts` has, for each kind of thing, what may follow its dot. `phrases` are the pack's own words for names."""

    names: dict[str, Meaning]
    facts: dict[str, dict[str, Meaning]]
    phrases: Mapping[str, str]
    terms: Mapping[str, str] = field(default_factory=dict)

    def meaning(self, node: ast.expr, scope: Scope) -> Meaning | None:
        match node:
            case ast.Name(id=name):
                return None if name in scope else self.names.get(name)
            case ast.Attribute(value=owner, attr=name):
                kind = self.kind(owner, scope)
                among = [self.facts[kind]] if kind in self.facts else self.facts.values()
                return next((facts[name] for facts in among if name in facts), None)
        return None

    def kind(self, node: ast.expr, scope: Scope) -> str:
        """What an expression gives, as far as can be told without a roster."""
        match node:
            case ast.Name(id=name) if name in scope:
                return scope[name]
            case ast.Name(id=name):
                return self.names[name].kind if name in self.names else UNKNOWN
            case ast.Attribute(value=owner, attr=name):
                meaning = self.facts.get(self.kind(owner, scope), {}).get(name)
                return meaning.kind if meaning else UNKNOWN
            case ast.Constant(value=value):
                return TEXT if isinstance(value, str) else NUMBER
            case ast.Compare() | ast.UnaryOp() | ast.Call(func=ast.Name(id="count" | "sum" | "any" | "all")):
                return NUMBER
            case ast.List():
                return list_of(UNKNOWN)
            case ast.ListComp() | ast.GeneratorExp():
                return list_of(self.kind(node.elt, self.inside(node, scope)))
            case ast.Subscript(value=whole):
                kind = self.kind(whole, scope)
                return one_of(kind) if kind.startswith("[") else UNKNOWN
            case ast.BoolOp(values=[*parts]):
                kinds = {self.kind(part, scope) for part in parts}
            case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
                kinds = {self.kind(one, scope), self.kind(other, scope)}
            case _:
                return UNKNOWN
        return kinds.pop() if len(kinds) == 1 else UNKNOWN

    def inside(self, node: ast.ListComp | ast.GeneratorExp, scope: Scope) -> Scope:
        for loop in node.generators:
            scope = {**scope, ast.unparse(loop.target): one_of(self.kind(loop.iter, scope))}
        return scope
