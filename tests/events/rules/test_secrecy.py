from copy import deepcopy

import pytest

from campaign.engine.errors import Refused
from events.rules import realms, tasks
from events.rules.forces import armies
from events.rules.movement import routes
from events.rules.visibility.knowledge import all_seeing, seen_by
from tests.events.rules.table import BLUE, GREEN, RED, Table, heard, rules


def shown(t, realm):
    return f"{seen_by(t.world, realm).records()} {heard(t.told, realm)}"


@pytest.mark.parametrize("result", [int(row.roll[:2]) for row in rules().tables["events"].rows])
@pytest.mark.parametrize("face", [1, 6])
def test_no_event_tells_a_rival_anything_of_a_hidden_army(result, face):
    """Blue learns the same whether or not Red has a small army in a wood, on a bridge, just where the event falls."""
    learnt = []
    for present in (False, True):
        t = Table()
        t.army(BLUE, 22, 17, name="Home Guard")
        t.site("town", 3, 15)
        t.paint("forest", (11, 9))
        t.land.bridges.update([t.army(RED, 11, 9, 8, 5).at] if present else [t.army(RED, 1, 1).at])
        t.begin(result, rest=face)
        for task in t.tasks("horde"):
            t.do(tasks.roll_horde, None, task.id, rest=face)
        t.move(rest=face)
        seen = seen_by(t.world, BLUE)
        markers = [(each.name, each.at, each.digger, each.dug, each.gone, each.know) for each in seen.markers.values()]
        learnt.append((heard(t.told, BLUE), markers, len(seen.armies), len(seen.tasks), seen.sightings, seen.event_at))
    assert learnt[0] == learnt[1]


def test_a_failed_sighting_is_told_to_nobody_and_a_good_one_gives_place_and_size(t):
    red, blue = t.army(RED, 10, 5, name="Hidden Lances"), t.army(BLUE, 10, 6, 150, name="Hidden Pikes")
    t.begin()
    told = t.move(dice=[6, 6, 1, 1])
    assert "10,5" not in heard(told, BLUE)
    assert "Sighted at 10,6: a large army" in heard(told, RED)
    assert [line.faces for report in told if report.audience == () for line in report.lines] == [[1, 1]]
    for viewer, hidden in ((RED, blue), (BLUE, red), (None, red), (None, blue)):
        assert hidden.id not in shown(t, viewer) and hidden.name not in shown(t, viewer)
    assert len(all_seeing(t.world).armies) == 2


def test_a_route_is_the_same_whatever_lies_in_wait(t):
    army = t.army(RED, 10, 5)
    clear = t.route(army, 10, 9), routes.in_reach(t.rules, t.land, t.world, army)
    t.army(BLUE, 10, 7)
    assert (t.route(army, 10, 9), routes.in_reach(t.rules, t.land, t.world, army)) == clear


def test_a_rivals_army_is_refused_like_one_that_does_not_exist(t):
    rival, refusals = t.army(BLUE, 10, 7), set()
    for id in (rival.id, "none"):
        with pytest.raises(Refused) as refusal:
            t.do(armies.rename, RED, id, "Mine")
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_allies_share_armies_and_sightings_but_not_orders_or_purses():
    t = Table(players=(RED, BLUE, GREEN))
    army, _ = t.army(RED, 10, 2), t.army(GREEN, 10, 7)
    t.do(realms.offer_alliance, RED, BLUE, True)
    assert (seen_by(t.world, BLUE).armies, seen_by(t.world, GREEN).realms[RED].friends) == ({}, [])
    assert seen_by(t.world, BLUE).realms[RED].friends == [BLUE]
    t.do(realms.offer_alliance, BLUE, RED, True)
    t.begin()
    t.order(army, 10, 16)
    t.move(dice=[6, 6, 1, 1])
    seen = seen_by(t.world, BLUE)
    assert (seen.armies[army.id].route, seen.realms[RED].points, len(seen.sightings)) == ([], 0, 1)
    assert army.route and "10,16" not in shown(t, BLUE)
    assert seen_by(t.world, GREEN).allied(RED, BLUE)


def test_a_battle_shows_each_side_to_the_other_and_nothing_to_a_third():
    t = Table(players=(RED, BLUE, GREEN))
    red, blue = t.army(RED, 10, 5), t.army(BLUE, 10, 6)
    t.begin()
    t.order(red, 10, 6)
    t.move()
    seen = seen_by(t.world, RED)
    [task] = seen.tasks.values()
    assert tasks.form_for(t.rules, seen, task).losses == blue.units + red.units
    with pytest.raises(Refused, match="not waiting for you"):
        t.do(tasks.report_fight, GREEN, task.id, tasks.Outcome(0))
    told = t.fight(blue, [(red.units[0], 2)], dice=[1, 1])
    assert "10,6" not in shown(t, GREEN)
    assert "2 dead" in heard(told, RED) and "2 dead" not in heard(told, BLUE) and "10,5" not in heard(told, BLUE)


def test_a_find_that_is_taken_stays_on_a_rivals_map_until_it_looks_or_the_rumour_dies():
    for looks in (False, True):
        t = Table()
        red, blue = t.army(RED, 11, 9), t.army(BLUE, 11, 13)
        t.begin(15)
        t.finish(rest=4)
        for turn in range(2, 6):
            assert (len(seen_by(t.world, BLUE).markers), seen_by(t.world, RED).markers) == (
                0 if looks and turn > 2 else 1,
                {},
            )
            t.begin()
            if looks and turn == 2:
                t.order(red, 11, 5)
                t.order(blue, 11, 9)
            t.finish()
        assert t.world.markers == {}


def test_what_is_seen_is_a_copy(t):
    t.army(RED, 5, 5)
    before = deepcopy(t.world)
    for seen in (seen_by(t.world, RED), all_seeing(t.world)):
        seen.armies_of(RED)[0].units.clear()
    assert t.world == before


def test_a_house_rule_that_speaks_of_an_army_tells_only_its_realm():
    row = "{do: [{each: armies, as: army, do: [say: '{army.name} sings.']}]}"
    t = Table(f"tables: {{events: {{rows: {{36: {row}}}}}}}")
    t.army(RED, 5, 5, name="The Choir")
    told = t.begin(36)
    assert "The Choir sings" in heard(told, RED) and "Choir" not in heard(told, BLUE)
