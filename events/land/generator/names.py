"""Names for places, put together from the pack's parts."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from events.land.land import LONGEST_NAME, Land, Site


class NameParts(NamedTuple):
    """A name is a first part and one of the endings for its kind of site. An ending with a capital is a word apart."""

    first: Sequence[str]
    endings: Mapping[str, Sequence[str]]


def name_sites(land: Land, parts: NameParts | None, chance: Random) -> None:
    """No two alike. First parts are used up before any comes again; a place is numbered if the parts run out."""
    firsts = list(parts.first) if parts else []
    chance.shuffle(firsts)
    taken: set[str] = set()
    for number, (at, site) in enumerate(land.sites.items()):
        endings = list(parts.endings.get(site.kind, ())) if parts else []
        chance.shuffle(endings)
        turned = firsts[number % len(firsts) :] + firsts[: number % len(firsts)] if firsts else []
        names = (joined(first, ending) for first in turned for ending in endings if first.lower() != ending.lower())
        name = next((name for name in names if name not in taken), f"{site.kind.capitalize()} {number + 1}")
        taken.add(name)
        land.sites[at] = Site(site.kind, name)


def joined(first: str, ending: str) -> str:
    return (f"{first} {ending}" if ending[:1].isupper() else first + ending)[:LONGEST_NAME]
