"""The fields of a form. Each shows one value, and reads it back exactly as it was unless it was changed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any, ClassVar
from urllib.parse import quote

from django.http import QueryDict

from campaign.engine.errors import PackError
from campaign.engine.packs.labels import Options
from campaign.engine.packs.loading import parse_files
from campaign.engine.packs.yaml_text import as_yaml

Place = tuple[str | int, ...]
OTHER = "*"


@dataclass
class Sent:
    """A form as it came back. Reading it notes where the person was working, and what they opened."""

    data: QueryDict
    spot: Place | None = None
    focus: Place | None = None
    complaints: list[tuple[Place, str]] = field(default_factory=list)

    def text(self, name: str, otherwise: str = "") -> str:
        return str(self.data.get(name, otherwise)).replace("\r\n", "\n").replace("\0", "").strip()

    def pressed(self, button: str, node: "Node") -> bool:
        return self.data.get("act") == f"{button} {node.name}"


@dataclass(kw_only=True)
class Node:
    """`value` is None where nothing is written, and `read` gives None for the same."""

    template: ClassVar[str]

    place: Place
    value: Any
    label: str = ""
    help: str = ""
    children: list["Node"] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    folded: bool = False
    spot: bool = False
    html: str = ""

    @property
    def name(self) -> str:
        return "/" + "/".join(map(str, self.place))

    @property
    def id(self) -> str:
        return "at" + quote(self.name).replace("/", "-")

    @property
    def wants_attention(self) -> bool:
        return any(node.faults or node.spot for node in self.walk())

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, place: Place) -> "Node":
        """The nearest to a place. Parts that lead nowhere, such as pydantic's names for alternatives, are skipped."""
        node = self
        for part in place[len(self.place) :]:
            node = next((child for child in node.children if child.place[-1] == part), node)
        return node

    def read(self, sent: Sent) -> Any:
        raise NotImplementedError


@dataclass(kw_only=True)
class Text(Node):
    template = "text"

    size: str = "line"
    placeholder: str = ""

    @property
    def shown(self) -> str:
        return self.value or ""

    def read(self, sent: Sent) -> Any:
        typed = sent.text(self.name, self.shown)
        return self.value if typed == self.shown.strip() else self.understand(typed) if typed else None

    def understand(self, typed: str) -> Any:
        return typed


@dataclass(kw_only=True)
class Amount(Text):
    """An empty box would make a price 0, which is too easily done by accident."""

    is_price: bool = False

    def read(self, sent: Sent) -> Any:
        read = super().read(sent)
        if self.is_price and read is None and self.value:
            sent.complaints.append((self.place, "It needs a price. Write 0 if it is free."))
            return self.value
        return read

    def understand(self, typed: str) -> Any:
        """The site prints a true minus, so that is what gets copied in. In quotes it is part of a text."""
        return typed if re.search("['\"]", typed) else typed.replace("−", "-")


@dataclass(kw_only=True)
class Line(Node):
    """A box for every key of a mapping. An empty one is left out."""

    template = "line"

    def read(self, sent: Sent) -> Any:
        parts = {child.place[-1]: read for child in self.children if (read := child.read(sent)) is not None}
        return self.value if parts == (self.value or {}) else parts or None


@dataclass(kw_only=True)
class Series(Text):
    """Numbers on one line, or words with a line each."""

    @property
    def shown(self) -> str:
        return ("\n" if self.size == "long" else ", ").join(self.value or [])

    def understand(self, typed: str) -> Any:
        parts = typed.splitlines() if self.size == "long" else re.split(r"[\s,;]+", typed.replace("−", "-"))
        return [part.strip() for part in parts if part.strip()]


@dataclass(kw_only=True)
class Raw(Text):
    """YAML, for what no other field can show."""

    size: str = "long"

    @property
    def shown(self) -> str:
        return as_yaml(self.value) if isinstance(self.value, dict | list) else self.value or ""  # type: ignore[arg-type]

    def understand(self, typed: str) -> Any:
        try:
            return parse_files({"": "value:\n" + indent(typed, "  ")})["value"]
        except PackError:
            return typed


@dataclass(kw_only=True)
class Select(Text):
    """With `free`, anything else may be typed instead."""

    template = "select"

    options: Options
    free: bool = False
    sections: tuple[str, ...] = ()

    @property
    def listed(self) -> list[tuple[str, str]]:
        """A template cannot ask for `options.items`, since an option may itself be called that."""
        return list(self.options.items())

    @property
    def unlisted(self) -> bool:
        return bool(self.value) and self.value not in self.options

    def read(self, sent: Sent) -> Any:
        if self.free and sent.text(self.name) == OTHER:
            typed = sent.text(f"{self.name}|text")
            return self.value if typed == self.shown.strip() else typed or None
        return super().read(sent)


@dataclass(kw_only=True)
class Flag(Node):
    template = "flag"

    default: bool

    @property
    def on(self) -> bool:
        return self.default if self.value is None else self.value.lower() in ("true", "yes", "on", "1", "t", "y")

    def read(self, sent: Sent) -> Any:
        on = self.name in sent.data
        return self.value if on == self.on else None if on == self.default else str(on).lower()


@dataclass(kw_only=True)
class Ticks(Node):
    template = "ticks"

    options: Options

    @property
    def listed(self) -> list[tuple[str, str]]:
        return list(self.options.items())

    @property
    def ticked(self) -> list[str]:
        return [self.options[id] for id in self.value or ()]

    def read(self, sent: Sent) -> Any:
        before, ticked = self.value or [], sent.data.getlist(self.name)
        if set(ticked) == set(before):
            return self.value
        return list(dict.fromkeys([*(id for id in before if id in ticked), *ticked])) or None
