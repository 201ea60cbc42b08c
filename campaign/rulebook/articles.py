"""What the rules pages are made of."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from django.utils.text import slugify

from campaign.engine.prose.points import Point, as_text
from campaign.engine.prose.steps import Words


@dataclass(frozen=True)
class Grid:
    """A small table. The first cell of each row heads it, if `headed`."""

    caption: str
    columns: list[str]
    rows: list[list[str]]
    headed: bool = True


@dataclass
class Article:
    """One entry of a section, or one of the `parts` of an entry, such as a table's row.

    `path` leads to what it was made from. `brief` stands beside its name, or `faces` as dice. One that is `working` is
    left out of the book, unless another links to it or it is a house rule.
    """

    path: tuple[str, ...]
    name: str
    brief: str = ""
    text: str = ""
    group: str = ""
    faces: list[int] = field(default_factory=list)
    facts: list[tuple[str, str]] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)
    ruling: str = ""
    parts: list["Article"] = field(default_factory=list)
    house_rule: bool = False
    working: bool = False

    @property
    def id(self) -> str:
        return self.path[1] if len(self.path) > 1 else ""

    @property
    def anchor(self) -> str:
        return row_anchor(self.path[-1]) if self.path[-2:-1] == ("rows",) else f"rule-{slugify(self.path[-1])}"

    def lines(self) -> Iterator[str]:
        """All that a search looks through, besides the name."""
        yield from (self.text, self.ruling, self.group, self.brief)
        yield from (f"{label}: {value}" for label, value in self.facts)
        yield from (line.strip() for line in as_text(self.points).splitlines())


def row_anchor(roll: str) -> str:
    return f"row-{slugify(roll.replace('–', '-'))}"


Writer = Callable[[Words], Iterable[Article]]


@dataclass(frozen=True)
class Section:
    """`id` is the pack's section. The articles of a `paged` one are long, so its page only lists them."""

    id: str
    name: str
    place: int
    write: Writer
    paged: bool


def section(id: str, name: str, place: int, paged: bool = False) -> Callable[[Writer], Section]:
    return lambda write: Section(id, name, place, write, paged)
