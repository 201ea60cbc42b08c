"""Names for places, put together from the pack's parts."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from random import Random
from typing import NamedTuple

from events.terrain.land import LONGEST_NAME, Land, Site


class NameParts(NamedTuple):
    """A name is a first part and one of the endings for its kind of site. An ending with a capital is a word apart."""

    first: Sequence[str]
    endings: Mapping[str, Sequence[str]]


def fresh_name(kind: str, parts: NameParts | None, taken: Collection[str], chance: Random) -> str:
    """One that is not taken, and if possible does not begin like one that is. It is numbered if the parts run out."""
    firsts, endings = (list(parts.first), list(parts.endings.get(kind, ()))) if parts else ([], [])
    chance.shuffle(firsts)
    chance.shuffle(endings)
    firsts.sort(key=lambda first: sum(name.startswith(first) for name in taken))
    made = (joined(first, ending) for first in firsts for ending in endings if first.lower() != ending.lower())
    numbered = (f"{kind.capitalize()} {number}" for number in count(1))
    return next(name for name in chain(made, numbered) if name not in taken)


def name_sites(land: Land, parts: NameParts | None, chance: Random) -> None:
    taken: set[str] = set()
    for at, site in land.sites.items():
        land.sites[at] = Site(site.kind, fresh_name(site.kind, parts, taken, chance))
        taken.add(land.sites[at].name)


def joined(first: str, ending: str) -> str:
    return (f"{first} {ending}" if ending[:1].isupper() else first + ending)[:LONGEST_NAME]
