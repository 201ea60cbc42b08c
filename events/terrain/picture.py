"""All that one viewer may see of the map. Drawing is given nothing else, so it cannot give a secret away."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from events.terrain.hexes import Hex
from events.terrain.land import Land

# "known" is anyone else's force seen in full, as an organiser sees it; "sighted" is known only by place and size.
Stance = Literal["own", "allied", "known", "sighted"]


class Side(NamedTuple):
    """A realm, or a power that no player leads. The colour and charge are ids from `heraldry`."""

    name: str
    colour: str
    charge: str


class Terrain(NamedTuple):
    name: str
    note: str = ""  # For the legend, such as "2 points" or "closed".


@dataclass(frozen=True)
class Banner:
    at: Hex
    name: str
    side: Side | None  # None if the viewer cannot tell whose it is.
    stance: Stance = "known"
    detail: str = ""  # For the list and the tooltip, such as "1,200 points, lost".
    badge: str = ""  # Up to four characters under the banner, such as its unit strength.
    url: str = ""  # Its own page, for the list.
    selected: bool = False


@dataclass(frozen=True)
class Weather:
    kind: str  # "storm" or "fog"; any other is drawn as fog is.
    centre: Hex
    radius: int
    name: str = ""


@dataclass(frozen=True)
class Marker:
    at: Hex
    kind: str  # One of `heraldry.MARKS`; any other is drawn as a plain seal.
    name: str
    detail: str = ""


@dataclass(frozen=True)
class Route:
    """A march. `hexes` and `costs` are as in `paths.Path`; the costs may be left out."""

    start: Hex
    hexes: Sequence[Hex]
    costs: Sequence[float] = ()
    this_turn: int | None = None  # How many of the hexes it gets to this turn, if not all.
    kind: Literal["planned", "ordered", "marched"] = "planned"


@dataclass
class Picture:
    land: Land
    title: str = ""
    subtitle: str = ""  # Such as "Turn 7, as the Iron League knows it".
    terrains: Mapping[str, Terrain] = field(default_factory=dict)
    sides: Sequence[Side] = ()  # For the legend. Those with a holding or a banner are added to it.
    owners: Mapping[Hex, Side] = field(default_factory=dict)  # Of sites. Territory is drawn around them.
    banners: Sequence[Banner] = ()
    weather: Sequence[Weather] = ()
    markers: Sequence[Marker] = ()
    seen: Collection[Hex] | None = None  # The rest lies under the fog of war. None is no fog at all.
    routes: Sequence[Route] = ()
    reachable: Collection[Hex] = ()
    selected: Hex | None = None
    home: Hex | None = None  # where it opens for a realm with no army
    # A tap on a hex goes to this address with `at=7,12` added to its query. Without one, hexes cannot be tapped.
    tap_url: str = ""
    tap_prompt: str = "Go to hex"  # The label of the box that does the same from a keyboard.
