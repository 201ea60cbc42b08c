"""A pack's tables, put into words for the rules pages."""

import ast
import re
from dataclasses import dataclass

from django.utils.text import slugify

from campaign.engine.choices import Choose
from campaign.engine.expressions import Sentence
from campaign.engine.schema import Pack
from campaign.engine.tables import Row, Table

UNKNOWN = "…"


@dataclass(frozen=True)
class PrintedOption:
    label: str
    stakes: str
    risk: str
    limit: str


@dataclass(frozen=True)
class PrintedRow:
    """`faces` are the dice of a multiple, such as three 3s."""

    anchor: str
    roll: str
    faces: list[int]
    name: str
    text: str
    ruling: str
    options: list[PrintedOption]


def printed_rows(pack: Pack, table: Table) -> list[PrintedRow]:
    return [
        PrintedRow(
            anchor=f"row-{slugify(row.roll.replace('–', '-'))}",
            roll=row.roll.replace("-", "–"),
            faces=[int(face) for face in row.roll.split()] if re.fullmatch(r"\d( \d)+", row.roll) else [],
            name=row.name,
            text=readable(row.text, pack),
            ruling=row.ruling,
            options=_options(pack, row),
        )
        for row in table.rows
    ]


def _options(pack: Pack, row: Row) -> list[PrintedOption]:
    ways = [*(way for step in row.do if isinstance(step, Choose) for way in step.choose), *row.choose]
    return [
        PrintedOption(
            label=readable(way.label, pack),
            stakes=readable(way.stakes, pack),
            risk=readable(way.risk, pack),
            limit=readable(way.closed, pack) if way.only_if and "closed" in way.model_fields_set else "",
        )
        for way in ways
    ]


def readable(sentence: Sentence | None, pack: Pack) -> str:
    """The sentence with words in place of its expressions: `{warrior.name} flees` reads “The warrior flees”."""
    text = ""
    for place, part in enumerate(re.split(r"\{([^{}]+)\}", str(sentence or ""))):
        if place % 2:
            part = part if part.isdigit() else _words(ast.parse(part.strip(), mode="eval").body, pack)
            if not text or text.endswith((". ", "! ", "? ")):
                part = part[:1].upper() + part[1:]
        text += part
    return text


def _words(node: ast.expr, pack: Pack) -> str:
    match node:
        case ast.Constant(value=value):
            return str(value)
        case ast.Attribute(value=ast.Name(id="numbers"), attr=name) if name in pack.numbers:
            return str(pack.numbers[name])
        case ast.Attribute(value=ast.Name(id=name) | ast.Attribute(attr=name), attr="name" | "label"):
            return f"the {name.replace('_', ' ')}"
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return f"[{name.replace('_', ' ')}]"
        case ast.IfExp(body=one, orelse=other):
            return " / ".join(words for branch in (one, other) if (words := _words(branch, pack)))
    return UNKNOWN
