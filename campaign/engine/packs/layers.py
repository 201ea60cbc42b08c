"""Laying packs over one another, and finding the layer that turns one into another.

Mappings merge key by key, and anything else is replaced whole, with two exceptions. `(removed)` takes a key
away. A table's `rows` written as a mapping, by roll, change single rows.

A layer that `amends` a pack is someone's edits to it, and leaves its id and name alone. What it has under
`only_in: {setting: ...}` applies in that setting only.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

Layer = dict[str, Any]
Path = tuple[str | int, ...]
SUMMED_UP = ("do", "choose", "only_if", "when", "modifies", "value", "winnings", "defended", "contested")
REMOVED = "(removed)"
ABOUT_THE_LAYER = ("format", "id", "name", "summary", "game", "extends", "amends", "only_in")


def _by_roll(rows: list[Any]) -> dict[str, Any] | None:
    """None for rows that a mapping could not hold."""
    if not all(isinstance(row, dict) and isinstance(row.get("roll"), str) for row in rows):
        return None
    keyed = {row["roll"]: {key: value for key, value in row.items() if key != "roll"} for row in rows}
    return keyed if len(keyed) == len(rows) else None


def _row_order(roll: str) -> tuple[int, int]:
    """By the lowest result, and multiples by their length first."""
    first = re.match(r"\d{1,9}", roll)
    return roll.count(" ") if re.fullmatch(r"[\d ]+", roll) else 0, int(first[0]) if first else 0


def overlay(under: Any, over: Any, key: str = "") -> Any:
    if not isinstance(over, dict):
        return over
    if key == "rows" and isinstance(under, list) and (rows := _by_roll(under)) is not None:
        patched = overlay(rows, over)
        rolls = list(patched) if patched.keys() <= rows.keys() else sorted(patched, key=_row_order)
        return [{"roll": roll} | row if isinstance(row := patched[roll], dict) else row for roll in rolls]
    if not isinstance(under, dict):
        return {
            name: overlay(None, value) if isinstance(value, dict) else value
            for name, value in over.items()
            if value != REMOVED
        }
    merged = under | {name: overlay(under.get(name), value, name) for name, value in over.items()}
    return {name: value for name, value in merged.items() if value != REMOVED}


def differences(base: dict[str, Any], wanted: dict[str, Any]) -> Layer:
    """The smallest layer that makes `wanted` of `base`."""
    layer: Layer = dict.fromkeys(base.keys() - wanted.keys(), REMOVED)
    for key, value in wanted.items():
        old = base.get(key)
        if key == "rows" and isinstance(old, list) and isinstance(value, list):
            before, after = _by_roll(old), _by_roll(value)
            old, value = (old, value) if before is None or after is None else (before, after)
        if old != value:
            layer[key] = differences(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return layer


def outdated(before: Any, after: Any, path: Path = ()) -> Iterator[Path]:
    """Each summary that has stayed as it was while the steps that it sums up have changed."""
    if isinstance(before, list) and isinstance(after, list) and path[-1:] == ("rows",):
        old = {row.get("roll"): row for row in before if isinstance(row, dict) and isinstance(row.get("roll"), str)}
        for place, row in enumerate(after):
            if isinstance(row, dict) and isinstance(row.get("roll"), str):
                yield from outdated(old.get(row["roll"]), row, (*path, place))
    elif isinstance(before, dict) and isinstance(after, dict) and before is not after:
        key = "text" if path[:-1] == ("procedures",) else "in_words"
        if after.get(key) and after[key] == before.get(key) and any(before.get(k) != after.get(k) for k in SUMMED_UP):
            yield (*path, key)
        for name in after.keys() & before.keys():
            yield from outdated(before[name], after[name], (*path, name))


def without_outdated(before: Layer, after: Layer) -> Layer:
    """The rules pages then tell the steps themselves, which cannot be wrong."""
    for path in list(outdated(before, after)):
        after = _without(after, path)
    return after


def _without(holder: Any, path: Path) -> Any:
    first, rest = path[0], path[1:]
    if isinstance(holder, list):
        return [_without(each, rest) if place == first else each for place, each in enumerate(holder)]
    return holder | {first: _without(holder[first], rest)} if rest else {k: v for k, v in holder.items() if k != first}


def setting_of(layers: Sequence[Layer]) -> str:
    """The id of the last pack that amends nothing."""
    return next((str(layer.get("id")) for layer in reversed(layers) if "amends" not in layer), "")


def merge_layers(layers: Sequence[Layer]) -> Layer:
    """Base first."""
    setting = setting_of(layers)
    merged: Layer = {}
    for layer in layers:
        if "amends" not in layer:
            merged = without_outdated(merged, overlay(merged, layer))
            continue
        only_in = layer.get("only_in")
        for part in (layer, only_in.get(setting) if isinstance(only_in, dict) else None):
            if isinstance(part, dict):
                edits = {key: value for key, value in part.items() if key not in ABOUT_THE_LAYER}
                merged = without_outdated(merged, overlay(merged, edits))
    return merged
