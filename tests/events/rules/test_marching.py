import pytest

from campaign.engine.errors import Refused
from events.rules import realms
from events.rules.forces import armies
from events.rules.movement import neutrals, routes
from events.terrain.hexes import Hex
from tests.events.rules.table import BLUE, GREEN, RED, Table


def column(number, first, last):
    return [Hex(number, row) for row in range(first, last + 1)]


def wall(t, row, terrain="water", but=()):
    t.paint(terrain, *((number, row) for number in range(1, 23) if number not in but))


@pytest.mark.parametrize(("kinds", "hexes"), [("foot", 4), ("mounted", 6), ("flying", 8), ("flying mounted", 6)])
def test_an_army_moves_at_its_slowest_units_pace(t, kinds, hexes):
    army = t.army(RED, 10, 2, *[5] * len(kinds.split()))
    for unit, kind in zip(army.units, kinds.split(), strict=True):
        unit.movement = kind
    t.begin()
    t.order(army, 10, 16)
    t.move()
    assert army.at == (10, 2 + hexes)


@pytest.mark.parametrize(
    ("terrain", "cost"), [("plain", 1), ("forest", 2), ("hills", 2), ("jungle", 3), ("swamp", 3), ("mountains", 4)]
)
def test_terrain_costs_but_not_on_a_road_or_in_the_air(t, terrain, cost):
    t.paint(terrain, (10, 6))
    walkers, flyers = t.army(RED, 10, 5), t.army(RED, 10, 5, movement="flying")
    assert (t.route(walkers, 10, 6).cost, t.route(flyers, 10, 6).cost) == (cost, 1)
    t.land.lay_road(*column(10, 5, 6))
    assert t.route(walkers, 10, 6).cost == 0.5


def test_a_long_march_is_shown_by_turns_and_goes_on_by_itself(t):
    army = t.army(RED, 10, 2)
    route = t.route(army, 10, 11)
    assert (route.cost, route.allowance, route.reach, route.turns) == (9, 4, 4, 3)
    t.begin()
    t.order(army, 10, 11)
    t.finish()
    t.begin()
    t.move()
    assert army.at == (10, 10)


def test_no_army_enters_water_or_crosses_an_unbridged_river(t):
    army, flyers = t.army(RED, 10, 5), t.army(RED, 10, 5, movement="flying")
    wall(t, 6, but=[10])
    t.land.lay_river(Hex(10, 6))
    for to, why in (((9, 6), "is water"), ((10, 6), "no bridge"), ((10, 7), "no way"), ((23, 1), "off the map")):
        with pytest.raises(Refused, match=why):
            t.route(army, *to)
    assert t.route(flyers, 10, 7).cost == 2
    t.land.bridges.add(Hex(10, 6))
    assert t.route(army, 10, 7).cost == 2


def test_flyers_never_end_a_move_over_water(t):
    flyers = t.army(RED, 10, 2, movement="flying")
    wall(t, 10)
    t.begin()
    t.order(flyers, 10, 12)
    t.move()
    assert flyers.at == (10, 9)


def test_one_open_hex_is_always_in_reach(t):
    army = t.army(RED, 10, 5)
    army.hungry = 1
    t.paint("mountains", (10, 6))
    assert routes.in_reach(t.rules, t.land, t.world, army)[Hex(10, 6)] == 4
    t.begin()
    t.order(army, 10, 6)
    t.move()
    assert army.at == (10, 6)


def test_enemies_halt_where_they_meet(t):
    red, blue = t.army(RED, 10, 4), t.army(BLUE, 10, 8)
    t.begin()
    t.order(red, 10, 8)
    t.order(blue, 10, 4)
    t.move()
    assert red.at == blue.at == t.task("battle").at == (10, 6)
    assert red.route == blue.route == []
    assert {each.realm for each in t.world.sightings.values()} == {RED, BLUE}


@pytest.mark.parametrize(("lot", "row"), [(1, 5), (2, 6)])
def test_enemies_cannot_swap_hexes(t, lot, row):
    red, blue = t.army(RED, 10, 5), t.army(BLUE, 10, 6)
    t.begin()
    t.order(red, 10, 8)
    t.order(blue, 10, 3)
    t.move(dice=[lot])
    assert red.at == blue.at == (10, row)


def test_an_army_that_has_left_is_not_caught(t):
    red, blue = t.army(RED, 10, 5), t.army(BLUE, 10, 6)
    t.begin()
    t.order(red, 10, 9)
    t.order(blue, 10, 10)
    t.move(rest=1)
    assert (red.at, blue.at, t.tasks("battle")) == ((10, 9), (10, 10), [])


def test_allies_pass_through_each_other_only_while_both_say_so():
    for offers, reached in (([(RED, BLUE)], 6), ([(RED, BLUE), (BLUE, RED)], 8)):
        t = Table(players=(RED, BLUE, GREEN))
        red, _ = t.army(RED, 10, 4), t.army(BLUE, 10, 6)
        for offer in offers:
            t.do(realms.offer_alliance, *offer, True)
        t.begin()
        t.order(red, 10, 8)
        t.move()
        assert red.at == (10, reached)


def test_a_road_through_a_neutral_town_needs_permission_for_that_turn(t):
    army, town = t.army(RED, 10, 5), t.site("town", 10, 6)
    wall(t, 6, but=[10])
    t.land.lay_road(*column(10, 5, 8))
    t.begin()
    with pytest.raises(Refused, match="no way"):
        t.order(army, 10, 8)
    with pytest.raises(Refused, match="gates are shut"):
        t.order(army, 10, 6)
    t.do(neutrals.ask_permission, RED, town, dice=[3])
    with pytest.raises(Refused, match="has said no"):
        t.do(neutrals.ask_permission, RED, town)
    t.finish()
    t.begin()
    t.do(neutrals.ask_permission, RED, town, dice=[4])
    t.order(army, 10, 8)
    t.finish()
    assert (army.at, t.holder(town)) == ((10, 8), None)
    t.begin()
    with pytest.raises(Refused, match="no way"):
        t.order(army, 10, 5)
    with pytest.raises(Refused, match="None of your armies"):
        t.do(neutrals.ask_permission, RED, town)
    t.do(neutrals.grant_permission, RED, town)
    assert t.route(army, 10, 5).cost == 1.5


def test_orders_are_refused_out_of_turn_and_for_a_garrison(t):
    army = t.army(RED, 1, 1)
    with pytest.raises(Refused, match="first turn has not begun"):
        t.order(army, 1, 2)
    t.begin()
    t.do(armies.set_garrison, RED, army.id, True)
    with pytest.raises(Refused, match="is a garrison"):
        t.order(army, 1, 2)


@pytest.mark.parametrize(
    ("away", "strength", "terrain", "scouts", "needs", "band"),
    [
        (1, 21, "plain", False, 9, "medium"),
        (2, 100, "plain", False, 11, "medium"),
        (1, 6, "plain", False, 11, "tiny"),
        (1, 7, "hills", False, 10, "small"),
        (1, 20, "plain", True, 8, "small"),
        (1, 101, "forest", False, 10, "large"),
        (1, 300, "jungle", False, 10, "large"),
        (2, 301, "mountains", False, 11, "vast"),
    ],
)
def test_sighting(away, strength, terrain, scouts, needs, band):
    for total in (needs - 1, needs):
        t = Table()
        t.army(RED, 10, 5, scouts=scouts)
        t.army(BLUE, 10, 5 + away, strength)
        t.paint(terrain, (10, 5 + away))
        t.begin()
        t.move(dice=[6, total - 6, 1, 1])
        assert [(each.realm, each.band) for each in t.world.sightings.values()] == [(RED, band)] * (total == needs)


def test_holdings_keep_watch_but_nothing_is_rolled_beyond_two_hexes_or_for_a_garrison(t):
    t.army(BLUE, 1, 3)
    t.army(BLUE, 1, 4)
    t.army(RED, 1, 1).garrison = True
    t.begin()
    t.move(dice=[6, 5])
    assert [each.at for each in t.world.sightings.values()] == [(1, 3)]


def test_supply_reaches_ten_points_and_hunger_kills_from_the_second_turn():
    t = Table(edits="")
    near, far = t.army(RED, 1, 11), t.army(RED, 1, 12, 10, 10)
    t.begin()
    t.finish(rest=None)
    assert (near.hungry, far.hungry, far.strength) == (0, 1, 20)
    assert routes.allowance(t.rules, far) == 2
    t.begin()
    t.move()
    t.end(dice=[1, 6])
    assert [unit.models for unit in far.units] == [9, 7]
    t.begin()
    t.order(far, 1, 8)
    t.finish(rest=None)
    assert (far.at, far.hungry) == ((1, 10), 0)


def test_an_enemy_cuts_a_supply_line_and_an_ally_gives_one():
    t = Table(edits="", players=(RED, BLUE, GREEN))
    army = t.army(RED, 1, 8)
    wall(t, 5, but=[1])
    t.army(BLUE, 1, 5)
    t.site("town", 5, 8, GREEN)
    t.begin()
    t.finish()
    assert army.hungry == 1
    t.do(realms.offer_alliance, RED, GREEN, True)
    t.do(realms.offer_alliance, GREEN, RED, True)
    t.begin()
    t.finish()
    assert army.hungry == 0
