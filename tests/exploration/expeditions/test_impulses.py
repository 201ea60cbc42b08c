import re

import pytest

from campaign.leagues.operations.campaigns import change_settings
from exploration.expeditions.operations import impulses
from exploration.expeditions.operations.impulses import Character
from tests.exploration.expeditions.scripted import rules
from tests.support.open_form import OpenForm

PRINTED = ["- - - - - - 1 1 1", "- - - - 1 1 - 2 2", "- - 1"]


def test_all_21_surviving_cells():
    cells = [
        (speed, impulse, cell) for impulse, row in enumerate(PRINTED, 1) for speed, cell in enumerate(row.split(), 1)
    ]
    assert len(cells) == 21
    assert [str(rules().impulses.action(speed, impulse) or "-") for speed, impulse, _ in cells] == [
        c for *_, c in cells
    ]


@pytest.mark.parametrize("speed", range(1, 10))
def test_the_rest_of_the_chart_follows_the_ruling(speed):
    acts = [3, 5, 7, 9] if speed == 4 else [(18 * k + speed) // (2 * speed) for k in range(1, speed + 1)]
    assert [rules().impulses.action(speed, impulse) for impulse in acts] == list(range(1, speed + 1))
    assert sum(bool(rules().impulses.action(speed, impulse)) for impulse in range(1, 10)) == speed


def test_speed_comes_before_initiative():
    cast = [
        Character(name, name, *numbers)
        for name, numbers in {"a": (5, 9), "b": (6, 1), "c": (6, 4), "d": (7, 9)}.items()
    ]
    assert [go.character.name for go in impulses.goes_in(rules().impulses, cast, 1, 2)] == ["c", "b", "a"]


def next_go(deeps):
    table = deeps.table
    return impulses.still_to_go(table, table.expedition)[0]


def test_stepping_through_a_turn_logs_each_roll(deeps):
    id, anna = deeps.set_out(), deeps.anna
    anna.send("impulse-chart", id, name="Troll", speed=2, initiative=1)
    deeps.bert.send("impulse-chart", id, name="Rat", speed=3, initiative=4)
    stale = next_go(deeps).key
    for throw in (3, 4, "pass", 6, 1, "app"):
        anna.send("impulse-chart", id, go=next_go(deeps).key, throw=throw, intent="Charge")
    assert "taken already" in deeps.bert.send("impulse-chart", id, go=stale, throw=6)
    *logged, last = deeps.campaign.chain.entries.filter(kind="impulse").order_by("number")
    assert [entry.sentence for entry in logged] == [
        "Turn 1, impulse 3: Rat does not act",
        "Turn 1, impulse 5: Troll acts",
        "Turn 1, impulse 6: Rat passes",
        "Turn 1, impulse 9: Rat acts",
        "Turn 1, impulse 9: Troll does not act",
    ]
    assert last.sentence.startswith("Turn 2, impulse 3: Rat") and last.app_dice
    assert [(line.text, line.faces, line.source) for line in logged[1].lines[:2]] == [
        ("Intent: Charge", [], None),
        ("To act", [4], "table"),
    ]


def test_members_join_with_their_movement_and_casualties_are_skipped(deeps):
    id, bert = deeps.set_out(), deeps.bert
    bert.send("impulse-chart", id, members=1)
    assert (next_go(deeps).impulse, next_go(deeps).character.initiative) == (3, 3)
    assert "Speed is from 1 to 9" in bert.send("impulse-chart", id, character=bert.first.id, speed=10, initiative=1)
    bert.send("impulse-chart", id, character=bert.first.id, speed=9, initiative=1)
    assert next_go(deeps).character.id == bert.first.id
    bert.send("member-at-table", id, bert.first.id, action="down")
    assert next_go(deeps).impulse == 3
    bert.send("impulse-chart", id, character=bert.first.id, remove=1)
    assert len(deeps.table.expedition.characters) == 13
    for dice, throw, refusal in [("either", 7, "1 to 6"), ("app", 6, "app makes"), ("table", "app", "table dice")]:
        deeps.organiser.do(change_settings, dice=dice)
        assert refusal in bert.send("impulse-chart", id, go=next_go(deeps).key, throw=throw)


def names(deeps):
    return [each["name"] for each in deeps.table.expedition.characters]


def with_a_troll_and_a_rat(deeps):
    id = deeps.set_out()
    deeps.anna.send("impulse-chart", id, name="Troll", speed=2, initiative=1)
    deeps.anna.send("impulse-chart", id, name="Rat", speed=3, initiative=4)
    return id


def test_only_the_chosen_members_join(deeps):
    id, anna, bert = deeps.set_out(), deeps.anna, deeps.bert
    assert "Tick the members who join" in anna.send("impulse-chart", id, joining=1)
    anna.send("impulse-chart", id, joining=1, who=[anna.first.id, bert.first.id])
    assert names(deeps) == [anna.first.name, bert.first.name]
    second = anna.sheet.roster.living[1]
    page = bert.send("impulse-chart", id, joining=1, who=[anna.first.id, second.id])
    assert "has since joined or left" in page and f'value="{second.id}" checked' in page and len(names(deeps)) == 2


def test_a_new_fight_begins_at_turn_1_with_those_who_are_ticked(deeps):
    id, anna, bert = with_a_troll_and_a_rat(deeps), deeps.anna, deeps.bert
    anna.send("impulse-chart", id, joining=1, who=[anna.first.id])
    anna.send("impulse-chart", id, character=anna.first.id, speed=7, initiative=3)
    while next_go(deeps).turn == 1:
        anna.do(impulses.take_go, deeps.battle, next_go(deeps).key, "pass")
    anna.do(impulses.take_go, deeps.battle, next_go(deeps).key, "pass")
    anna.send("impulse-chart", id, fight=1, who=[anna.first.id, bert.first.id])
    go = next_go(deeps)
    assert names(deeps) == [anna.first.name, bert.first.name]
    assert (go.turn, go.impulse, go.character.id, go.character.speed) == (1, 1, anna.first.id, 7)


def test_a_new_fight_from_an_old_page_does_not_wipe_one_under_way(deeps):
    id, anna = with_a_troll_and_a_rat(deeps), deeps.anna
    late = OpenForm(deeps.bert.client, anna.url("impulse-chart", id), "confirms")
    anna.send("impulse-chart", id, go=next_go(deeps).key, throw=4)
    page = late.send({"fight": "1", "who": [anna.first.id]}).text
    assert "Now: “Turn 1, impulse 3, 1 go taken”" in page and f'value="{anna.first.id}" checked' in page
    assert names(deeps) == ["Troll", "Rat"]


def test_a_die_meant_for_another_character_or_impulse_is_refused_and_the_intent_is_kept(deeps):
    id, anna = with_a_troll_and_a_rat(deeps), deeps.anna
    rats_first = next_go(deeps).key
    anna.send("impulse-chart", id, go=rats_first, throw=4)
    page = anna.send("impulse-chart", id, go=rats_first, throw=5, intent="Bite & run")
    assert "Troll is next, on impulse 5" in page and 'value="Bite & run"' in page
    anna.send("impulse-chart", id, go=next_go(deeps).key, throw="pass")
    assert "Rat is next, on impulse 6" in anna.send("impulse-chart", id, go=rats_first, throw=5)
    assert deeps.campaign.chain.entries.filter(kind="impulse").count() == 2
    refresh = re.search(r'id="poll" hidden hx-get="([^"]+)"', page)[1]
    assert 'value="Bite &amp; run"' in anna.client.get(refresh, headers={"HX-Request": "true"}).text


def back_on(page):
    return next(iter(re.findall(r'action="([^"]+)"[^>]*>(?:(?!</form>).)*Take back: Turn', page, re.DOTALL)), None)


def test_table_dice_and_passes_can_be_taken_back_last_first_and_the_apps_cannot(deeps):
    id, anna = deeps.set_out(), deeps.anna
    anna.send("impulse-chart", id, members=1)
    goes = []
    for throw in (2, "pass"):
        goes.append(next_go(deeps))
        anna.send("impulse-chart", id, go=goes[-1].key, throw=throw)
    assert not back_on(deeps.bert.read("impulse-chart", id))
    for go in reversed(goes):
        anna.client.post(back_on(anna.read("impulse-chart", id)), {"key": go.key})
        assert next_go(deeps) == go
    assert not back_on(anna.send("impulse-chart", id, go=goes[0].key, throw="app"))


def test_two_phones_change_a_characters_speed_and_initiative(deeps):
    id = with_a_troll_and_a_rat(deeps)
    url = deeps.anna.url("impulse-chart", id)
    annas, berts, late = (
        OpenForm(each.client, url, "character", unless="remove") for each in (deeps.anna, deeps.bert, deeps.bert)
    )
    annas.send({"speed": "6"})
    berts.send({"initiative": "2"})
    assert "This was “3” when you opened the page, and is now “6”" in late.send({"speed": "5"}).text
    assert next_go(deeps).character.pace == {"speed": 6, "initiative": 2}
