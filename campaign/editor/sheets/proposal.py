"""What a sheet would do to the draft, row by row."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.text import slugify

from campaign.editor.workbench import stamp
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.references import did_you_mean
from campaign.spreadsheets.grid import tidy

Verdict = Literal["New", "Changed", "Same", "Skipped", "Removed"]


@dataclass
class Reading:
    """One row as it was understood. `place` is where it lands in the pack, for a fault to find its way back.

    `does` is its effect in words. One with no effect `silences` the old rows that had one for its results.
    """

    number: int | None
    title: str
    verdict: Verdict = "Same"
    details: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    place: tuple[str | int, ...] = ()
    does: list[str] = field(default_factory=list)
    silences: list[str] = field(default_factory=list)


@dataclass
class Proposal:
    """`entries` has each entry that changes, whole, by its section and id. `replaced` is what the draft has there."""

    notes: list[str] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    entries: dict[tuple[str, ...], Any] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    replaced: list[Any] = field(default_factory=list)

    @property
    def faulty(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.faults]

    @property
    def sound(self) -> bool:
        return not (self.faults or self.faulty)

    @property
    def stamp(self) -> str:
        """Tells on saving whether this is still what the preview showed."""
        return stamp([list(self.entries.items()), self.replaced, [reading.details for reading in self.readings]])

    def apply(self, rules: Layer) -> None:
        for (section, id), entry in self.entries.items():
            rules.setdefault(section, {})[id] = entry


def new_id(name: str) -> str:
    """A name with no Latin letters still needs one."""
    return slugify(name.replace("_", " "))[:60].strip("-") or f"entry-{stamp(name)[:8]}"


def folded(name: str) -> str:
    return slugify(tidy(name).replace("-", " "), allow_unicode=True).replace("-", "")


class Catalogue:
    """A section's entries, found by id, name or other name, whatever the case and punctuation."""

    def __init__(self, entries: Mapping[str, Any]) -> None:
        self.entries = entries
        self._ids: dict[str, list[str]] = {}
        for names_of in (lambda id: [entries[id]["name"]], lambda id: [id], lambda id: entries[id].get("also_called")):
            taken = set(self._ids)
            for id in entries:
                for name in {folded(each) for each in names_of(id) or ()} - taken:
                    self._ids.setdefault(name, []).append(id)

    def find(self, name: str) -> str | None:
        key = folded(name)
        ids = [name] if name in self.entries else self._ids.get(key) or self._ids.get(key.removesuffix("s"), [])
        if len(ids) > 1:
            raise ValueError(f"“{name}” could be {' or '.join(ids)}. Write the one that you mean in that form.")
        return ids[0] if ids else None

    def hint(self, name: str) -> str:
        return did_you_mean(name.capitalize(), [entry["name"] for entry in self.entries.values()])
