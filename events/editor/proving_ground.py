"""A small made-up campaign for trying a rule on, with armies of every size in every kind of place."""

from itertools import cycle
from uuid import UUID

from events.rules import realms
from events.rules.forces.units import from_troop
from events.rules.scene import MapScene
from events.rules.schema import MapRules
from events.rules.state import Army, World
from events.terrain.hexes import Hex
from events.terrain.land import DEFAULT_GRID, Land, Site, Start

_ID = UUID("0c0a3b5e-7f52-4a86-9b1d-52f1c3a7e9d4")
_SITES = {
    Hex(5, 9): Site("city", "Westheim"),
    Hex(6, 12): Site("fort", "West Keep"),
    Hex(19, 9): Site("city", "Ostburg"),
    Hex(18, 6): Site("fort", "East Keep"),
    Hex(9, 9): Site("town", "Mitteldorf"),
    Hex(14, 13): Site("town", "Unterbach"),
    Hex(12, 4): Site("fort", "North Tower"),
}
_BRIDGE = Hex(12, 9)
# Each army's realm, name, hex, terrain if the rules have it, and the sizes of its units.
_ARMIES = (
    (0, "Western Host", Hex(7, 9), "", (30, 20, 10, 5)),
    (0, "Western Pickets", Hex(11, 7), "forest", (10,)),
    (0, "Bridge Guard", _BRIDGE, "", (20, 10)),
    (1, "Eastern Host", Hex(15, 10), "hills", (40, 25, 10)),
    (1, "Eastern Pickets", Hex(13, 11), "", (15,)),
)


def proving_ground(rules: MapRules) -> tuple[Land, World]:
    land = Land.blank(*DEFAULT_GRID)
    land.sites = dict(_SITES)
    land.starts = [Start(Hex(5, 9), Hex(6, 12)), Start(Hex(19, 9), Hex(18, 6))]
    land.lay_road(*(Hex(column, 9) for column in range(5, 20)))
    land.bridges.add(_BRIDGE)
    scene = MapScene(rules, land, World(str(_ID), turn=1, phase="orders"), id=_ID)
    for name in ("The West", "The East"):
        realms.found_realm(scene, scene.new_id(), name)
    ids = list(scene.world.realms)
    ranks = [id for id, troop in rules.troops.items() if troop.tier == rules.neutrals.core and troop.strength == 1]
    troops = cycle(ranks or [rules.neutrals.militia])
    for realm, name, at, terrain, sizes in _ARMIES:
        if terrain in rules.terrains:
            land.terrain[at] = terrain
        army = Army(scene.new_id(), name, at, ids[realm], units=[from_troop(scene, next(troops), n) for n in sizes])
        scene.world.armies[army.id] = army
    return land, scene.world
