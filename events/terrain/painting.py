"""Changes to a land, and what they may not do. Nothing here is stored: each works on the land that it is given."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from campaign.engine.errors import Refused
from events.terrain.generator.names import NameParts, fresh_name
from events.terrain.hexes import Direction, Hex, distance
from events.terrain.land import Land, Site, Start, Ways, exits, lay, lift


@dataclass
class Easel:
    land: Land
    closed: Collection[str]  # Terrain that no army can enter.
    names: NameParts | None = None

    def flooded(self, at: Hex) -> bool:
        return self.land.terrain.get(at) in self.closed

    def open_hexes(self) -> set[Hex]:
        return {at for at in self.land.terrain if not self.flooded(at) and not self.land.unbridged(at)}

    def require_dry(self, at: Hex, what: str) -> None:
        if self.flooded(at):
            raise Refused(f"Nobody can stand at {at}, so it cannot have {what}. Change its terrain first.")

    def cover(self, at: Hex, terrain: str) -> None:
        land = self.land
        if terrain in self.closed:
            if site := land.sites.get(at):
                raise Refused(f"{site.name} stands at {at}, and nobody could reach it there. Remove it first.")
            lift(land.roads, at)
            # The river next door keeps its end, which becomes a mouth.
            land.rivers.pop(at, None)
            land.bridges.discard(at)
        elif self.flooded(at):
            for way in Direction:
                if at.step(way) in land.rivers:
                    land.rivers[at.step(way)] &= ~(1 << way.opposite)
        land.terrain[at] = terrain

    def road(self, hexes: Sequence[Hex]) -> None:
        for at in hexes:
            if self.land.grid.holds(at):
                self.require_dry(at, "a road")
        self.land.lay_road(*hexes)
        self.land.bridges.update(at for at in hexes if at in self.land.rivers)

    def river(self, hexes: Sequence[Hex]) -> None:
        """It may run into water. Where it meets a road or a site, it is bridged."""
        land = self.land
        dry = [at for at in hexes if land.grid.holds(at) and not self.flooded(at)]
        if not dry:
            self.require_dry(hexes[0], "a river")
        fresh = [at for at in dry if at not in land.rivers]
        land.lay_river(*hexes)
        for at in filter(self.flooded, hexes):
            land.rivers.pop(at, None)
        land.bridges.update(at for at in fresh if at in land.roads or at in land.sites)

    def join_up(self, ways: Ways, at: Hex) -> None:
        """A single tap carries on from the loose ends next to it, or failing that branches off."""
        beside = [near for near in at.around() if near in ways]
        for near in [near for near in beside if ways[near].bit_count() < 2][:2] or beside[:1]:
            lay(ways, self.land.grid, at, near)

    def bridge(self, hexes: Sequence[Hex]) -> None:
        crossings = [at for at in hexes if at in self.land.rivers]
        if not crossings:
            raise Refused(f"There is no river at {hexes[0]} to bridge.")
        self.land.bridges.update(crossings)

    def remove_bridge(self, at: Hex) -> None:
        if at in self.land.bridges and (site := self.land.sites.get(at)):
            raise Refused(f"{site.name} stands on the river at {at}, and needs its bridge.")
        self.land.bridges.discard(at)

    def remove_river(self, at: Hex) -> None:
        lift(self.land.rivers, at)
        self.land.bridges.discard(at)

    def found(self, at: Hex, kind: str, name: str = "") -> None:
        """Without a name, it keeps the name of what was there or is given one."""
        land = self.land
        self.require_dry(at, f"a {kind}" if kind != "ruins" else kind)
        before = land.sites.get(at)
        if before and before.kind != kind:
            self.raze(at)
        taken = {site.name for site in land.sites.values()}
        name = name or (before.name if before else fresh_name(kind, self.names, taken, Random(f"{at}/{kind}")))
        land.sites[at] = Site(kind, name)
        if at in land.rivers:
            land.bridges.add(at)

    def raze(self, at: Hex) -> None:
        self.land.sites.pop(at, None)
        self.land.starts = [start for start in self.land.starts if at not in start]

    def toggle_start(self, at: Hex) -> None:
        """Makes a city and the nearest spare fort a starting place, or stops them being one."""
        land = self.land
        used = {place for start in land.starts for place in start}
        if at in used:
            land.starts = [start for start in land.starts if at not in start]
            return
        if at not in land.sites or land.sites[at].kind != "city":
            raise Refused(f"A starting place is a city with a fort, and there is no city at {at}.")
        forts = [place for place, site in land.sites.items() if site.kind == "fort" and place not in used]
        if not forts:
            raise Refused("A starting place needs a fort of its own. Paint one near the city first.")
        land.starts.append(Start(at, min(forts, key=lambda fort: (distance(at, fort), fort))))

    def set_ways(self, at: Hex, roads: Collection[int], rivers: Collection[int]) -> None:
        """Gives one hex exactly these ways out. Its neighbours' ends follow."""
        land = self.land
        if set(rivers) != set(exits(land.rivers.get(at, 0))):
            lift(land.rivers, at)
            for way in rivers:
                self.require_dry(at, "a river")
                self.river([at, at.step(way)])
            if not rivers:
                land.bridges.discard(at)
        if set(roads) != set(exits(land.roads.get(at, 0))):
            lift(land.roads, at)
            for way in roads:
                self.road([at, at.step(way)])
