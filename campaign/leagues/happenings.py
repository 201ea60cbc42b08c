"""What a game can tell of its battles, for the chronicle and the news. Ids are UUIDs, as text."""

from dataclasses import dataclass
from typing import Literal

from campaign.leagues.models import Entrant
from campaign.ledger.models import Entry


@dataclass(frozen=True)
class Happening:
    """It befell `entrant`, and `warrior` if it is about one. One that is `notable` makes the news."""

    entry: Entry
    kind: Literal["death", "injury", "curse", "lifted", "find", "advance"]
    text: str
    entrant: str
    warrior: str = ""
    notable: bool = False


@dataclass(frozen=True)
class Fighter:
    """With no `id`, it is known only that someone of that side did it. One who is not `named` is one of a group."""

    id: str
    name: str
    side: str
    named: bool = True


@dataclass(frozen=True)
class Downing:
    battle: int
    fallen: Fighter
    by: Fighter | None


@dataclass(frozen=True)
class Sitter:
    """Someone who can have a portrait."""

    name: str
    entrant: Entrant
    url: str
