"""Finding the file and line in which a fault was written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from campaign.engine.errors import PackFault
from campaign.engine.packs.layers import Layer, Path, merge_layers, setting_of
from campaign.engine.packs.loading import parse_file
from campaign.engine.packs.walking import at
from campaign.engine.packs.yaml_text import compose


def with_lines(faults: list[PackFault], files: Mapping[str, str], layers: Sequence[Layer]) -> list[PackFault]:
    """The files are the top layer. A fault that they cause in a layer beneath has no line."""
    if not faults:
        return []
    merged, tree = merge_layers(layers), cache(lambda name: compose(name, files[name]))
    parsed = {name: parse_file(name, text) for name, text in files.items()}
    starts: list[Path] = [(), ("only_in", setting_of(layers))]

    def locate(fault: PackFault) -> PackFault:
        inherited = len(layers) > 1 and at(merged, fault.path[:2]) is not None
        for size in (2,) if inherited else (2, 1):
            found = [
                (*_deepest(tree(name), start, fault.path, merged), name)
                for name in files
                for start in starts
                if fault.path and at(parsed[name], (*start, *fault.path[:size])) is not None
            ]
            if found:
                _, line, name = max(found, key=lambda each: each[0])
                return replace(fault, file=name, line=line)
        return fault

    return [locate(fault) for fault in faults]


def _deepest(node: Any, start: Path, path: Path, merged: Layer) -> tuple[int, int]:
    """How far along the path this file goes, and the line where it gets to."""
    depth, line = -len(start), 0
    for key in (*start, *path):
        if node.id == "mapping":
            # A layer may change single rows, which it then knows by their roll.
            name = at(merged, (*path[: depth + 1], "roll")) if isinstance(key, int) else key
            mark, node = next((pair for pair in node.value if pair[0].value == name), (None, None))
        elif node.id == "sequence" and isinstance(key, int) and key < len(node.value):
            mark = node = node.value[key]
        else:
            mark = None
        if mark is None:
            break
        depth, line = depth + 1, mark.start_mark.line + 1
    return depth, line
