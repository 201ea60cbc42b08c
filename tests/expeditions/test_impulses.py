import pytest

from campaign.leagues.campaigns import change_settings
from exploration.expeditions import impulses
from exploration.expeditions.impulses import Character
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
