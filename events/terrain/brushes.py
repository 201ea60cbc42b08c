"""What an organiser can paint with."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from campaign.engine.errors import Refused
from events.terrain.hexes import Hex
from events.terrain.land import SITE_KINDS, lift
from events.terrain.painting import Easel

# Is given the hexes in the order that they were crossed, and any name that was typed.
Paint = Callable[[Easel, Sequence[Hex], str], None]


class Brush(NamedTuple):
    group: str
    name: str
    deed: str  # For the log, between "The organiser" and "at 7,12".
    paint: Paint


def each(change: Callable[[Easel, Hex], None]) -> Paint:
    def paint(easel: Easel, hexes: Sequence[Hex], name: str) -> None:
        for at in dict.fromkeys(hexes):
            change(easel, at)

    return paint


def only(hexes: Sequence[Hex]) -> Hex:
    if len(set(hexes)) > 1:
        raise Refused("That brush works on one hex at a time. Tap instead of dragging.")
    return hexes[0]


def road(easel: Easel, hexes: Sequence[Hex], name: str) -> None:
    fresh = len(hexes) == 1 and hexes[0] not in easel.land.roads
    easel.road(hexes)
    if fresh:
        easel.join_up(easel.land.roads, hexes[0])


def river(easel: Easel, hexes: Sequence[Hex], name: str) -> None:
    fresh = len(hexes) == 1 and hexes[0] not in easel.land.rivers
    easel.river(hexes)
    if fresh:
        easel.join_up(easel.land.rivers, hexes[0])


def terrain_brush(terrain: str, name: str) -> Brush:
    return Brush("Terrain", name, f"painted {name.lower()}", each(lambda easel, at: easel.cover(at, terrain)))


def site_brush(kind: str) -> Brush:
    deed = "placed ruins" if kind == "ruins" else f"placed a {kind}"
    return Brush("Places", kind.capitalize(), deed, lambda easel, hexes, name: easel.found(only(hexes), kind, name))


def brushes(terrains: Mapping[str, str]) -> dict[str, Brush]:
    """By id. `terrains` gives each terrain's name."""
    ways, erase = "Roads and rivers", "Remove"
    return {
        **{f"terrain:{terrain}": terrain_brush(terrain, name) for terrain, name in terrains.items()},
        "road": Brush(ways, "Road", "laid a road", road),
        "river": Brush(ways, "River", "ran a river", river),
        "bridge": Brush(ways, "Bridge", "built a bridge", lambda easel, hexes, _: easel.bridge(hexes)),
        **{kind: site_brush(kind) for kind in SITE_KINDS},
        "start": Brush(
            "Places", "Start", "changed a starting place", lambda easel, hexes, _: easel.toggle_start(only(hexes))
        ),
        "remove:road": Brush(erase, "Road", "removed the road", each(lambda easel, at: lift(easel.land.roads, at))),
        "remove:river": Brush(erase, "River", "removed the river", each(Easel.remove_river)),
        "remove:bridge": Brush(erase, "Bridge", "removed the bridge", each(Easel.remove_bridge)),
        "remove:place": Brush(erase, "Place", "removed what stood", each(Easel.raze)),
    }
