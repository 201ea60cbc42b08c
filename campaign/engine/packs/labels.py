"""What the rules editor calls the parts of a pack. These sit on the schema's own fields and classes.

Their texts may use a game's terms, such as `$warband`.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from campaign.engine.packs.layers import Layer

Options = Mapping[str, str]  # labels, by the value that each stands for
COMMON, FLOW = "Most used", "Dice and decisions"  # groups in the menu of steps
EVENTS, SETTINGS, RARE = "Dice and events", "Settings", "Advanced"  # groups of sections


@dataclass(frozen=True, eq=False)
class Label:
    """Goes in a field's `Annotated`. A field with no `text` is called by its key."""

    text: str = ""
    help: str = ""
    _: KW_ONLY
    one: str = ""  # what one of a list is called
    apart: tuple[str, ...] = ()  # of a collection too large for one page: the keys shown until a part is opened
    usual: tuple[str, ...] = ()  # of a list: the keys of its parts that are shown even when empty
    suggests: Options = field(default_factory=dict)  # the usual values of an expression
    unset: str = ""  # what it means to pick nothing
    options: Callable[[Layer], Options] | None = None  # what a reference may name, if not the ids of a section
    one_line: bool = False  # of a mapping: every key that it may have is shown, side by side
    within: str = ""  # for a reference to a part of the same entry: the key that those parts are under


@dataclass(frozen=True, eq=False, kw_only=True)
class Section(Label):
    """The label of a pack's own field."""

    group: str = RARE
    shelved_by: tuple[str, str] = ("", "")  # the key that entries are listed by, and the section that names its values
    in_order: bool = False  # whether its ids may be listed twice or in an order, which tick boxes cannot say
    note: Callable[[Layer, str], str] | None = None  # what else someone who edits an entry should know
    starter: Callable[[Layer], Layer] | None = None  # what a new entry begins as
    guide: Callable[[Layer, Layer], list[tuple[str, bool]]] | None = None  # an entry's steps, and which are done


@dataclass(frozen=True)
class MenuItem:
    """A line in the menu of steps to add. `step` is what it starts as, and `key` tells a verb's offers apart."""

    label: str
    group: str
    step: Mapping[str, Any] = field(default_factory=dict)
    key: str = ""


def plain(key: object) -> str:
    words = str(key).replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def name_of(id: str, entry: Any) -> str:
    name = (entry.get("name") or entry.get("about")) if isinstance(entry, dict) else entry
    return name[:1].upper() + name[1:] if name and isinstance(name, str) and "{" not in name else plain(id)
