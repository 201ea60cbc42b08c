"""A sheet for a page that only reads it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rosters.rules.holds import StoredSheet
from rosters.rules.sheet import Sheet, Source
from rosters.rules.state import Item, Roster, Warrior
from rosters.schema.fighters import FighterType
from rosters.schema.sections import WarbandRules


class _ReadOnlyRoster(Roster):
    __slots__ = ("_gear",)  # out of `vars`, which holds a roster's fields alone

    def __init__(self, **fields: Any) -> None:
        super().__init__(**fields)
        self._gear: dict[str | None, list[Item]] = defaultdict(list)
        for item in self.items:
            self._gear[item.holder].append(item)

    def gear(self, holder: Warrior | None) -> list[Item]:
        return self._gear[holder.id if holder else None]


class ReadOnlySheet(Sheet):
    """Nothing may change its roster, so who has what is worked out once."""

    def __init__(self, rules: WarbandRules, roster: Roster) -> None:
        super().__init__(rules, _ReadOnlyRoster(**vars(roster)))
        self._types = {warrior.id: Sheet.type_of(self, warrior) for warrior in roster.warriors}
        self._thresholds = {warrior.id: Sheet.thresholds(self, warrior) for warrior in roster.living}
        self._sources = {
            holder.id if holder else None: list(Sheet.sources(self, holder)) for holder in (None, *roster.living)
        }

    def type_of(self, warrior: Warrior) -> FighterType:
        return self._types.get(warrior.id) or super().type_of(warrior)

    def thresholds(self, warrior: Warrior) -> list[int]:
        return self._thresholds.get(warrior.id) or super().thresholds(warrior)

    def sources(self, warrior: Warrior | None) -> Iterator[Source]:
        known = self._sources.get(warrior.id if warrior else None)
        return super().sources(warrior) if known is None else iter(known)


class ReadOnlyStoredSheet(StoredSheet, ReadOnlySheet):
    """For a page that also asks what the warband's battles allow."""
