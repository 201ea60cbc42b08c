"""Gold, stashes, the giant and the ogres."""

import pytest

from campaign.engine.errors import Refused
from events.rules import tasks
from events.rules.forces import armies
from events.rules.forces.units import Pick
from events.terrain.hexes import Hex
from tests.events.rules.table import BLUE, RED, Table, sizes


def arrive(t, result, *found, worth=()):
    army = t.army(RED, 11, 8)
    t.begin(result, dice=worth)
    t.order(army, 11, 9)
    t.move(dice=found)
    return army


def attacked(t, army):
    t.end()
    foe = t.army(BLUE, army.at.column, army.at.row + 1)
    t.begin()
    t.order(foe, *army.at)
    t.move(rest=1)
    return foe


def test_gold_worth_10d6x10_takes_five_turns_to_dig(t):
    arrive(t, 12, worth=[3] * 9 + [6])
    for _ in range(4):
        t.end()
        assert t.world.realms[RED].points == 3000
        t.begin()
        t.move()
    t.end()
    assert t.world.realms[RED].points == 3330
    t.begin()
    t.finish()
    assert t.world.realms[RED].points == 3330


@pytest.mark.parametrize("wins", [False, True])
def test_losing_a_battle_ends_the_digging(t, wins):
    army = arrive(t, 12, worth=[1] * 10)
    foe = attacked(t, army)
    t.fight(army if wins else foe)
    t.end()
    [gold] = t.world.marked("find")
    assert (gold.digger, gold.dug) == ((army.id, 2) if wins else (foe.id, 1))


@pytest.mark.parametrize(("stay", "dug"), [("false", 2), ("true", 0)])
def test_whether_diggers_must_stay_is_a_setting(stay, dug):
    t = Table(f"finds: {{gold: {{diggers_stay: {stay}}}}}\nsupply: {{reach: 99}}")
    army = arrive(t, 12, worth=[1] * 10)
    t.end()
    t.begin()
    t.order(army, 11, 5)
    t.finish()
    assert t.world.marked("find")[0].dug == dug


def test_a_find_rolled_on_water_goes_to_the_next_open_hex_and_the_first_to_come(t):
    t.paint("water", (11, 9))
    t.begin(15)
    [stash] = t.world.marked("find")
    assert stash.at in Hex(11, 9).around()
    column, row = stash.at
    late, early = t.army(RED, column, row - 3), t.army(RED, column, row - 1)
    t.order(late, column, row)
    t.order(early, column, row)
    t.move(dice=[2, 1])
    assert (late.units[0].items, early.units[0].items) == ([], ["Sword of Striking"])


def test_a_stash_holds_a_war_machine_of_a_list_that_has_one(t):
    army = arrive(t, 15, 1, 1, 3)
    assert (army.units[1].name, army.units[1].points, army.units[1].unit_strength) == ("Mortar", 75, 3)


@pytest.mark.parametrize("face", [2, 3])
def test_a_stash_holds_one_of_ten_common_items(t, face):
    assert arrive(t, 15, face, 10).units[0].items == ["War Banner"]


@pytest.mark.parametrize("face", [4, 5])
def test_a_stash_holds_four_points_of_equipment_for_thirty_models_and_it_keeps(t, face):
    army, large = arrive(t, 15, face), t.army(RED, 2, 2, 31)
    t.end()
    t.begin()
    task = t.task("equipment")
    for unit, points, why in ((large.units[0], 1, "for 30 models"), (army.units[0], 5, "from 1 to 4")):
        with pytest.raises(Refused, match=why):
            t.do(tasks.upgrade_unit, RED, task.id, unit.id, points, "heavy armour")
    t.do(tasks.upgrade_unit, RED, task.id, army.units[0].id, 4, "heavy armour")
    assert (army.points, t.world.tasks) == (30 * 14, {})


def test_an_uncommon_item_is_rolled_again_if_in_use_and_is_then_nobody_elses(t):
    rival = t.army(BLUE, 22, 17, items=["The Runefang"])
    [unit] = arrive(t, 15, 6, 1, 1).units
    task = t.task("item")
    assert "magic weapons in the Empire book" in task.notes[0]
    t.do(tasks.name_item, RED, task.id, "runefang", unit.id, dice=[9, 2])
    assert (unit.items, "magic armour in the Dwarfs book" in task.notes[0]) == ([], True)
    t.do(tasks.reroll_item, RED, task.id, dice=[1, 3])
    t.do(tasks.name_item, RED, task.id, "Jade Amulet", unit.id)
    assert (unit.items, t.world.tasks) == (["Jade Amulet"], {})
    with pytest.raises(Refused, match="only one"):
        t.do(armies.recruit, BLUE, rival.id, [Pick("captain", 1, items=["jade  amulet"])])


@pytest.mark.parametrize(("result", "needs", "joins"), [(16, 9, ("giant", 1)), (34, 8, ("ogres", 4))])
def test_the_giant_and_the_ogres_must_be_sighted_as_unit_strength_6_and_12(t, result, needs, joins):
    army = arrive(t, result, 6, needs - 7)
    assert len(army.units) == 1
    t.end()
    t.begin()
    t.move(dice=[6, needs - 6])
    assert (sizes(army.units[1:]), army.strength) == ([joins], 30 + (6 if result == 16 else 12))


@pytest.mark.parametrize(("winner", "wounded", "stays"), [(0, False, True), (0, True, False), (1, False, False)])
def test_the_giant_stays_only_if_he_wins_unwounded(t, winner, wounded, stays):
    army = arrive(t, 16, 6, 6)
    attacked(t, army)
    t.fight(winner, wounded=[army.units[1].id] * wounded)
    assert len(army.units) == 1 + stays


@pytest.mark.parametrize("turned", [False, True])
def test_ogres_serve_until_they_are_casualties_or_change_sides(t, turned):
    army = arrive(t, 34, 6, 6)
    foe, ogres = attacked(t, army), army.units[1]
    t.fight(foe, [(ogres, 1)], turned=[ogres.id] * turned)
    assert (ogres.living, ogres in foe.units, ogres in army.units) == (3, turned, not turned)


def test_rivals_at_a_small_stash_send_twenty_each_and_keep_what_they_pick_up(t):
    red, blue = t.army(RED, 11, 8), t.army(BLUE, 11, 11)
    t.begin(41)
    t.order(red, 11, 9)
    t.order(blue, 11, 9)
    t.move()
    task = t.task("skirmish")
    for bad, why in (({"losses": [(red.units[0], 21)]}, "unit strength 20"), ({"loot": {RED: 361}}, "0 to 360")):
        with pytest.raises(Refused, match=why):
            t.fight(red, task=task, **bad)
    t.fight(red, task=task, loot={RED: 40, BLUE: 17})
    assert [realm.points for realm in t.world.realms.values()] == [3040, 3017]


def test_alone_at_a_small_stash_each_of_six_turns_finds_5d6_on_its_number_or_more(t):
    arrive(t, 41, 1, *[1] * 5, 1, 3, *[2] * 5, 3, 4, 6, *[6] * 5)
    assert (t.world.realms[RED].points, t.world.tasks) == (3000 + 5 + 10 + 30, {})
