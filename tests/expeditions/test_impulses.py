import re

import pytest

from campaign.leagues.operations.campaigns import change_settings
from exploration.expeditions.operations import impulses
from exploration.expeditions.operations.impulses import Character
from tests.every_form.open_form import OpenForm
from tests.expeditions.scripted import rules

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


def next_go(league):
    table = league.table
    return impulses.still_to_go(table, table.expedition)[0]


def test_stepping_through_a_turn_logs_each_roll(league):
    id, anna = league.set_out(), league.anna
    anna.send("impulse-chart", id, name="Troll", speed=2, initiative=1)
    league.bert.send("impulse-chart", id, name="Rat", speed=3, initiative=4)
    stale = next_go(league).key
    for throw in (3, 4, "pass", 6, 1, "app"):
        anna.send("impulse-chart", id, go=next_go(league).key, throw=throw, intent="Charge")
    assert "taken already" in league.bert.send("impulse-chart", id, go=stale, throw=6)
    *logged, last = league.campaign.chain.entries.filter(kind="impulse").order_by("number")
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


def test_members_join_with_their_movement_and_casualties_are_skipped(league):
    id, bert = league.set_out(), league.bert
    bert.send("impulse-chart", id, members=1)
    assert (next_go(league).impulse, next_go(league).character.initiative) == (3, 3)
    assert "Speed is from 1 to 9" in bert.send("impulse-chart", id, character=bert.first.id, speed=10, initiative=1)
    bert.send("impulse-chart", id, character=bert.first.id, speed=9, initiative=1)
    assert next_go(league).character.id == bert.first.id
    bert.send("member-at-table", id, bert.first.id, action="down")
    assert next_go(league).impulse == 3
    bert.send("impulse-chart", id, character=bert.first.id, remove=1)
    assert len(league.table.expedition.characters) == 13
    for dice, throw, refusal in [("either", 7, "1 to 6"), ("app", 6, "app makes"), ("table", "app", "table dice")]:
        league.organiser.do(change_settings, dice=dice)
        assert refusal in bert.send("impulse-chart", id, go=next_go(league).key, throw=throw)


def names(league):
    return [each["name"] for each in league.table.expedition.characters]


def with_a_troll_and_a_rat(league):
    id = league.set_out()
    league.anna.send("impulse-chart", id, name="Troll", speed=2, initiative=1)
    league.anna.send("impulse-chart", id, name="Rat", speed=3, initiative=4)
    return id


def test_only_the_chosen_members_join(league):
    id, anna, bert = league.set_out(), league.anna, league.bert
    assert "Tick the members who join" in anna.send("impulse-chart", id, joining=1)
    anna.send("impulse-chart", id, joining=1, who=[anna.first.id, bert.first.id])
    assert names(league) == [anna.first.name, bert.first.name]
    second = anna.sheet.roster.living[1]
    page = bert.send("impulse-chart", id, joining=1, who=[anna.first.id, second.id])
    assert "has since joined or left" in page and f'value="{second.id}" checked' in page and len(names(league)) == 2


def test_a_new_fight_begins_at_turn_1_with_those_who_are_ticked(league):
    id, anna, bert = with_a_troll_and_a_rat(league), league.anna, league.bert
    anna.send("impulse-chart", id, joining=1, who=[anna.first.id])
    anna.send("impulse-chart", id, character=anna.first.id, speed=7, initiative=3)
    while next_go(league).turn == 1:
        anna.do(impulses.take_go, league.battle, next_go(league).key, "pass")
    anna.do(impulses.take_go, league.battle, next_go(league).key, "pass")
    anna.send("impulse-chart", id, fight=1, who=[anna.first.id, bert.first.id])
    go = next_go(league)
    assert names(league) == [anna.first.name, bert.first.name]
    assert (go.turn, go.impulse, go.character.id, go.character.speed) == (1, 1, anna.first.id, 7)


def test_a_new_fight_from_an_old_page_does_not_wipe_one_under_way(league):
    id, anna = with_a_troll_and_a_rat(league), league.anna
    late = OpenForm(league.bert.client, anna.url("impulse-chart", id), "confirms")
    anna.send("impulse-chart", id, go=next_go(league).key, throw=4)
    page = late.send({"fight": "1", "who": [anna.first.id]}).text
    assert "Now: “Turn 1, impulse 3, 1 go taken”" in page and f'value="{anna.first.id}" checked' in page
    assert names(league) == ["Troll", "Rat"]


def test_a_die_meant_for_another_character_or_impulse_is_refused_and_the_intent_is_kept(league):
    id, anna = with_a_troll_and_a_rat(league), league.anna
    rats_first = next_go(league).key
    anna.send("impulse-chart", id, go=rats_first, throw=4)
    page = anna.send("impulse-chart", id, go=rats_first, throw=5, intent="Bite & run")
    assert "Troll is next, on impulse 5" in page and 'value="Bite & run"' in page
    anna.send("impulse-chart", id, go=next_go(league).key, throw="pass")
    assert "Rat is next, on impulse 6" in anna.send("impulse-chart", id, go=rats_first, throw=5)
    assert league.campaign.chain.entries.filter(kind="impulse").count() == 2
    refresh = re.search(r'id="poll" hidden hx-get="([^"]+)"', page)[1]
    assert 'value="Bite &amp; run"' in anna.client.get(refresh, headers={"HX-Request": "true"}).text


def back_on(page):
    return next(iter(re.findall(r'action="([^"]+)"[^>]*>(?:(?!</form>).)*Take back: Turn', page, re.DOTALL)), None)


def test_table_dice_and_passes_can_be_taken_back_last_first_and_the_apps_cannot(league):
    id, anna = league.set_out(), league.anna
    anna.send("impulse-chart", id, members=1)
    goes = []
    for throw in (2, "pass"):
        goes.append(next_go(league))
        anna.send("impulse-chart", id, go=goes[-1].key, throw=throw)
    assert not back_on(league.bert.read("impulse-chart", id))
    for go in reversed(goes):
        anna.client.post(back_on(anna.read("impulse-chart", id)), {"key": go.key})
        assert next_go(league) == go
    assert not back_on(anna.send("impulse-chart", id, go=goes[0].key, throw="app"))


def test_two_phones_change_a_characters_speed_and_initiative(league):
    id = with_a_troll_and_a_rat(league)
    url = league.anna.url("impulse-chart", id)
    annas, berts, late = (OpenForm(each.client, url, "seen") for each in (league.anna, league.bert, league.bert))
    annas.send({"speed": "6"})
    berts.send({"initiative": "2"})
    assert "This was “3” when you opened the page, and is now “6”" in late.send({"speed": "5"}).text
    assert next_go(league).character.pace == {"speed": 6, "initiative": 2}
