"""The reference to verbs and names, made from the code."""

import inspect
from collections.abc import Iterator
from typing import Any, get_args

from pydantic.fields import FieldInfo

from campaign.engine.expressions.glossary import Meaning, said
from campaign.engine.packs.schema import SCHEMAS, Pack, lineage_of
from campaign.engine.packs.steps import VERBS, Rule, Step


def verbs_page(command: str) -> str:
    lines = [
        "# Verbs and names",
        "",
        f"`{command}` makes this page from the code. [Writing a pack](packs.md) is the guide.",
    ]
    lines += ["", "Every step may also have `only_if`, a condition. A key with no default must be given."]
    parts: dict[str, type[Rule]] = {}
    for games in sorted({kind.games for kind in VERBS.values()}):
        lines += ["", f"## Verbs of {f'`game: {games[0]}`' if games else 'every game'}"]
        for verb, kind in sorted((verb, kind) for verb, kind in VERBS.items() if kind.games == games):
            lines += _entry(f"`{verb}`", kind, skip="only_if")
            parts |= {p.__name__: p for each in kind.model_fields.values() for p in _parts_in(each.annotation)}
    lines += ["", "## Parts of steps"]
    for name, part in sorted(parts.items()):
        lines += _entry(name, part)
    lines += ["", "## Names", "", "Those marked * are known only while steps are being taken."]
    for name, game in sorted(SCHEMAS.items(), reverse=True):
        if len(lineage_of(game)) == 1 and any(name in kind.games for kind in VERBS.values()):
            lines += _names(name, game)
    return "\n".join(lines) + "\n"


def _names(name: str, game: type[Pack]) -> list[str]:
    empty: dict[str, Any] = {key: {} for key, field in game.model_fields.items() if field.is_required()}
    glossary = game.model_construct(**empty).glossary()
    lines = ["", f"### In `game: {name}`", "", *_meanings(glossary.names)]
    for owner, facts in glossary.facts.items():
        if facts:
            lines += ["", f"#### Facts of {'an' if owner[0] in 'aeio' else 'a'} {owner}", "", *_meanings(facts)]
    return lines


def _entry(title: str, kind: type[Rule], skip: str = "") -> list[str]:
    fields = sorted(
        kind.model_fields.values(), key=lambda field: (f"`{field.alias}`" != title, not field.is_required())
    )
    rows = [f"| `{field.alias}` | {_takes(field)} | {_default(field)} |" for field in fields if field.alias != skip]
    return ["", f"### {title}", "", inspect.getdoc(kind) or "", "", "| Key | Takes | Default |", "|---|---|---|", *rows]


def _takes(field: FieldInfo) -> str:
    written = f"{field.annotation} {field.metadata}"
    if "steps.Step," in written and not written.startswith("dict"):
        return "steps"
    parts = " or ".join(f"[{part.__name__}](#{part.__name__.lower()})" for part in _parts_in(field.annotation))
    words = {
        "Sentence": "a text",
        "_without_dice": "an expression",
        "Expression": "an expression, with or without dice",
        "refers_to": "an id",
        "_check_fighter": "an id",
        "_check_span": "a range",
        "bool": "true or false",
        "int": "a number",
    }
    one = parts or next((word for mark, word in words.items() if mark in written), "a word")
    if choices := getattr(field.annotation, "__args__", ()) if written.startswith("typing.Literal") else ():
        return ", ".join(f"`{choice}`" for choice in choices)
    if parts and "refers_to" in written:
        return f"an id, or {parts}"
    return {"list": f"a list, each {one}", "dict": "a mapping"}.get(written[:4], one)


def _default(field: FieldInfo) -> str:
    default: Any = field.default
    if field.is_required():
        return ""
    return (
        "none" if default in (None, [], {}, "") else f"`{str(default).lower() if type(default) is bool else default}`"
    )


def _meanings(meanings: dict[str, Meaning]) -> Iterator[str]:
    yield from ("| Name | Reads as |", "|---|---|")
    for name, meaning in sorted(meanings.items()):
        yield f"| `{name}`{' *' * meaning.in_runs} | {(meaning.noun or said(meaning.clause)).replace('{who}', 'X')} |"


def _parts_in(annotation: Any) -> list[type[Rule]]:
    if isinstance(annotation, type) and issubclass(annotation, Rule):
        return [] if annotation is Step else [annotation]
    return [part for inner in get_args(annotation) for part in _parts_in(inner)]
