from random import Random

import pytest

from campaign.engine.errors import Refused
from events.rules import realms, tasks, turns
from events.rules.forces import armies, generating
from events.rules.forces.units import Pick
from events.rules.movement import neutrals
from events.rules.scene import MapScene
from events.rules.state import Relic
from events.terrain.hexes import Hex
from tests.events.rules.episodes import clash
from tests.events.rules.table import BLUE, GREEN, RED, Table, heard


def test_casualties_are_dead_out_of_action_or_unharmed_and_the_winner_adds_one(t):
    red, blue = clash(t)
    [won], [lost] = blue.units, red.units
    t.fight(blue, [(won, 6), (lost, 6)], dice=[1, 2, 3, 4, 5, 6] * 2)
    assert (won.models, won.out, lost.models, lost.out) == (27, 2, 26, 2)
    assert [unit.models for realm in (BLUE, RED) for unit in t.world.realms[realm].fallen] == [1, 2]
    t.end()
    assert lost.models == 26
    t.begin()
    t.finish()
    assert (won.models, lost.models) == (29, 28)


def test_more_casualties_than_one_throw_holds(t):
    red, blue = clash(t)
    red.units[0].models = 250
    t.fight(blue, [(red.units[0], 250)], dice=[1] * 249 + [6])
    assert red.strength == 1


@pytest.mark.parametrize("draw", [False, True])
def test_the_loser_or_after_a_draw_the_attacker_goes_back_the_way_it_came(t, draw):
    red, blue = clash(t)
    t.fight(None if draw else blue)
    assert (red.at, blue.at) == ((10, 5), (10, 6))


def test_a_beaten_defender_falls_back_towards_home(t):
    red, blue = clash(t)
    t.fight(red)
    assert blue.at in ((11, 7), (10, 7))


def test_with_nowhere_to_go_it_is_destroyed_and_its_unique_item_is_stolen(t):
    red, blue = clash(t)
    blue.units[0].items = ["Runefang"]
    t.world.relics["r"] = Relic("r", "Runefang", "")
    t.paint("water", *blue.at.around())
    t.fight(red)
    assert blue.id not in t.world.armies
    assert red.units[0].items == ["Runefang"]


def test_three_sides_fight_in_turn_and_allies_fight_together():
    for allied in (False, True):
        t = Table(players=(RED, BLUE, GREEN))
        green = t.army(GREEN, 10, 7)
        for offer in [(RED, GREEN), (GREEN, RED)] * allied:
            t.do(realms.offer_alliance, *offer, True)
        red, blue = t.army(RED, 10, 5), t.army(BLUE, 10, 6)
        t.begin()
        t.order(red, 10, 6)
        t.order(green, 10, 6)
        t.move()
        assert [len(side.armies) for side in t.task("battle").sides] == [1, 1 + allied]
        t.fight(blue)
        assert len(t.tasks("battle")) == (not allied)


def test_a_turn_waits_for_its_battles_which_only_the_organiser_can_call_off(t):
    red, _ = clash(t)
    with pytest.raises(Refused, match="waiting for results"):
        t.end()
    with pytest.raises(Refused, match="cannot be changed until"):
        t.do(armies.split, RED, red.id, {red.units[0].id: 5}, "Deserters")
    with pytest.raises(Refused, match="Only the organiser"):
        t.do(tasks.waive, RED, t.task("battle").id)
    t.do(tasks.waive, None, t.task("battle").id)
    t.end()
    assert (t.world.phase, red.strength) == ("ended", 30)


@pytest.mark.parametrize(
    ("outcome", "why"),
    [
        (lambda unit: tasks.Outcome(2), "which side won"),
        (lambda unit: tasks.Outcome(0, {unit: 31}), "from 0 to 30"),
        (lambda unit: tasks.Outcome(0, {unit: -1}), "from 0 to 30"),
        (lambda unit: tasks.Outcome(0, {"another": 1}), "in this fight"),
        (lambda unit: tasks.Outcome(0, turned=[unit]), "such terms"),
        (lambda unit: tasks.Outcome(0, loot={RED: 5}), "pick up"),
    ],
)
def test_an_impossible_result_is_refused(t, outcome, why):
    red, _ = clash(t)
    with pytest.raises(Refused, match=why):
        t.do(tasks.report_fight, RED, t.task("battle").id, outcome(red.units[0].id))


@pytest.mark.parametrize("garrison", [False, True])
def test_a_rivals_town_falls_with_its_army_and_only_a_garrison_has_the_walls(t, garrison):
    town = t.site("town", 10, 6, BLUE)
    red, blue = t.army(RED, 10, 5), t.army(BLUE, 10, 6)
    blue.garrison = garrison
    t.begin()
    t.order(red, 10, 6)
    t.move()
    assert ("5+" in " ".join(t.task("battle").notes)) == garrison
    assert t.holder(town) == BLUE
    with pytest.raises(Refused, match="until the battle there is over"):
        t.do(armies.raise_army, BLUE, "Militia", town, [Pick("archers", 10)])
    t.fight(red)
    assert (t.holder(town), blue.garrison) == (RED, False)


@pytest.mark.parametrize(("kind", "dice"), [("fort", 3), ("town", 6), ("city", 12)])
def test_a_garrison_is_rolled_at_each_investigation(t, kind, dice):
    t.army(RED, 10, 5)
    at = t.site(kind, 10, 6)
    for face in (2, 5):
        t.begin()
        told = t.do(neutrals.investigate, RED, at, dice=[face] * dice, rest="any")
        [visit] = t.world.visits.values()
        assert 0 <= dice * face * 100 - sum(unit.points for unit in visit.garrison) < 5
        assert ("half their listed strength" in heard(told, RED)) == (kind == "town")
        assert heard(told, BLUE) == ""
        with pytest.raises(Refused, match="this turn"):
            t.do(neutrals.investigate, RED, at)
        t.finish()


def test_every_garrison_is_two_thirds_core_and_half_of_that_free_companies(t):
    chance = Random(4)
    for budget in range(300, 7300, 100):
        units = generating.garrison(MapScene(t.rules, t.land, t.world, lambda sides: chance.randint(1, sides)), budget)
        spent, core = (sum(unit.points for unit in units if tier in ("", unit.tier)) for tier in ("", "core"))
        assert budget - 5 < spent <= budget
        assert 3 * core >= 2 * budget - 10 and 3 * core >= 2 * spent
        assert 2 * sum(unit.points for unit in units if unit.troop == "free-company") >= core
        assert all(unit.models >= t.rules.troops[unit.troop].least for unit in units)


@pytest.mark.parametrize("wins", [False, True])
def test_an_attack_meets_the_garrison_that_was_found(t, wins):
    army, town = t.army(RED, 10, 5), t.site("town", 10, 6)
    t.begin()
    t.do(neutrals.investigate, RED, town, rest="any")
    t.order(army, 10, 6, attack=True)
    t.move()
    assert t.task("battle").sides[0].units == next(iter(t.world.visits.values())).garrison
    t.fight(int(wins))
    assert (t.holder(town), army.at, t.world.tasks) == ((RED, town, {}) if wins else (None, (10, 5), {}))


def test_a_neutral_fort_is_left_alone_unless_it_is_attacked(t):
    army, fort = t.army(RED, 10, 5), t.site("fort", 10, 6)
    t.begin()
    t.order(army, 10, 6)
    t.finish()
    assert (army.at, t.holder(fort)) == (fort, None)
    t.begin()
    t.order(army, 10, 6, attack=True)
    t.move(dice=[1, 1, 1], rest="any")
    assert sum(unit.points for unit in t.task("battle").sides[0].units) in range(296, 301)


def test_a_mine_pays_and_ruins_are_searched_once(t):
    mine, _ = t.site("mine", 10, 6), t.site("ruins", 15, 6)
    miners, searchers = t.army(RED, 10, 5), t.army(RED, 15, 5)
    t.begin()
    t.order(miners, 10, 6)
    t.order(searchers, 15, 6)
    t.move(dice=[5, 4])
    t.end(dice=[4])
    assert (t.holder(mine), t.world.realms[RED].points, len(t.tasks("equipment"))) == (RED, 3040, 1)
    t.begin()
    t.move()


def test_the_best_holdings_win_after_twenty_turns(t):
    t.site("town", 5, 5, BLUE)
    t.site("mine", 6, 5, BLUE)
    assert turns.score(t.rules, t.land, t.world) == {RED: 4, BLUE: 7}
    for _ in range(20):
        t.begin()
        t.finish()
    assert t.told[-1].title == "The campaign is over. Blue wins, with 7."
    with pytest.raises(Refused, match="campaign is over"):
        t.begin()


def test_a_realm_that_withdraws_leaves_no_battle_behind(t):
    red, _ = clash(t)
    t.do(realms.withdraw_realm, BLUE)
    t.end()
    assert (list(t.world.armies), t.holder(Hex(22, 17)), t.world.phase) == ([red.id], "", "ended")


def test_an_army_that_a_skirmish_leaves_unfit_for_its_battle_is_overrun(t):
    red, blue = t.army(RED, 10, 5), t.army(BLUE, 10, 6, 2)
    t.begin(13, dice=[1])
    t.order(red, 10, 6)
    t.move()
    t.fight(1, [(blue.units[0], 2)], task=t.task("skirmish"), dice=[3, 4])
    assert (list(t.world.armies), t.world.tasks) == ([red.id], {})
