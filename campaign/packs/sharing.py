"""One copy in memory of each rule, however many campaigns' packs have it."""

import json
from hashlib import blake2b
from weakref import WeakValueDictionary

from campaign.engine.packs.layers import Layer
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Rule

_read: WeakValueDictionary[bytes, Rule] = WeakValueDictionary()


def share_rules(pack: Pack, written: Layer) -> None:
    """A rule is frozen, so two that were written alike can be one object."""
    for section, entries in written.items():
        if isinstance(rules := getattr(pack, section, None), dict):
            for id, rule in rules.items():
                if isinstance(rule, Rule) and id in entries:
                    key = blake2b(json.dumps([pack.game, section, entries[id]]).encode(), digest_size=16).digest()
                    rules[id] = _read.setdefault(key, rule)
