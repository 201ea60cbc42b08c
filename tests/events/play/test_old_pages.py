"""Forms that were left open while the map moved on."""

import pytest

from events.rules import realms
from events.rules.forces import armies
from events.terrain.hexes import Hex
from tests.support.open_form import OpenForm
from tests.support.war_episodes import DEFENDER, RATS, count, enter


@pytest.fixture
def correcting(war):
    """Correct it is opened on Red's 30 halberdiers and 10 archers. They then lose a battle, and four halberdiers."""
    host = war.army(war.red, "Red Host")
    war.post(war.ann, "recruit", war.red, host, **{"archers:models": 10})
    war.army(war.blue, "Blue Host", at=Hex(5, 5))
    war.advance()
    war.order(war.red, host, Hex(5, 5))
    [task] = war.advance().tasks.values()
    form = OpenForm(war.client(war.organiser), war.url("correct-army", war.red, host), "reason")
    enter(war, task, DEFENDER, {"Red Host": 6}, [1, 1, 1, 1, 3, 3])
    return form, *(f"unit-{unit.id}" for unit in war.named("Red Host").units)


def test_a_correction_changes_only_the_count_that_was_typed(war, correcting):
    (form, _, archers), fled_to = correcting, war.named("Red Host").at
    form.send({archers: 12, "reason": "Miscounted"})
    army = war.named("Red Host")
    assert (army.at, army.units[1].models, count(war, "Red Host")) == (fled_to, 12, (26, 2, 4)) and fled_to != (5, 5)


def test_a_count_that_has_moved_is_a_conflict_and_keeps_what_was_typed(war, correcting):
    form, halberdiers, _ = correcting
    page = form.send({halberdiers: 29, "reason": "Miscounted"})
    assert "This was “30” when you opened the page, and is now “26”." in page.text
    assert count(war, "Red Host") == (26, 2, 4) and form[halberdiers] == "29"
    form.send()
    assert count(war, "Red Host") == (29, 2, 1)


def test_a_change_to_a_unit_that_has_left_is_not_dropped_in_silence(war, correcting):
    form, _, archers = correcting
    war.do(war.red, armies.split, war.named("Red Host").id, {archers.removeprefix("unit-"): 10}, "Bows")
    assert "has left this army" in form.send({archers: 12, "reason": "Miscounted"}).text


def test_a_new_colour_does_not_bring_back_the_old_name(war):
    first, second = (OpenForm(war.client(war.ann), war.url("restyle-realm", war.red), "colour") for _ in range(2))
    first.send({"name": "Scarlet"})
    second.send({"colour": "green"})
    assert war.world.realms[war.red].name == "Scarlet"
    assert OpenForm(war.client(war.ann), war.url("restyle-realm", war.red), "colour")["colour"] == "green"


def test_the_march_waits_for_a_realm_that_is_no_longer_ready(war):
    war.advance()
    war.do(war.red, realms.set_ready, True)
    desk = OpenForm(war.client(war.organiser), war.url("turn-desk"), "ready")
    war.do(war.red, realms.set_ready, False)
    assert "but not now: Red" in desk.send().text and war.world.phase == "orders"


def test_a_skirmish_names_its_army_wherever_it_is_listed(war):
    war.army(war.red, "Van", 10)
    [task] = war.advance(RATS).tasks.values()
    for page in (["map"], ["campaign"], ["realm", war.red], ["task", war.red, task.id]):
        assert "Plague Rat Swarms: Van at 3,5" in war.get(war.ann, *page).text
        assert "Van at" not in war.get(war.bob, *page).text
