"""Going through a pack, knowing where each part of it is written."""

from typing import Any, NamedTuple

from campaign.engine.packs.layers import Path
from campaign.engine.packs.steps import Rule


class Written(NamedTuple):
    """`value` stands at `path`, in the `field` of `rule`."""

    path: Path
    value: Any
    rule: Rule
    field: str


def walk(rule: Rule, path: Path = ()) -> list[Written]:
    """All that was written in a rule, at any depth. Defaults are left out."""
    parts: list[Written] = []

    def visit(path: Path, value: Any, rule: Rule, field: str) -> None:
        parts.append(Written(path, value, rule, field))
        if isinstance(value, dict | list):
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                visit((*path, key), inner, rule, field)
        elif not isinstance(value, str | int) and isinstance(value, Rule):  # the first test is far quicker
            enter(path, value)

    def enter(path: Path, rule: Rule) -> None:
        written = rule.model_fields_set
        for field, value in vars(rule).items():
            if field in written:
                visit((*path, field.removesuffix("_")), value, rule, field)

    enter(path, rule)
    return parts


def at(written: Any, path: Path) -> Any:
    """What plain mappings and lists have at a path, or None."""
    for key in path:
        if isinstance(written, list) and isinstance(key, int) and key < len(written):
            written = written[key]
        else:
            written = written.get(key) if isinstance(written, dict) else None
    return written
