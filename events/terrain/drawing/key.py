"""The map in words: its legend, and a list of all that is on it for keyboards and screen readers."""

from itertools import groupby
from typing import NamedTuple

from events.terrain.drawing.pieces import STANCES, mark_of, sealed
from events.terrain.drawing.scenery import look_of, planting_of
from events.terrain.drawing.shapes import pairs
from events.terrain.hexes import Hex
from events.terrain.land import SITE_KINDS, Land, exits
from events.terrain.picture import Picture, Side, Terrain

STANCE_NAMES = {"own": "Yours", "allied": "Allied", "known": "Others", "sighted": "Sighted"}


class Swatch(NamedTuple):
    name: str
    note: str
    look: str
    motif: str
    points: str


class Line(NamedTuple):
    at: Hex
    name: str
    about: str
    url: str = ""


def terrain_of(picture: Picture, terrain: str) -> Terrain:
    return picture.terrains.get(terrain) or Terrain(terrain.replace("-", " ").capitalize())


def ground(picture: Picture, at: Hex) -> str:
    """Such as "forest, road, river with a bridge"."""
    land = picture.land
    if at not in land.terrain:
        return "off the map"
    parts = [terrain_of(picture, land.terrain[at]).name.lower()]
    if at in land.roads:
        parts.append("road")
    if at in land.rivers:
        parts.append("river with a bridge" if at in land.bridges else "river")
    return ", ".join(parts)


def roads_from(land: Land, at: Hex) -> str:
    ways = [way.label for way in exits(land.roads.get(at, 0))]
    return f"Roads lead {', '.join(ways)}" if ways else ""


def sentences(*parts: str) -> str:
    return " ".join(f"{part[0].upper()}{part[1:].rstrip('.')}." for part in parts if part)


class Key:
    def __init__(self, picture: Picture) -> None:
        self.picture, self.land = picture, picture.land

    def swatches(self) -> list[Swatch]:
        present = set(self.land.terrain.values())
        listed = [terrain for terrain in self.picture.terrains if terrain in present]
        return [self.swatch(terrain) for terrain in [*listed, *sorted(present.difference(listed))]]

    def swatch(self, terrain: str) -> Swatch:
        look = look_of(terrain)
        planting = planting_of(look)
        spots = sorted(planting.places, key=lambda spot: spot[1])
        points = pairs([spots[0], *spots, spots[-1]])
        return Swatch(*terrain_of(self.picture, terrain), look, planting.motifs[0], points)

    def site_kinds(self) -> list[str]:
        present = {site.kind for site in self.land.sites.values()}
        return [kind for kind in SITE_KINDS if kind in present]

    def sides(self) -> list[Side]:
        flown = (banner.side for banner in self.picture.banners if banner.side)
        return list(dict.fromkeys([*self.picture.sides, *sorted(self.picture.owners.values()), *flown]))

    def stances(self) -> list[tuple[str, str]]:
        present = {banner.stance for banner in self.picture.banners}
        return [(stance, STANCE_NAMES[stance]) for stance in STANCES if stance in present]

    def marks(self) -> list[tuple[str, str]]:
        return sorted({(mark_of(marker), marker.name) for marker in sealed(self.picture)})

    def forces(self) -> list[Line]:
        banners = sorted(self.picture.banners, key=lambda banner: (STANCES.index(banner.stance), banner.at))
        return [
            Line(
                banner.at,
                banner.name,
                sentences(
                    "" if banner.stance == "known" else STANCE_NAMES[banner.stance],
                    banner.side.name if banner.side and banner.stance != "own" else "",
                    banner.detail,
                    self.whereabouts(banner.at),
                ),
                banner.url,
            )
            for banner in banners
        ]

    def events(self) -> list[Line]:
        weather = [
            Line(area.centre, area.name or area.kind.capitalize(), f"Radius in hexes: {area.radius}.")
            for area in self.picture.weather
        ]
        markers = self.picture.markers
        return weather + [
            Line(mark.at, mark.name, sentences(mark.detail, self.whereabouts(mark.at))) for mark in markers
        ]

    def sites(self) -> list[Line]:
        lines = []
        for at, site in sorted(self.land.sites.items(), key=lambda item: (item[1].name, item[0])):
            owner = self.picture.owners.get(at)
            held = f"{site.kind}, held by {owner.name}" if owner else f"{site.kind}, held by nobody"
            lines.append(Line(at, site.name, sentences(held, ground(self.picture, at), roads_from(self.land, at))))
        return lines

    def rows(self) -> list[str]:
        """The terrain of each row, such as "1-3 forest; 4 plain, road"."""
        lines = []
        for row in range(1, self.land.grid.rows + 1):
            hexes = [Hex(column, row) for column in range(1, self.land.grid.columns + 1)]
            runs = [(words, list(run)) for words, run in groupby(hexes, lambda at: ground(self.picture, at))]
            spans = [(words, run[0].column, run[-1].column) for words, run in runs]
            lines.append("; ".join(f"{a} {words}" if a == b else f"{a}-{b} {words}" for words, a, b in spans))
        return lines

    def whereabouts(self, at: Hex) -> str:
        site = self.land.sites.get(at)
        return f"At {site.name}" if site else ground(self.picture, at)
