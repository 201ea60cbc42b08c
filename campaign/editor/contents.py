"""The sections of a pack and their entries, with what the draft has done to each."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.http import Http404

from campaign.editor.forms import vocabulary
from campaign.editor.forms.shapes import Shape, slots_of
from campaign.editor.workbench import Path, Workbench
from campaign.engine.layers import ABOUT_THE_LAYER, Layer, differences
from campaign.engine.rewording import reword
from campaign.engine.schema import GAMES
from campaign.leagues.access import View


@dataclass(frozen=True)
class Tool:
    """A page that a game adds to the editor. `view` takes the request and the desk."""

    label: str
    help: str
    view: View
    sections: tuple[str, ...]


TOOLS: dict[str, Tool] = {}
# By section: what else someone editing an entry should know, given the rules and its id.
NOTES: dict[str, Callable[[Layer, str], str]] = {}


@dataclass(frozen=True)
class Section:
    key: str
    shape: Shape
    words: vocabulary.Section

    @property
    def by_entry(self) -> bool:
        """Otherwise it is small, and is edited whole."""
        if self.shape.kind != "mapping":
            return False
        keys, inner = self.shape.inner
        return keys.kind == "text" and inner.kind in ("rule", "mapping", "list")


def words_for(key: str, rules: Layer) -> vocabulary.Section:
    usual = vocabulary.SECTIONS.get(key) or vocabulary.Section(vocabulary.plain(key), "entry")
    word = partial(reword, words={} if key == "words" else rules.get("words", {}))
    return replace(usual, label=word(usual.label), one=word(usual.one), help=word(usual.help), group=word(usual.group))


def sections_of(bench: Workbench) -> dict[str, Section]:
    slots = slots_of(GAMES[bench.base["game"]])
    keys = dict.fromkeys([*(key for key in vocabulary.SECTIONS if key in slots), *slots])
    return {
        key: Section(key, slots[key].shape, words_for(key, bench.base)) for key in keys if key not in ABOUT_THE_LAYER
    }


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
        return [Line(section, "", section.words.label, mark_of(before, now), now)]
    before, now = before or {}, now or {}
    return [
        Line(section, id, vocabulary.name_of(id, entry), mark_of(before.get(id), now.get(id)), entry)
        for id, entry in (before | now).items()
    ]


def put(rules: Layer, path: Path, value: Any) -> None:
    """None takes away what is there."""
    holder = rules.setdefault(path[0], {}) if len(path) > 1 else rules
    if value is None:
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = value
