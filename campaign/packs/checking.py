"""Every fault of a pack, for when it is saved or published. Loading a stored pack does none of this."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from campaign.engine.checks import loops, names, ranges, sizes
from campaign.engine.checks.lines import with_lines
from campaign.engine.errors import PackError, PackFault
from campaign.engine.packs.layers import Layer, merge_layers
from campaign.engine.packs.loading import MOST_FAULTS, parse_files, validated
from campaign.engine.packs.references import few_hints
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.walking import Written, at, walk
from campaign.games import game_of
from campaign.packs.sharing import name_of, shared_pack

Check = Callable[[Any, Sequence[Written]], Iterable[PackFault]]  # given a pack of its own game, and every part of it
_SOUND: set[bytes] = set()


def advice_on(pack: Pack, more: Sequence[Check] = ()) -> list[PackFault]:
    """For a pack that has no faults."""
    parts, checks = walk(pack), [*game_of(pack).advice, *more]
    return list(islice((warning for check in checks for warning in check(pack, parts)), MOST_FAULTS))


def check_pack(pack: Pack) -> list[PackFault]:
    """The faults that a pack can have although it loads."""
    parts = walk(pack)
    checks: list[Check] = [names.faults, sizes.faults, ranges.faults, loops.faults, *game_of(pack).checks]
    with few_hints():
        return list(islice((fault for check in checks for fault in check(pack, parts)), MOST_FAULTS))


def check_layers(layers: Sequence[Layer]) -> list[PackFault]:
    """Each fault has its path through the merged pack."""
    # An edit is checked when it is saved, previewed and published. A digest names its content, so it cannot go stale.
    if (name := name_of(layers)) in _SOUND:
        return []
    try:
        pack = shared_pack(layers)
    except PackError as error:
        return (error.faults + _in_the_rest(merge_layers(layers), error.faults))[:MOST_FAULTS]
    if not (faults := check_pack(pack)):
        _SOUND.add(name)
    return faults


def require_sound(layers: Sequence[Layer]) -> None:
    if faults := check_layers(layers):
        raise PackError(faults)


def check_files(files: Mapping[str, str], below_layers: Sequence[Layer] = ()) -> list[PackFault]:
    """The faults of a pack's files, laid over the layers under it, each with its file and line."""
    try:
        layers = [*below_layers, parse_files(files)]
    except PackError as error:
        return error.faults
    return with_lines(check_layers(layers), files, layers)


def advice_on_files(files: Mapping[str, str], below_layers: Sequence[Layer] = ()) -> list[PackFault]:
    """For files that have no faults. Each warning has its file and line."""
    layers = [*below_layers, parse_files(files)]
    pack = shared_pack(layers)
    return with_lines(advice_on(pack, game_of(pack).advice_for_files), files, layers)


def _in_the_rest(merged: Layer, faults: Sequence[PackFault]) -> list[PackFault]:
    """Check the entries that do load, so that one slip does not hide all the others."""
    broken = {fault.path[:2] for fault in faults}
    if any(len(entry) < 2 or not isinstance(merged.get(str(entry[0])), dict) for entry in broken):
        return []
    rest = dict(merged)
    for section in {str(entry[0]) for entry in broken}:
        rest[section] = {id: entry for id, entry in merged[section].items() if (section, id) not in broken}
    try:
        pack = validated(rest, merged)
    except PackError:
        return []
    # A name may be given in an entry that was left out.
    excused = set(re.findall(r"[\w-]+", json.dumps([[entry, at(merged, entry)] for entry in broken])))
    parts = walk(pack)
    with few_hints():
        found = (names.faults(pack, parts, excused), ranges.faults(pack, parts), loops.faults(pack, parts))
        return list(islice((fault for each in found for fault in each), MOST_FAULTS))
