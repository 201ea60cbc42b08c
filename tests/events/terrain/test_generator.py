import json
from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from events.terrain.generator import NameParts, bare, generate, most_realms
from events.terrain.generator.relief import raise_land
from events.terrain.generator.rivers import run_rivers
from events.terrain.hexes import Grid, distance
from events.terrain.land import Land, exits
from events.terrain.paths import reach

NAMES = NameParts(["Alt", "Grun", "Eisen"], {"city": ["heim", "burg"], "town": ["dorf"], "fort": ["Keep"]})
CASES = [
    *((f"seed {realms}", (22, 17), realms) for realms in (2, 3, 4, 6, 8, 12)),
    *((str(seed), (8, 8), 2) for seed in range(6)),
    ("long", (60, 8), 12),
    ("tall", (8, 40), 5),
    ("vast", (60, 60), 9),
]


@pytest.fixture(scope="module", params=CASES, ids=str)
def made(request):
    seed, size, realms = request.param
    return generate(seed, Grid(*size), realms, NAMES), realms


def is_open(land, at):
    return land.terrain[at] != "water" and not land.unbridged(at)


def test_every_open_hex_can_be_walked_to(made):
    land, _ = made
    walked = reach(land.grid, land.starts[0].city, lambda _, to: 1 if is_open(land, to) else None)
    assert set(walked) == {at for at in land.grid.hexes() if is_open(land, at)}
    assert set(land.sites) <= set(walked)


def test_roads_join_every_settlement_and_cross_rivers_by_bridges(made):
    land, _ = made
    by_road = reach(land.grid, land.starts[0].city, lambda at, to: 1 if land.road_between(at, to) else None)
    assert {at for at, site in land.sites.items() if site.kind in ("city", "town", "fort")} <= set(by_road)
    assert all(is_open(land, at) for at in land.roads)
    assert land.bridges <= set(land.rivers)
    assert all(land.road_between(at.step(way), at) for at, bits in land.roads.items() for way in exits(bits))


def test_starting_places_are_alike(made):
    land, realms = made
    cities = [start.city for start in land.starts]
    assert len({at for start in land.starts for at in start}) == 2 * realms
    for city, fort in land.starts:
        assert (land.sites[city].kind, land.sites[fort].kind, distance(city, fort)) == ("city", "fort", 2)
    assert min(distance(*pair) for pair in combinations(cities, 2)) >= 4
    # Judged here as the crow flies, with a hex that is as near to two cities shared between them.
    shares = Counter()
    for at in (at for at, terrain in land.terrain.items() if terrain != "water"):
        gap = min(distance(at, city) for city in cities)
        nearest = [city for city in cities if distance(at, city) == gap]
        shares.update(dict.fromkeys(nearest, 1 / len(nearest)))
    assert min(shares.values()) >= 0.55 * max(shares.values())


def test_terrain_lies_in_regions(made):
    land, _ = made
    alike = [land.terrain[at] == land.terrain[near] for at in land.terrain for near in land.grid.neighbours(at)]
    by_chance = sum((count / len(land.terrain)) ** 2 for count in Counter(land.terrain.values()).values())
    assert sum(alike) / len(alike) > by_chance + 0.08
    assert {"water", "plain", "forest", "mountains"} <= set(land.terrain.values())


def test_names_differ_even_when_the_parts_run_out(made):
    land, _ = made
    assert len({site.name for site in land.sites.values()} - {""}) == len(land.sites)
    assert land.sites[land.starts[0].city].name.endswith(("heim", "burg"))


def test_a_land_survives_storage(made):
    land, _ = made
    assert Land.from_json(json.loads(json.dumps(land.to_json()))) == land


@pytest.mark.parametrize("seed", range(8))
def test_rivers_run_downhill_to_water(seed):
    land, heights = raise_land(Grid(22, 17), Random(seed))
    courses = run_rivers(land, heights, Random(seed))
    assert courses
    for number, course in enumerate(courses):
        assert all(heights[above] > heights[below] for above, below in pairwise(course))
        assert land.terrain[course[-1]] == "water" or any(course[-1] in earlier for earlier in courses[:number])


def test_a_seed_always_gives_the_same_land():
    grid = Grid(12, 10)
    assert generate("one", grid, 2, NAMES) == generate("one", grid, 2, NAMES) != generate("two", grid, 2, NAMES)


def test_terrain_that_the_rules_lack_is_not_used():
    assert set(generate("1", terrains={"plain", "water"}).terrain.values()) == {"plain", "water"}


def test_a_bare_land_keeps_only_its_starting_places():
    land = bare(generate("1", Grid(12, 10), 3))
    assert (set(land.terrain.values()), len(land.sites), land.roads, land.rivers) == ({"plain"}, 6, {}, {})


@pytest.mark.parametrize(
    ("size", "realms", "reason"),
    [((7, 20), 2, "8 to 60"), ((61, 20), 2, "8 to 60"), ((22, 17), 13, "2 to 12"), ((8, 8), 3, "room for 2 realms")],
)
def test_what_cannot_be_made_is_refused_with_the_reason(size, realms, reason):
    with pytest.raises(ValueError, match=reason):
        generate("1", Grid(*size), realms)


def test_the_default_map_has_room_for_twelve():
    assert most_realms(Grid(22, 17)) == 12
