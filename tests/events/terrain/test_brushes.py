import json

import pytest

from campaign.engine.errors import Refused
from events.terrain.brushes import brushes
from events.terrain.generator import NameParts
from events.terrain.hexes import Direction, Hex
from events.terrain.land import Land, Site, exits
from events.terrain.painting import Easel

BRUSHES = brushes({"plain": "Plain", "forest": "Forest", "water": "Water"})


@pytest.fixture
def easel():
    return Easel(Land.blank(10, 10), {"water"}, NameParts(["Alt"], {"town": ["dorf"]}))


def paint(easel, brush, hexes, name=""):
    BRUSHES[brush].paint(easel, [Hex.parse(at) for at in hexes.split()], name)
    return easel.land


def test_a_dragged_road_joins_only_the_hexes_in_the_order_crossed(easel):
    land = paint(easel, "road", "3,3 3,4 4,3")
    assert land.road_between(Hex(3, 3), Hex(3, 4))
    assert land.road_between(Hex(4, 3), Hex(3, 4))
    assert not land.road_between(Hex(3, 3), Hex(4, 3))


def test_taps_carry_a_road_on_from_its_end(easel):
    for at in ("3,3", "3,4", "3,5"):
        land = paint(easel, "road", at)
    assert exits(land.roads[Hex(3, 4)]) == [Direction.NORTH, Direction.SOUTH]


def test_removing_a_road_takes_its_neighbours_ends_too(easel):
    paint(easel, "road", "3,3 3,4 3,5")
    assert paint(easel, "remove:road", "3,4").roads == {Hex(3, 3): 0, Hex(3, 5): 0}


@pytest.mark.parametrize("order", [1, -1])
def test_where_a_road_and_a_river_meet_there_is_a_bridge(easel, order):
    for brush, hexes in [("river", "3,3 3,4 3,5"), ("road", "2,4 3,4 4,4")][::order]:
        land = paint(easel, brush, hexes)
    assert land.bridges == {Hex(3, 4)}
    assert land.unbridged(Hex(3, 3))
    assert paint(easel, "remove:bridge", "3,4").unbridged(Hex(3, 4))


def test_a_river_runs_into_water_and_stops_short_when_it_is_drained(easel):
    paint(easel, "terrain:water", "3,5")
    land = paint(easel, "river", "3,3 3,4 3,5")
    assert Hex(3, 5) not in land.rivers
    assert Direction.SOUTH in exits(land.rivers[Hex(3, 4)])
    assert exits(paint(easel, "terrain:plain", "3,5").rivers[Hex(3, 4)]) == [Direction.NORTH]


def test_flooding_washes_away_roads_rivers_and_bridges(easel):
    paint(easel, "river", "3,4")
    paint(easel, "road", "3,4")
    land = paint(easel, "terrain:water", "3,4")
    assert (land.roads, land.rivers, land.bridges) == ({}, {}, set())


def test_places_are_named_and_keep_their_names(easel):
    assert paint(easel, "town", "2,2").sites[Hex(2, 2)] == Site("town", "Altdorf")
    assert paint(easel, "town", "4,4").sites[Hex(4, 4)] == Site("town", "Town 1")
    assert paint(easel, "city", "2,2").sites[Hex(2, 2)] == Site("city", "Altdorf")
    assert paint(easel, "city", "2,2", "Nuln").sites[Hex(2, 2)] == Site("city", "Nuln")


def test_a_starting_place_takes_the_nearest_fort_and_goes_with_it(easel):
    for brush, at in [("city", "2,2"), ("fort", "9,9"), ("fort", "4,2"), ("start", "2,2")]:
        land = paint(easel, brush, at)
    assert land.starts == [(Hex(2, 2), Hex(4, 2))]
    assert paint(easel, "remove:place", "4,2").starts == []


@pytest.mark.parametrize(
    ("brush", "hexes", "reason"),
    [
        ("terrain:water", "2,2", "Nuln stands at 2,2"),
        ("road", "5,4 5,5", "5,5, so it cannot have a road"),
        ("river", "5,5", "cannot have a river"),
        ("fort", "5,5", "cannot have a fort"),
        ("fort", "7,7 7,8", "one hex at a time"),
        ("bridge", "7,7", "no river at 7,7"),
        ("remove:bridge", "2,2", "needs its bridge"),
        ("start", "7,7", "no city at 7,7"),
        ("start", "2,2", "needs a fort"),
    ],
)
def test_refusals_name_the_cause(easel, brush, hexes, reason):
    paint(easel, "city", "2,2", "Nuln")
    paint(easel, "river", "2,2")
    paint(easel, "terrain:water", "5,5")
    with pytest.raises(Refused, match=reason):
        paint(easel, brush, hexes)


def test_a_stroke_on_the_largest_map_rewrites_little():
    easel = Easel(Land.blank(60, 60), {"water"})
    before = easel.land.patches()
    after = paint(easel, "terrain:forest", " ".join(f"30,{row}" for row in range(20, 30))).patches()
    changed = [text for key, patch in after.items() for field, text in patch.items() if text != before[key][field]]
    assert len(changed) == 2
    assert len(json.dumps(changed)) < 300
