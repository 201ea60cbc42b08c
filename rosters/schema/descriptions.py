"""Entries of a pack that do not say what they do."""

from collections.abc import Iterator, Sequence

from campaign.engine.errors import PackFault
from campaign.engine.packs.walking import Written
from rosters.schema.fighters import Skill, SpecialRule, Spell, WarbandType
from rosters.schema.items import ItemRule, Keyword
from rosters.schema.prose import item_line
from rosters.schema.sections import WarbandRules


def undescribed(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    """A weapon's figures describe it."""
    for part in parts:
        if not isinstance(entry := part.value, ItemRule | Keyword | Skill | SpecialRule | Spell | WarbandType):
            continue
        if not (item_line(pack, entry) if isinstance(entry, ItemRule) else entry.text).strip():
            yield PackFault(f"“{entry.name}” has no description. Say in a line of “text” what it does.", part.path)
