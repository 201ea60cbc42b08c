"""One copy in memory of each pack and of each rule, however many campaigns and drafts have it.

Both are found by a digest of what was written, so neither can go stale.
"""

import json
from collections import deque
from collections.abc import Sequence
from hashlib import blake2b
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from campaign.engine.packs.layers import Layer
from campaign.engine.packs.loading import as_played, validated
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Rule

_packs: WeakValueDictionary[bytes, Pack] = WeakValueDictionary()
_rules: WeakValueDictionary[bytes, Rule] = WeakValueDictionary()
_recent: deque[Pack] = deque(maxlen=12)  # so that a draft outlives the request that checked it
_building = Lock()


def name_of(written: Any) -> bytes:
    return blake2b(json.dumps(written).encode(), digest_size=16).digest()


def shared_pack(layers: Sequence[Layer]) -> Pack:
    """`build_pack`, done once."""
    if pack := _packs.get(name := name_of(layers)):
        return pack
    with _building:  # or threads that miss together would each build their own, at several MB a time
        if not (pack := _packs.get(name)):
            played = as_played(layers)
            pack = _packs[name] = validated(played, played)
            for section, entries in played.items():
                _share(getattr(pack, section, None), entries, [pack.game, section])
            _recent.append(pack)
    return pack


def _share(rules: Any, written: Any, kind: list[str]) -> None:
    """A rule is frozen, so two that were written alike can be one object."""
    for id in rules.keys() & written.keys() if isinstance(rules, dict) and isinstance(written, dict) else ():
        if isinstance(rules[id], Rule):
            rules[id] = _rules.setdefault(name_of([kind, written[id]]), rules[id])
        else:
            _share(rules[id], written[id], kind)
