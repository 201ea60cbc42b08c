"""What the land takes from a campaign's rules."""

from events.rules.schema import MapRules
from events.terrain.brushes import Brush, brushes
from events.terrain.generator import NameParts
from events.terrain.land import Land
from events.terrain.painting import Easel
from events.terrain.picture import Terrain


def name_parts(rules: MapRules) -> NameParts:
    return NameParts(rules.place_names.first, {str(kind): ends for kind, ends in rules.place_names.endings.items()})


def terrain_key(rules: MapRules) -> dict[str, Terrain]:
    return {
        id: Terrain(terrain.name, "Closed" if terrain.closed else f"Costs {terrain.cost}")
        for id, terrain in rules.terrains.items()
    }


def brushes_of(rules: MapRules) -> dict[str, Brush]:
    return brushes({id: terrain.name for id, terrain in rules.terrains.items()})


def easel_for(land: Land, rules: MapRules) -> Easel:
    """Works on a copy."""
    return Easel(land.copy(), {id for id, terrain in rules.terrains.items() if terrain.closed}, name_parts(rules))
