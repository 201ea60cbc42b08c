"""Checking packs that lie on the disk, with no database: they rest on one another, and on the shipped packs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

from campaign.engine.errors import PackError, PackFault
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.references import did_you_mean
from campaign.packs.checking import advice_on_files, check_files
from campaign.packs.store import layer_of, shipped_folders
from campaign.packs.zips import read_path


def packs_at(path: Path) -> list[Path]:
    """A folder of packs, such as fixtures/, stands for each of them."""
    if path.is_dir() and not any(path.glob("*.yaml")):
        return sorted({file.parent for file in path.glob("*/*.yaml")}) or [path]
    return [path]


def check_paths(paths: Sequence[Path]) -> Iterator[tuple[Path, list[PackFault], list[PackFault]]]:
    """Each pack with its faults, and with its warnings if it has no fault."""
    given = _layers(paths)
    shipped = cache(lambda: _layers(shipped_folders()))
    for path in paths:
        try:
            files = read_path(path)
            layer = layer_of(files)
            alone = "extends" not in layer and "amends" not in layer
            stacks = _stacks(layer, {} if alone else shipped() | given)
            faults = _once(check_files(files, stack) for stack in stacks)
            yield path, faults, [] if faults else _once(advice_on_files(files, stack) for stack in stacks)
        except PackError as error:
            yield path, error.faults, []


def _layers(paths: Sequence[Path]) -> dict[str, Layer]:
    layers = []
    for path in paths:
        with suppress(PackError):  # reported in its own turn
            layers.append(layer_of(read_path(path)))
    return {str(layer.get("id")): layer for layer in layers if "amends" not in layer}


def _once(found: Iterable[list[PackFault]]) -> list[PackFault]:
    return list(dict.fromkeys(chain.from_iterable(found)))


def _stacks(layer: Layer, known: Mapping[str, Layer]) -> list[list[Layer]]:
    """Edits are also checked in each setting that they name."""
    only_in = layer.get("only_in") if "amends" in layer else None
    settings = [layer.get("amends") or layer.get("extends", ""), *(only_in if isinstance(only_in, dict) else ())]
    return [_stack(str(setting), known, layer) for setting in settings]


def _stack(id: str, known: Mapping[str, Layer], top: Layer) -> list[Layer]:
    stack: list[Layer] = []
    while id:
        if id not in known:
            raise PackError([f"It rests on “{id}”, which is neither shipped nor given here.{did_you_mean(id, known)}"])
        if known[id] in stack or id == top.get("id"):
            raise PackError([f"The pack “{id}” extends itself."])
        stack.insert(0, known[id])
        id = str(known[id].get("extends", ""))
    return stack
