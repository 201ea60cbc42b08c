"""The parts of a form that hold other parts, and the buttons that add, remove and reorder them."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import slugify

from campaign.editor.forms.fields import Node, Sent, Text
from campaign.editor.forms.shapes import Shape, slots_of
from campaign.editor.forms.vocabulary import offer_of
from campaign.engine.packs.labels import Options

# A pack nests 40 levels at most. This leaves room for the layer's own, and for the step being added.
DEEPEST = 30


@dataclass(kw_only=True)
class Group(Node):
    """One rule or step. Keys that have no field here are kept as they are.

    `short` is the key that a single value stands for, where the rule may be written as just that.
    """

    template = "group"

    verb: str = ""
    short: str = ""
    kept: dict[str, Any] = field(default_factory=dict)
    title: str = ""
    gist: str = ""
    mark: str = ""
    headed: bool = False
    switch: tuple[str, Any] | None = None

    @property
    def more(self) -> list[Node]:
        return [child for child in self.children if child.folded]

    @property
    def more_label(self) -> str:
        labels = [child.label.lower() for child in self.more]
        return f"More: {', '.join(labels[:2])}{'…' * (len(labels) > 2)}"

    @property
    def unfolded(self) -> bool:
        return any(child.wants_attention for child in self.more)

    @property
    def halves(self) -> tuple[str, str] | None:
        """The two ranges that this row would split into."""
        roll = self.value.get("roll") if isinstance(self.value, dict) and not self.verb else None
        span = re.fullmatch(r"(\d{1,7})(?:\s*[-–]\s*(\d{1,7})|\+)", roll) if isinstance(roll, str) else None
        if not span:
            return None
        low, high = int(span[1]), int(span[2] or 0)
        if not span[2]:
            return str(low), f"{low + 1}+"
        middle = (low + high) // 2
        return (_span(low, middle), _span(middle + 1, high)) if low < high else None

    def read(self, sent: Sent) -> Any:
        value = {self.short: self.value} if self.short else dict(self.value or {})
        for child in self.children:
            key = str(child.place[-1])
            value[key] = child.read(sent)
            if value[key] is None and key in self.kept:
                value[key] = self.kept[key]
        value = {key: each for key, each in value.items() if each is not None}
        if self.switch and sent.data.get("act") == f"switch {self.name}":
            sent.spot = (*self.place, self.verb)
            value[self.verb] = deepcopy(self.switch[1])
        if self.short and list(value) == [self.short]:
            return value[self.short]
        return value or (self.value if self.value == {} else None)


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


@dataclass(kw_only=True)
class Collection(Node):
    """With `apart`, each part shows a field or two, and opens on a page of its own."""

    inner: Shape
    one: str = ""
    apart: bool = False

    @property
    def has_room(self) -> bool:
        return len(self.place) < DEEPEST

    def _part(self, child: Node, sent: Sent) -> Any:
        if self.apart and sent.pressed("open", child):
            sent.focus = child.place
        read = child.read(sent)
        return self.inner.blank() if read is None else read

    def _added(self, key: str | int, sent: Sent) -> None:
        sent.spot = (*self.place, key)
        if self.apart:
            sent.focus = sent.spot


@dataclass(kw_only=True)
class Listed(Collection):
    template = "listed"

    menu: Mapping[str, Options] = field(default_factory=dict)

    def read(self, sent: Sent) -> Any:
        parts = [self._part(child, sent) for child in self.children]
        for at, child in enumerate(self.children):
            if sent.pressed("remove", child):
                del parts[at]
                sent.spot = (*self.place, max(at - 1, 0))
            elif sent.pressed("split", child):
                halves = Group(place=child.place, value=parts[at]).halves
                parts[at : at + 1] = [deepcopy(parts[at]) | {"roll": roll} for roll in halves or ()] or [parts[at]]
                sent.spot = child.place
            for button, to in (("up", at - 1), ("down", at + 1)):
                if sent.pressed(button, child) and 0 <= to < len(parts):
                    parts.insert(to, parts.pop(at))
                    sent.spot = (*self.place, to)
        offer = offer_of(sent.text(f"{self.name}|new")) if self.menu else None
        if self.has_room and (offer or (sent.pressed("add", self) and not self.menu)):
            parts.append(deepcopy(dict(offer.step)) if offer else self.inner.blank())
            self._added(len(parts) - 1, sent)
        elif sent.pressed("add", self):
            sent.complaints.append((self.place, "Pick what to add from the list first."))
        return parts or (self.value if self.value == [] else None)


@dataclass(kw_only=True)
class Keyed(Collection):
    """`options` has the keys that may still be added, or is None if any may be typed."""

    template = "keyed"

    options: Options | None = None

    @property
    def choices(self) -> list[tuple[str, str]]:
        return list((self.options or {}).items())

    @property
    def compact(self) -> bool:
        return all(isinstance(child, Text) and child.size == "short" for child in self.children)

    def read(self, sent: Sent) -> Any:
        parts = {}
        for child in self.children:
            if sent.pressed("remove", child):
                sent.spot = self.place
            else:
                parts[str(child.place[-1])] = self._part(child, sent)
        key = typed = sent.text(f"{self.name}|new")[:80]
        new = self.inner.blank()
        if self.options is None and self.inner.kind == "rule" and "name" in slots_of(self.inner.model):
            key, new = slugify(typed), {"name": typed}
        if key in parts:
            sent.complaints.append((self.place, f"“{typed}” is here already."))
        elif key and self.has_room:
            parts[key] = new
            self._added(key, sent)
        elif sent.pressed("add", self):
            sent.complaints.append((self.place, "Say what to add first."))
        return parts or (self.value if self.value == {} else None)
