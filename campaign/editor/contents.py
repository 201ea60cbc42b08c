"""The sections of a pack and their entries, with what the draft has done to each."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404

from campaign.editor.forms.shapes import Shape, slots_of
from campaign.editor.workbench import Path, Workbench
from campaign.engine.packs import labels
from campaign.engine.packs.layers import ABOUT_THE_LAYER, Layer, differences
from campaign.engine.packs.schema import SCHEMAS
from campaign.engine.packs.terms import terms_of
from campaign.leagues.access import View


@dataclass(frozen=True)
class Tool:
    """A page that a game adds to the editor. `view` takes the request and the desk."""

    label: str
    help: str
    view: View
    sections: tuple[str, ...]


@dataclass(frozen=True)
class Section:
    key: str
    shape: Shape
    words: labels.Section

    @property
    def by_entry(self) -> bool:
        """Otherwise it is small, and is edited whole."""
        if self.shape.kind != "mapping":
            return False
        keys, inner = self.shape.inner
        return keys.kind == "text" and inner.kind in ("rule", "mapping", "list")

    def parts_apart(self, entry: Any) -> list[str]:
        """The keys of an entry under which each part has a page of its own, as a table's rows do."""
        model = self.shape.inner[1].model if self.by_entry and isinstance(entry, dict) else None
        return [key for key, slot in slots_of(model).items() if slot.label.apart and key in entry] if model else []


def words_for(key: str, rules: Layer) -> labels.Section:
    slot, fill = slots_of(SCHEMAS[rules["game"]]).get(key), terms_of(rules).fill
    if not (slot and isinstance(own := slot.label, labels.Section)):
        return labels.Section(labels.plain(key), one="entry")
    return replace(own, text=fill(own.text), one=fill(own.one), help=fill(own.help), group=fill(own.group))


def sections_of(bench: Workbench) -> dict[str, Section]:
    """The engine's first, and then the game's own."""
    slots = slots_of(bench.game.schema)
    written = (field.alias for field in bench.game.schema.model_fields.values())
    keys = [key for key in written if key in slots and key not in (*ABOUT_THE_LAYER, "switched_on")]
    return {key: Section(key, slots[key].shape, words_for(key, bench.base)) for key in keys}


def section_or_404(bench: Workbench, key: str) -> Section:
    if section := sections_of(bench).get(key):
        return section
    raise Http404("These rules have no such section.")


def original(bench: Workbench, path: Path) -> Any:
    """What is there without the draft."""
    value = bench.base.get(path[0])
    return (value or {}).get(path[1]) if len(path) > 1 else value


def mark_of(before: Any, now: Any) -> str:
    if not differences({"": before}, {"": now}):
        return ""
    return "new" if before is None else "removed" if now is None else "changed"


@dataclass(frozen=True)
class Line:
    section: Section
    id: str
    name: str
    mark: str
    entry: Any


def lines_of(bench: Workbench, section: Section) -> list[Line]:
    """Removed entries too. A section that is edited whole is one line, without an id."""
    before, now = bench.base.get(section.key), bench.rules.get(section.key)
    if not section.by_entry:
        return [Line(section, "", section.words.text, mark_of(before, now), now)]
    before, now = before or {}, now or {}
    return [
        Line(section, id, labels.name_of(id, entry), mark_of(before.get(id), now.get(id)), entry)
        for id, entry in (before | now).items()
    ]


def put(rules: Layer, path: Path, value: Any) -> None:
    """None takes away what is there."""
    holder = rules.setdefault(path[0], {}) if len(path) > 1 else rules
    if value is None:
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = value
