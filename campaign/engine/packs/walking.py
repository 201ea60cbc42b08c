"""Going through a pack, knowing where each part of it is written."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaign.engine.packs.layers import Path
from campaign.engine.packs.steps import Rule


@dataclass(frozen=True, slots=True)
class Written:
    """`value` stands at `path`, in the `field` of `rule`."""

    path: Path
    value: Any
    rule: Rule
    field: str


def walk(rule: Rule, path: Path = ()) -> Iterator[Written]:
    """All that was written in a rule, at any depth. Defaults are left out."""
    for field, value in vars(rule).items():
        if field in rule.model_fields_set:
            yield from _walk(Written((*path, field.removesuffix("_")), value, rule, field))


def _walk(part: Written) -> Iterator[Written]:
    yield part
    if isinstance(part.value, dict | list):
        for key, value in part.value.items() if isinstance(part.value, dict) else enumerate(part.value):
            yield from _walk(Written((*part.path, key), value, part.rule, part.field))
    elif isinstance(part.value, Rule):
        yield from walk(part.value, part.path)


def at(written: Any, path: Path) -> Any:
    """What plain mappings and lists have at a path, or None."""
    for key in path:
        if isinstance(written, list) and isinstance(key, int) and key < len(written):
            written = written[key]
        else:
            written = written.get(key) if isinstance(written, dict) else None
    return written
