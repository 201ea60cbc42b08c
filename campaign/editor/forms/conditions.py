"""A condition as lines picked from a list, joined by "and" or by "or". What the list lacks stays as typed."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaign.editor.forms.fields import OTHER, Node, Sent
from campaign.engine.packs.labels import Options

MOST_CLAUSES = 12


@dataclass(frozen=True)
class Clause:
    """`pick` is a condition from the list, with `number` for its `#`; or `OTHER`, with `text`."""

    pick: str = ""
    number: str = ""
    text: str = ""

    def written(self, alone: bool) -> str:
        if self.pick != OTHER:
            return self.pick.replace("#", self.number)
        return self.text if alone or not re.search(r"\b(and|or|if)\b", self.text) else f"({self.text})"


def _clause(text: str, known: set[str]) -> Clause:
    if text in known and "#" not in text:
        return Clause(text)
    if (counted := re.fullmatch(r"(.* )(\d*)", text)) and f"{counted[1]}#" in known:
        return Clause(f"{counted[1]}#", counted[2])
    return Clause(OTHER, text=text)


def take_apart(text: str, known: set[str]) -> tuple[str, list[Clause]]:
    """The joining word, and the clauses."""
    text = " ".join(text.splitlines()).strip()
    whole = "or", [_clause(text, known)] if text else []
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return whole
    if not isinstance(tree, ast.BoolOp) or len(tree.values) > MOST_CLAUSES:
        return whole
    clauses = [_clause(ast.get_source_segment(text, part) or "", known) for part in tree.values]
    if all(clause.pick == OTHER for clause in clauses):
        return whole
    return "and" if isinstance(tree.op, ast.And) else "or", clauses


@dataclass(kw_only=True)
class Condition(Node):
    template = "condition"

    groups: Mapping[str, Options]
    required: bool = False

    def __post_init__(self) -> None:
        known = {pick for options in self.groups.values() for pick in options}
        self.joiner, self.clauses = take_apart(self.value or "", known)

    @property
    def lines(self) -> list[Clause]:
        """With an empty one where the person has just asked for it."""
        spare = (self.spot and len(self.clauses) < MOST_CLAUSES) or (self.required and not self.clauses)
        return [*self.clauses, Clause()] if spare else self.clauses

    def read(self, sent: Sent) -> Any:
        if sent.pressed("add", self):
            sent.spot = self.place
        if f"{self.name}|0" not in sent.data:
            return self.value
        clauses = []
        for name in (f"{self.name}|{line}" for line in range(MOST_CLAUSES)):
            pick, text = sent.text(name), sent.text(f"{name}|text")
            if pick == OTHER and text:
                clauses.append(Clause(OTHER, text=text))
            elif pick and pick != OTHER:
                clauses.append(Clause(pick, (sent.text(f"{name}|number") or "1") if "#" in pick else ""))
        joiner = "and" if sent.text(f"{self.name}|joiner", self.joiner) == "and" else "or"
        if (joiner, clauses) == (self.joiner, self.clauses):
            return self.value
        return f" {joiner} ".join(clause.written(len(clauses) == 1) for clause in clauses) or None
