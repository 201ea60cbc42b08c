"""What a draw and a retreat do not do, and what a unit keeps when it is divided or corrected."""

import pytest

from campaign.engine.errors import Refused
from events.rules import tasks
from events.rules.forces import armies, reinforcements
from events.rules.forces.corrections import correct_army, correctable
from events.rules.forces.units import Pick
from events.rules.scene import action
from events.rules.state import World
from events.terrain.hexes import Hex
from tests.events.rules.episodes import clash, rise
from tests.events.rules.table import BLUE, RED, heard

COMMAND = "Champion, Standard, Musician"


def fallen(t, realm):
    return sum(unit.models for unit in t.world.realms[realm].fallen)


def next_turn(t):
    t.end(rest=1)
    t.begin(rest=1)
    t.move(rest=1)


@pytest.mark.parametrize("garrison", [False, True])
def test_after_a_draw_a_cult_fights_for_a_held_place_again_next_turn(t, garrison):
    town, army = t.site("town", 11, 9, RED), t.army(RED, 11, 9)
    army.garrison = garrison
    t.begin(43, rest=1)
    t.move()
    [cult] = t.others("defenders")
    t.fight(None)
    assert not t.world.tasks
    next_turn(t)
    assert (t.holder(town), army.at, len(t.world.marked("cult"))) == (RED, town, 1)
    assert [side.armies for side in t.task("battle").sides] == [[army.id], [cult.id]]
    t.fight(army)
    t.end()
    assert not t.others("defenders") and not t.world.markers


def test_a_drawn_siege_leaves_the_cult_its_seat(t):
    army = t.army(RED, 11, 10)
    seat = rise(t)
    t.order(army, *seat)
    t.move(rest=1)
    t.fight(None)
    t.end()
    assert (t.holder(seat), len(t.others("defenders")), army.at) == ("cult", 1, (11, 10))


@pytest.mark.parametrize("kind", ["", "horde"])
def test_a_draw_destroys_nobody_who_is_hemmed_in(t, kind):
    attacker, defender = clash(t)
    if kind:
        attacker.realm, attacker.kind = "", kind
    t.paint("water", *defender.at.around())
    t.fight(None)
    assert (attacker.at, attacker.strength, t.world.tasks) == (defender.at, 30, {})
    next_turn(t)
    assert {id for side in t.task("battle").sides for id in side.armies} == {attacker.id, defender.id}


def beaten_onto(t, kind, owner=""):
    red, blue = clash(t)
    place = t.site(kind, 10, 5, owner)
    t.fight(blue)
    assert red.at == place
    return red, place


def test_a_retreat_conquers_nothing(t):
    _, mine = beaten_onto(t, "mine", BLUE)
    t.end(dice=[4])
    assert (t.holder(mine), t.world.realms[BLUE].points, t.world.realms[RED].points) == (BLUE, 3040, 3000)
    t.begin()
    t.move(rest=1)
    assert t.holder(mine) == RED


def test_nor_does_a_part_that_is_split_from_the_retreating_army(t):
    red, mine = beaten_onto(t, "mine", BLUE)
    t.do(armies.split, RED, red.id, {red.units[0].id: 5}, "Looters")
    t.end(rest=1)
    assert t.holder(mine) == BLUE


def test_a_retreat_searches_no_ruins(t):
    _, ruins = beaten_onto(t, "ruins")
    t.end()
    assert not t.world.holding_at(ruins)


def test_an_army_stored_without_a_word_of_retreats_is_fresh(t):
    army, records = t.army(RED, 4, 4), t.world.records()
    del records["army", army.id]["spent"]
    assert World.from_records(records.items()).armies[army.id] == army


def commanded(t):
    t.do(armies.raise_army, RED, "Host", Hex(1, 1), [Pick("halberdiers", 30, ["champion", "standard", "musician"])])
    [host] = t.world.armies.values()
    assert host.units[0].notes == COMMAND
    return host, host.units[0]


def test_the_command_stays_with_a_unit_that_is_split_and_is_there_when_it_merges(t):
    host, unit = commanded(t)
    t.do(armies.split, RED, host.id, {unit.id: 10}, "Picket")
    picket = t.world.armies_of(RED)[1]
    assert [(each.notes, each.points) for each in (unit, *picket.units)] == [(COMMAND, 145), ("", 60)]
    t.do(armies.merge, RED, host.id, picket.id)
    assert [(each.notes, each.points) for each in picket.units] == [(COMMAND, 205)]


@pytest.mark.parametrize("stored_with", ["", COMMAND])
def test_replacements_have_no_command(t, stored_with):
    host, unit = commanded(t)
    t.begin()
    t.do(correct_army, host.id, None, {unit.id: 26})
    [dead] = t.world.realms[RED].fallen
    assert dead.notes == ""
    dead.notes = stored_with
    t.do(action(lambda scene: reinforcements.send(scene, RED, 200, Hex(1, 1))))
    t.do(tasks.replace_losses, RED, t.task("reinforce").id, {dead.id: 4})
    assert [(each.notes, each.points) for each in t.world.armies_of(RED)[1].units] == [("", 24)]


def mauled(t):
    """Of Red's 30, three are dead and five out of action."""
    red, blue = clash(t)
    t.fight(blue, [(red.units[0], 8)], dice=[1] * 3 + [3] * 5)
    return red, red.units[0]


def test_a_unit_put_back_to_30_is_30_a_turn_later_and_has_no_dead_to_buy(t):
    red, unit = mauled(t)
    t.do(correct_army, red.id, None, {unit.id: 30})
    assert (unit.models, unit.recovering, fallen(t, RED)) == (25, 5, 0)
    next_turn(t)
    t.end()
    assert unit.models == unit.living == 30


def test_those_out_of_action_are_corrected_by_themselves(t):
    red, unit = mauled(t)
    t.do(correct_army, red.id, None, {}, {unit.id: 1})
    assert (unit.models, unit.living, fallen(t, RED)) == (26, 27, 3)
    with pytest.raises(Refused, match=r"out of action.* from 0 to 27"):
        t.do(correct_army, red.id, None, {}, {unit.id: 28})


def test_a_unit_that_was_wiped_out_can_be_put_back(t):
    army = t.army(RED, 4, 4, 30, 10)
    lost = army.units[1]
    t.begin()
    t.do(correct_army, army.id, None, {lost.id: 0})
    assert [unit.living for unit in correctable(t.rules, t.world, army)] == [30, 0] and fallen(t, RED) == 10
    t.do(correct_army, army.id, None, {lost.id: 6})
    assert (army.strength, fallen(t, RED)) == (36, 4)


def test_each_skirmish_of_one_event_names_its_army(t):
    for column, name in ((4, "Van"), (6, "Rear")):
        t.army(RED, column, 4, 10, name=name)
    t.begin(13, rest=1)
    assert [tasks.title_for(t.world, task, RED) for task in t.tasks("skirmish")] == [
        "Plague Rat Swarms: Van at 4,4",
        "Plague Rat Swarms: Rear at 6,4",
    ]


def test_an_order_onto_a_cults_town_says_that_it_starts_a_siege(t):
    army = t.army(RED, 11, 11, name="Host")
    seat = rise(t)
    assert "starts a siege" in t.route(army, *seat).notes[-1] and not t.route(army, 11, 10).notes
    assert "Host is ordered to besiege" in heard(t.order(army, *seat), RED)
