"""The ids of a table's rows, at eight bytes each: a long log has a million."""

from array import array
from bisect import bisect_left
from itertools import pairwise


class Ids:
    """Add them all, then `sort`, and only then look any up."""

    def __init__(self) -> None:
        self._ids, self._rising = array("q"), True

    def __len__(self) -> int:
        return len(self._ids)

    def add(self, id: int) -> None:
        if self._ids and id <= self._ids[-1]:
            self._rising = False
        self._ids.append(id)

    def sort(self) -> int | None:
        """Returns an id that was added twice, if any was."""
        if self._rising:
            return None
        self._ids, self._rising = array("q", sorted(self._ids)), True
        return next((id for id, following in pairwise(self._ids) if id == following), None)

    def place_of(self, id: int) -> int | None:
        place = bisect_left(self._ids, id)
        return place if place < len(self._ids) and self._ids[place] == id else None
