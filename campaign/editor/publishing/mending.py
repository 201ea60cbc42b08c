"""Suggesting what to leave out of edits that no longer fit the packs beneath them."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from campaign.editor.publishing.versions import Proposal
from campaign.engine.packs.layers import ABOUT_THE_LAYER, REMOVED, Layer
from campaign.engine.packs.yaml_text import as_yaml
from campaign.packs.checking import check_layers
from campaign.packs.store import layers_of

MOST_PASSES = 8


def without_misfits(proposal: Proposal) -> tuple[str, list[tuple[str, ...]]]:
    """The text without the entries that are at fault, and their paths. It may have faults still."""
    layer, dropped = deepcopy(proposal.layer), list[tuple[str, ...]]()
    stacks = [layers_of(stack) for stack in proposal.beneath.values()]
    for _ in range(MOST_PASSES):
        faults = [fault for below in stacks for fault in check_layers([*below, layer])]
        places = {fault.path[:2] for fault in faults}
        at_fault = [each for each in _entries(layer) if each[2] in places or each[2][:1] in places]
        # Otherwise something beneath has come to need what these edits remove.
        missed = " ".join(fault.message for fault in faults)
        at_fault = at_fault or [
            (holder, key, path)
            for holder, key, path in _entries(layer)
            if holder[key] == REMOVED and f"“{key}”" in missed
        ]
        if not at_fault:
            break
        for holder, key, path in at_fault:
            del holder[key]
            dropped.append(path)
    return (as_yaml(_pruned(layer)) if dropped else proposal.text), list(dict.fromkeys(dropped))


def _entries(layer: Layer) -> Iterator[tuple[dict[str, Any], str, tuple[str, ...]]]:
    """Each entry's holder, its key there, and its path in the merged pack."""
    for part in (layer, *layer.get("only_in", {}).values()):
        for section, content in part.items():
            if section in ABOUT_THE_LAYER:
                continue
            if isinstance(content, dict):
                yield from ((content, id, (section, id)) for id in content)
            else:
                yield part, section, (section,)


def _pruned(layer: Layer) -> Layer:
    only_in = {setting: part for setting, each in layer.get("only_in", {}).items() if (part := _pruned(each))}
    return {key: value for key, value in (layer | {"only_in": only_in}).items() if value != {}}
