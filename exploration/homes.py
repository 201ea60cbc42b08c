"""How a game with pages of its own has sequences and battles lead back to them."""

from collections.abc import Callable
from dataclasses import dataclass

from exploration.models import Sequence


@dataclass(frozen=True)
class Home:
    """Where a sequence was begun. `heading` says what the sequence is, in place of its kind."""

    heading: str
    name: str
    url: str


HOMES: dict[str, Callable[[Sequence], Home]] = {}  # by the kind of entrant
TABLES: dict[str, str] = {}  # by the `game` of a pack: the name of the URL of a battle's table


def home_of(sequence: Sequence) -> Home | None:
    find = HOMES.get(sequence.warband.entrant.kind)
    return find(sequence) if find else None
