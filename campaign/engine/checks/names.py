"""Names and facts in expressions that mean nothing, such as `warior.S` or `warband.god`."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from rapidfuzz import fuzz, process

from campaign.engine.errors import PackFault
from campaign.engine.expressions.glossary import NUMBER, UNKNOWN, Glossary, Scope, one_of
from campaign.engine.expressions.parsing import Expression, Sentence
from campaign.engine.packs.references import did_you_mean
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Step
from campaign.engine.packs.walking import Written
from campaign.engine.prose.expressions import TRUTHS


def faults(pack: Pack, parts: Sequence[Written], excused: Collection[str] = ()) -> Iterator[PackFault]:
    glossary = pack.glossary()
    given = _given(glossary, parts)
    for part in parts:
        if not isinstance(part.value, Expression | Sentence):
            continue
        if part.field in part.rule.subjects and _is_a_number(part.value):
            yield PackFault(f"“{part.value}” is a number, and this must name someone or something", part.path)
        reader = _Reader(glossary, given, part.field in part.rule.at_rest, excused)
        for expression in part.value.parts if isinstance(part.value, Sentence) else [part.value]:
            if isinstance(expression, Expression) and expression.constant is None:
                scope = {} if reader.at_rest else given
                for message in dict.fromkeys(reader.faults(expression.tree, scope)):
                    yield PackFault(message, part.path)
                if part.field in part.rule.amounts and glossary.kind(expression.tree, scope) not in (NUMBER, UNKNOWN):
                    yield PackFault(f"“{expression}” must give a number", part.path)


def _is_a_number(written: Expression | Sentence) -> bool:
    """0 is nobody."""
    return isinstance(written, Expression) and bool(written.constant or written.terms)


def _given(glossary: Glossary, parts: Sequence[Written]) -> dict[str, str]:
    """The names that steps give, and their kinds. A procedure sees its caller's, so they count for the whole pack."""
    kinds: dict[str, set[str]] = defaultdict(set)
    for step in (part.value for part in parts if isinstance(part.value, Step)):
        for name, value in step.gives().items():
            kind = glossary.kind(value.tree, {}) if value else NUMBER
            kinds[name].add(one_of(kind) if getattr(step, "as_", None) == name else kind)
    for name in (part.value for part in parts if part.field == "takes" and isinstance(part.value, str)):
        kinds[name].add(UNKNOWN)
    for name in kinds.keys() & glossary.names.keys():
        kinds[name] = kinds[name] - {UNKNOWN, "["} | {glossary.names[name].kind}
    return {name: each.pop() if len(each) == 1 else UNKNOWN for name, each in kinds.items()}


class _Reader:
    def __init__(self, glossary: Glossary, given: Scope, at_rest: bool, excused: Collection[str]) -> None:
        self.glossary, self.given, self.at_rest, self.excused = glossary, given, at_rest, excused

    def faults(self, node: ast.AST, scope: Scope) -> Iterator[str]:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(id=name):
                yield from self._name(name, scope)
            case ast.Attribute():
                yield from self._fact(node, scope)
            case ast.Call(args=given):
                children = list(given)
            case ast.ListComp() | ast.GeneratorExp():
                scope = self.glossary.inside(node, scope)
            case ast.Compare(left=left, comparators=[right]):
                for one, other in ((left, right), (right, left)):
                    if (meaning := self.glossary.meaning(one, scope)) and meaning.ids:
                        yield from self._misspelt(other, meaning.ids)
        for child in children:
            yield from self.faults(child, scope)

    def _name(self, name: str, scope: Scope) -> Iterator[str]:
        if name in scope or name in TRUTHS or name in self.excused or re.fullmatch(r"dice__\d+", name):
            return
        meaning = self.glossary.names.get(name)
        if self.at_rest and (meaning.in_runs if meaning else name in self.given):
            yield f"“{name}” is known only while steps are being taken, and this is worked out at any time."
        elif not meaning and re.fullmatch(r"[dD]\w?|[dD]\d\w*", name):
            yield f"“{name}” is not dice. Write them like D6, 2D6 or D6x10."
        elif not meaning:
            owners = [
                kind for kind, facts in self.glossary.facts.items() if name in facts and kind in self.glossary.names
            ]
            hint = (
                f" Did you mean “{owners[0]}.{name}”?" if owners else did_you_mean(name, [*self.glossary.names, *scope])
            )
            yield f"“{name}” means nothing here.{hint}"

    def _fact(self, node: ast.Attribute, scope: Scope) -> Iterator[str]:
        kind, facts = self.glossary.kind(node.value, scope), self.glossary.facts
        if kind and kind not in facts:
            what = "a list" if one_of(kind) != kind else "a single value"
            yield f"“{ast.unparse(node.value)}” is {what}, so it has no “{node.attr}”."
        elif not self.glossary.meaning(node, scope) and node.attr not in self.excused:
            known = facts[kind] if kind else [name for each in facts.values() for name in each]
            yield f"“{ast.unparse(node)}” means nothing.{did_you_mean(node.attr, known)}"

    def _misspelt(self, node: ast.expr, ids: Mapping[str, str]) -> Iterator[str]:
        """Only a near miss counts, as a roster may still hold what has left the pack."""
        for each in node.elts if isinstance(node, ast.List) else [node]:
            id = each.value if isinstance(each, ast.Constant) else None
            if isinstance(id, str) and id not in ids and id not in self.excused:
                near = process.extractOne(id.lower(), list(ids), scorer=fuzz.ratio, score_cutoff=88)
                if near:
                    yield f"“{id}” is not an id in these rules. Did you mean “{near[0]}”?"
