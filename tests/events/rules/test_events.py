"""The event table, from the numbers of its source."""

from collections import Counter
from copy import deepcopy

import pytest

from campaign.engine.errors import Refused
from campaign.engine.odds import ways
from events.rules import tasks, turns
from events.rules.forces import armies
from events.rules.forces.units import Pick, Typed, kill
from events.rules.movement import routes
from events.rules.random_events.locating import location_dice
from events.rules.scene import MapScene
from events.terrain.hexes import Grid, Hex
from tests.events.rules.table import BLUE, RED, Table, rules, sizes


def test_the_table():
    names = {
        "Warpstone Dust Plague": "11",
        "Gold Deposit": "12",
        "Plague Rat Swarms": "13",
        "Ambush": "14",
        "Stash": "15",
        "Giant in Need": "16",
        "Orc Horde": "21 22 23",
        "Reinforcements": "24 25 26",
        "Storm": "31 32 33",
        "Ogres for Hire": "34",
        "Unmarked Graveyard": "35",
        "Small Stash": "41 42",
        "Chaos Cult": "43",
        "Skirmish Battle": "44 45 46",
        "Fog": "51",
        "A Quiet Turn": "36 52 53 54 55 56 61 62 63 64 65 66",
    }
    for name, results in names.items():
        for result in results.split():
            t = Table()
            t.do(turns.begin_turn, dice=[3] * 7 + [int(digit) for digit in result], rest="any")
            assert t.world.event == name


@pytest.mark.parametrize(("face", "at"), [(1, (2, 2)), (6, (22, 17))])
def test_the_location_is_4d6_less_2_by_3d6_less_1(t, face, at):
    t.do(turns.begin_turn, dice=[face] * 7 + [1, 5])
    assert t.world.event_at == t.world.marked("find")[0].at == at


@pytest.mark.parametrize("grid", [Grid(8, 9), Grid(16, 11), Grid(60, 59)])
def test_a_map_of_another_size_has_dice_that_span_it(grid):
    for dice, side in zip(location_dice(rules(), grid), grid, strict=True):
        assert sorted(ways(dice)) == list(range(1, side + 1))


def test_a_quiet_turn_changes_nothing_and_a_result_that_is_not_there_is_refused(t):
    t.army(RED, 11, 9, 5)
    before = t.world.records()
    t.begin(36)
    assert [key for key, record in t.world.records().items() if before.get(key) != record] == [("world", "world")]
    assert t.world.event_at is None
    with pytest.raises(Refused, match="no result 17"):
        Table().begin(17)


@pytest.mark.parametrize(
    ("strength", "dice", "dead"),
    [(5, 1, 1), (6, 1, 2), (10, 1, 2), (11, 2, 4), (20, 2, 4), (21, 3, 6), (30, 3, 6), (31, 4, 8)],
)
def test_the_dust_plague_goes_by_unit_strength_within_its_radius(t, strength, dice, dead):
    within, beyond = t.army(RED, 11, 12, strength), t.army(BLUE, 11, 13, strength)
    t.begin(11, dice=[3] + [2] * dice)
    assert (within.units[0].living, beyond.strength) == (strength - dead, strength)


def test_plague_wounds_remove_whole_models_and_can_end_an_army(t):
    ogres, scouts = t.army(RED, 11, 9, 4, strength=3, wounds=3), t.army(BLUE, 11, 9, 2, 1)
    t.begin(11, dice=[1, 4, 4, 6, 6])
    assert ogres.units[0].models == 2
    assert scouts.id not in t.world.armies


def test_rats_attack_every_army_of_twenty_or_less_to_the_death(t):
    red, _, _ = t.army(RED, 2, 2, 20), t.army(BLUE, 20, 15, 5), t.army(BLUE, 11, 9, 21)
    t.begin(13, dice=[2, 6])
    assert [sizes(task.sides[1].units) for task in t.tasks("skirmish")] == [[("plague-rats", 1)], [("plague-rats", 3)]]
    with pytest.raises(Refused, match="to the death"):
        t.fight(None)
    t.fight(1, [(red.units[0], 2)], dice=[1, 6])
    assert (red.at, red.strength) == ((2, 2), 19)


@pytest.mark.parametrize(("dice", "troop"), [([1, 2, 6], "archers"), ([4, 1, 4], "huntsmen"), ([3, 3, 3], "huntsmen")])
def test_the_nearest_small_army_is_ambushed_by_3d6_and_a_marksman(t, dice, troop):
    t.army(RED, 11, 9, 21)
    small, _ = t.army(BLUE, 11, 12, 20), t.army(RED, 11, 13, 5)
    t.begin(14, dice=dice)
    victims, ambushers = t.task("skirmish").sides
    assert (victims.armies, sizes(ambushers.units)) == ([small.id], [(troop, 9 + 1)])
    assert ambushers.units[0].notes == "Marksman"


@pytest.mark.parametrize(("lot", "realm"), [(1, RED), (2, BLUE)])
def test_a_tie_for_the_ambush_is_rolled(t, lot, realm):
    t.army(RED, 11, 7, 10)
    t.army(BLUE, 11, 11, 10)
    t.begin(14, dice=[lot, 1, 2, 3])
    assert t.task("skirmish").realms == [realm]


def test_the_graveyard_raises_a_zombie_for_each_model(t):
    t.army(RED, 11, 9, 21)
    t.army(BLUE, 3, 3, 7, strength=2)
    t.begin(35)
    task = t.task("skirmish")
    assert (task.realms, sizes(task.sides[1].units)) == ([BLUE], [("zombies", 7)])
    assert "6 inches" in task.notes[0]


@pytest.mark.parametrize("result", [13, 14, 35])
def test_large_armies_are_left_alone(t, result):
    t.army(RED, 11, 9, 21)
    t.begin(result)
    assert t.world.tasks == {}


def horde(t):
    """100 points from Red, and 300 with two characters from Blue."""
    t.begin(21, dice=[1, 3])
    red, blue = t.tasks("horde")
    t.do(tasks.bring_horde, RED, red.id, [Pick("orc-boyz", 20)])
    t.do(tasks.bring_horde, BLUE, blue.id, [Pick("black-orcs", 30), Pick("orc-big-boss", 1), Pick("orc-shaman", 1)])
    return t.others("horde")[0]


def test_each_player_brings_a_share_of_the_horde(t):
    t.begin(21, dice=[1, 3])
    red, blue = t.tasks("horde")
    assert [(task.points, task.characters) for task in (red, blue)] == [(100, 0), (300, 2)]
    for task, recruit, why in (
        (red, Pick("orc-boyz", 21), "your share is 100"),
        (red, Pick("orc-shaman", 1), "0 characters"),
        (blue, Pick("orc-shaman", 3), "2 characters"),
        (red, Pick("doom-diver", 1), "core and special"),
        (red, Pick("archers", 10), "army list"),
    ):
        with pytest.raises(Refused, match=why):
            t.do(tasks.bring_horde, task.realms[0], task.id, [recruit])
    with pytest.raises(Refused, match="shares of the horde"):
        t.move()
    t.do(tasks.roll_horde, BLUE, blue.id, rest="any")
    [army] = t.others("horde")
    assert Counter(unit.character for unit in army.units)[True] == 2
    assert 260 < sum(unit.points for unit in army.units if not unit.character) <= 300


def test_the_horde_wanders_its_full_move_and_leaves_neutrals_alone(t):
    army = horde(t)
    assert (army.at, army.strength) == ((11, 9), 52)
    t.move(dice=[1, 1, 1, 1])
    assert army.at == (11, 5)
    t.end()
    town = t.site("town", 11, 4)
    t.begin()
    t.move(rest=1)
    assert (army.at != town, t.holder(town), t.world.tasks) == (True, None, {})


def test_the_horde_attacks_what_it_sights_until_it_is_beaten(t):
    red = t.army(RED, 11, 11)
    army = horde(t)
    t.move(dice=[6, 5])
    assert t.task("battle").at == (11, 11)
    t.fight(army)
    t.end()
    t.begin()
    t.move(dice=[6, 3])
    t.fight(red)
    assert t.others("horde") == []


def reinforced(t):
    """Red's location roll is the top left, and Blue's the bottom right."""
    near, _ = t.army(RED, 4, 4), t.army(RED, 18, 14)
    t.begin(24, dice=[2, 3] + [1] * 7 + [6] * 7)
    return near, *t.tasks("reinforce")


def test_reinforcements_come_to_each_players_nearest_army_as_one_valid_army(t):
    _, red, blue = reinforced(t)
    assert [(task.points, task.at) for task in (red, blue)] == [(500, (4, 4)), (500, (22, 17))]
    hero = Typed("Thane", "hero", 1, 60)
    for recruits, why in (([Pick("archers", 10)], "a character"), ([hero, Pick("archers", 56)], "508 points")):
        with pytest.raises(Refused, match=why):
            t.do(tasks.raise_reinforcements, RED, red.id, "Second", recruits)
    t.do(tasks.raise_reinforcements, RED, red.id, "Second", [hero, Pick("archers", 55)])
    assert [army.points for army in t.world.armies_at(Hex(4, 4))] == [300, 500]
    assert (t.tasks("reinforce"), t.world.realms[RED].points) == ([blue], 3000)


def test_reinforcements_replace_only_what_was_lost(t):
    near, red, _ = reinforced(t)
    [unit] = near.units
    kill(t.scene, near, unit, 8)
    with pytest.raises(Refused, match="from 0 to 8"):
        t.do(tasks.replace_losses, RED, red.id, {unit.id: 9})
    t.do(tasks.replace_losses, RED, red.id, {unit.id: 8})
    t.do(armies.merge, RED, t.world.armies_at(near.at)[1].id, near.id)
    assert (near.units, unit.models, red.points, t.world.realms[RED].fallen) == ([unit], 30, 420, [])
    with pytest.raises(Refused, match="the rest must too"):
        t.do(tasks.raise_reinforcements, RED, red.id, "Second", [Pick("captain", 1), Pick("archers", 10)])


@pytest.mark.parametrize(
    ("result", "movement", "hexes"), [(31, "foot", 2), (31, "mounted", 3), (31, "flying", 2), (51, "flying", 4)]
)
def test_weather_halves_movement_for_a_turn_and_a_storm_grounds_flyers(t, result, movement, hexes):
    army = t.army(RED, 11, 5, movement=movement)
    t.begin(result, dice=[6])
    t.order(army, 11, 12)
    t.finish()
    assert army.at == (11, 5 + hexes)
    t.begin()
    assert t.route(army, 11, army.at.row + 1).cost == 1


def test_a_long_march_does_not_go_round_weather_that_will_have_cleared(t):
    army = t.army(RED, 11, 2)
    t.begin(31, dice=[2])
    route = t.route(army, 11, 14)
    assert ({at.column for at in route.hexes}, route.cost, route.turns, route.notes) == ({11}, 12, 3, [])


def test_a_storm_of_radius_one_ends_one_hex_from_its_centre(t):
    inside, outside = t.army(RED, 11, 10), t.army(RED, 11, 11)
    t.begin(31, dice=[1])
    assert (t.route(inside, 11, 11).cost, t.route(outside, 11, 12).cost) == (2, 1)


def test_storm_and_fog_together_halve_once():
    t = Table("weather: {fog: {turns: 2}}\nsupply: {reach: 99}")
    army = t.army(RED, 11, 9)
    t.begin(51, dice=[3])
    t.finish()
    t.begin(31, dice=[3])
    assert (len(t.world.marked("weather")), t.route(army, 11, 10).cost) == (2, 2)


@pytest.mark.parametrize("terrain", ["forest", "jungle", "swamp", "hills", "mountains"])
def test_an_army_off_the_road_in_rough_ground_is_lost_on_four(t, terrain):
    lucky, lost, on_road, on_plain, outside = (t.army(RED, 11, row) for row in (7, 8, 9, 10, 12))
    t.paint(terrain, lucky.at, lost.at, on_road.at, outside.at)
    t.land.lay_road(on_road.at)
    t.begin(31, dice=[2, 3, 4])
    assert [bool(army.lost) for army in (lucky, lost, on_road, on_plain, outside)] == [False, True, False, False, False]


def test_a_lost_army_has_no_orders_or_supply_and_scatters_until_it_rolls_under_four(t):
    army = t.army(RED, 11, 9)
    t.paint("forest", army.at)
    t.begin(31, dice=[1, 5])
    with pytest.raises(Refused, match="is lost"):
        t.order(army, 11, 10)
    t.finish(rest=None)
    assert (army.at, army.hungry) == ((11, 9), 1)
    t.paint("water", (11, 8))
    for scatter, at in (([2], (11, 9)), ([3, 1], (11, 9)), ([6, 4], (11, 10))):
        t.begin(dice=[4])
        t.move(dice=scatter)
        t.end(rest=1)
        assert army.at == at
    t.begin(dice=[3])
    assert routes.why_still(army) == ""


@pytest.mark.parametrize(("dice", "stashes"), [([6, 5], 0), ([6, 6, 4], 1)])
def test_two_sixes_find_a_stash_but_not_the_way(t, dice, stashes):
    army = t.army(RED, 11, 9)
    t.paint("swamp", army.at)
    t.begin(31, dice=[1, *dice])
    assert (bool(army.lost), len(t.tasks("equipment"))) == (True, stashes)


@pytest.mark.parametrize(("dice", "seen"), [([6, 4], 0), ([6, 5], 1)])
def test_fog_takes_six_from_sighting(t, dice, seen):
    t.army(RED, 11, 9, scouts=True)
    t.army(BLUE, 11, 10, 301)
    t.begin(51, dice=[1])
    t.move(dice=[*dice, 6, 6])
    assert len(t.world.sightings) == seen


def test_trolls_wait_under_a_bridge_for_200_points_of_an_army(t):
    army, _ = t.army(RED, 3, 4), t.army(BLUE, 11, 9)
    t.land.bridges.add(Hex(3, 5))
    t.begin(44)
    t.order(army, 3, 5)
    t.move()
    task = t.task("skirmish")
    assert (task.title, task.sides[0].armies) == ("Trolls Under the Bridge", [army.id])
    with pytest.raises(Refused, match="200 points"):
        t.fight(1, [(army.units[0], 21)])
    t.fight(1, [(army.units[0], 20)], rest=6)


def battle(t, column):
    red, blue = t.army(RED, column, 5), t.army(BLUE, column, 6)
    t.order(red, column, 6)
    return red, blue


@pytest.mark.parametrize(("lot", "trolls"), [(1, 1), (2, 0)])
def test_when_several_criteria_are_met_one_is_drawn(t, lot, trolls):
    t.land.bridges.add(t.army(RED, 3, 12).at)
    t.begin(44)
    battle(t, 10)
    t.move(dice=[lot])
    assert (len(t.tasks("skirmish")), len(t.world.marked("aftermath"))) == (trolls, 1 - trolls)


def test_bones_to_pick_waits_for_every_battle_and_alters_a_losers_casualty_rolls(t):
    t.begin(44)
    (_, first), (second, winner) = battle(t, 5), battle(t, 15)
    t.move()
    t.fight(0, [(first.units[0], 1)])
    assert first.units[0].down == 1
    t.fight(winner, [(second.units[0], 8)], dice=[1])
    task, [unit] = t.task("aftermath"), second.units
    assert (task.realms, task.casualties, first.strength) == ([RED], {unit.id: 8}, 29)
    with pytest.raises(Refused, match="from 0 to 8"):
        tasks.report_aftermath(MapScene(t.rules, t.land, deepcopy(t.world)), RED, task.id, {unit.id: 9})
    t.do(tasks.report_aftermath, RED, task.id, {unit.id: 2}, dice=[1, 2, 3, 4, 5, 6])
    assert (unit.models, unit.living, t.world.markers) == (26, 26, {})


def test_with_no_criteria_met_the_nearest_army_rolls_and_bones_is_held_over(t):
    t.army(RED, 11, 12)
    t.begin(44)
    t.move(dice=[6])
    t.end()
    t.begin()
    _, blue = battle(t, 5)
    t.move()
    t.fight(blue, [(blue.units[0], 3)])
    assert t.task("aftermath").realms == [BLUE]


def test_armies_that_tie_for_nearest_each_get_a_skirmish(t):
    t.army(RED, 11, 7)
    t.army(BLUE, 11, 11)
    t.army(BLUE, 11, 14)
    t.begin(44)
    t.move(dice=[3, 5])
    assert [task.title for task in t.tasks("skirmish")] == ["Unmarked Graveyard", "Trolls Under the Bridge"]
