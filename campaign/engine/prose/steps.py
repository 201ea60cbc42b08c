"""Steps in plain words. Each verb describes itself, so that what is read is what is played."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from campaign.engine.expressions.parsing import Expression, Sentence
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Step, rules_within
from campaign.engine.prose.expressions import Phrasing, capital, listed
from campaign.engine.prose.points import Point

# A called procedure is told in place if it is this small and this near the top. Otherwise it is linked.
LARGEST_TOLD = 16
DEEPEST_TOLD = 2


def in_words(steps: Sequence[Step], pack: Pack) -> list[Point]:
    return Words(pack).steps(steps)


def _goes_without_saying(point: Point) -> bool:
    """Narration with a blank in it only repeats the result of a step."""
    return point.kind == "routine" or (point.kind == "told" and "[" in point.text)


def _without_blanks(point: Point) -> Point:
    return replace(point, aside="") if "[" in point.aside and not point.text.endswith(".") else point


class Words:
    """What a verb needs in order to describe itself. `plain` words are for players, and leave out the routine."""

    def __init__(self, pack: Pack, plain: bool = False) -> None:
        self.pack, self.plain = pack, plain
        self.glossary = pack.glossary()
        self._telling: list[str] = []

    def steps(self, steps: Sequence[Step]) -> list[Point]:
        points = []
        for step in steps:
            own = step.describe(self)
            own = [Point(own)] if isinstance(own, str) else [own] if isinstance(own, Point) else own
            if self.plain:
                own = [_without_blanks(point) for point in own if not _goes_without_saying(point)]
            points += self.headed(f"If {self.condition(step.only_if)}", own) if step.only_if else own
        return points

    def summed_up(self, summary: str, points: list[Point]) -> list[Point]:
        """For a player, what the author wrote stands in for what is generated."""
        return [Point(line, kind="written") for line in summary.splitlines()] if self.plain and summary else points

    def headed(self, heading: str, points: list[Point]) -> list[Point]:
        """Nothing for no points, and one line for a single plain one."""
        if len(points) == 1 and not points[0].under and points[0].kind in ("step", "written"):
            return [replace(points[0], text=f"{heading}: {points[0].text}")]
        return [Point(f"{heading}:", points)] if points else []

    def branch(self, heading: str, steps: Sequence[Step]) -> list[Point]:
        return self.headed(heading, self.steps(steps))

    def value(self, expression: Expression) -> str:
        return Phrasing(self.glossary, expression.terms).noun(expression.tree)

    def condition(self, expression: Expression, holds: bool = True) -> str:
        return Phrasing(self.glossary, expression.terms).clause(expression.tree, holds)

    def where(self, expression: Expression | None) -> str:
        return f", where {self.condition(expression)}" if expression else ""

    def signed(self, expression: Expression) -> tuple[bool, str]:
        """Whether it is a gain, and how much without its minus."""
        tree = expression.tree
        loss = tree.operand if isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.USub) else None
        return loss is None, Phrasing(self.glossary, expression.terms).noun(loss or tree)

    def so_many(self, amount: str, unit: str) -> str:
        """“2D6 gold”, but “gold equal to the roll”."""
        plain = all(character in "0123456789D×+−() " for character in amount)
        return f"{amount} {unit}" if plain else f"{unit} equal to {amount}"

    def name(self, name: str) -> str:
        return name if name.isdigit() else Phrasing(self.glossary).noun(ast.Name(name))

    def notes(self, values: Mapping[str, Expression]) -> str:
        """What naming these values means: “the fee is 20 and he is still climbing”."""
        phrasing, parts = Phrasing(self.glossary), []
        for name, value in values.items():
            if value.text == "[]":
                parts.append(f"{self.name(name)} are none so far")
            elif value.text.startswith(f"{name} + [") and isinstance(value.tree, ast.BinOp):
                parts.append(f"{phrasing.noun(value.tree.right)} is one of {self.name(name)}")
            elif change := re.fullmatch(rf"{re.escape(name)} ([-+]) (\w+)", value.text):
                parts.append(f"{self.name(name)} goes {'up' if change[1] == '+' else 'down'} by {self.name(change[2])}")
            elif not phrasing.is_clause(ast.Name(name)):
                listing = self.glossary.kind(value.tree, {}).startswith("[")
                parts.append(f"{self.name(name)} {'are' if listing else 'is'} {self.value(value)}")
            elif (truth := self.condition(value)) in ("always", "never"):
                parts.append(phrasing.clause(ast.Name(name), truth == "always"))
            else:
                parts.append(f"{phrasing.clause(ast.Name(name))} if {truth}")
        return listed(parts)

    def sentence(self, sentence: Sentence | None) -> str:
        """With words in place of its expressions: `{warrior.name} flees` reads “The warrior flees”."""
        text = ""
        for part in sentence.parts if sentence else ():
            if isinstance(part, Expression):
                part = self._blank(part.tree)
                part = capital(part) if not text or text.endswith((". ", "! ", "? ")) else part
            text += part
        return text

    def _blank(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=value):
                return str(value)
            case ast.IfExp(body=one, orelse=other):
                return " / ".join(filter(None, [self._blank(one), self._blank(other)]))
            case ast.Attribute(value=owner, attr="name"):
                return Phrasing(self.glossary).noun(owner)
            case ast.Attribute(value=ast.Name(id="rules"), attr=name) if name in self.pack.numbers:
                return str(self.pack.numbers[name])
            case ast.Attribute(value=ast.Name(id="resource_names")):
                return Phrasing(self.glossary).noun(node)
        return f"[{Phrasing(self.glossary).noun(node)}]"

    def procedure_name(self, id: str) -> str:
        procedure = self.pack.procedures.get(id)
        return (procedure and procedure.name) or capital(id.replace("-", " "))

    def call(self, id: str, values: Mapping[str, Expression], start: str = "") -> list[Point]:
        """A called procedure, told in place or linked. One with a `start` or a `text` of its own is always linked."""
        given = self.notes({name: value for name, value in values.items() if value.text != name})
        procedure = self.pack.procedures.get(id)
        if procedure and procedure.text:
            return [Point(f"{self.procedure_name(id)}.", aside=procedure.text, link=("procedures", id))]
        small = procedure and len(list(islice(rules_within(procedure.do), LARGEST_TOLD + 1))) <= LARGEST_TOLD
        if start or not (procedure and small) or id in self._telling or len(self._telling) >= DEEPEST_TOLD:
            text = f"{start or 'Follow'} “{self.procedure_name(id)}”{f', where {given}' if given else ''}."
            return [Point(text, kind="working" if given else "step", link=("procedures", id))]
        self._telling.append(id)
        points = self.steps(procedure.do)
        self._telling.pop()
        if given and points:
            return [Point(f"{self.procedure_name(id)}, where {given}:", points, "working")]
        return points
