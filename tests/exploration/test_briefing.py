from dataclasses import replace

import pytest

from campaign.leagues.models import Side
from exploration.battles.briefing import briefing, rolls_due
from rosters.rules.state import Effect
from tests.exploration.charts.bands import EMPIRE, LUSTRIA
from tests.exploration.charts.maze import MAZE, lost_in_the_maze
from tests.exploration.charts.season import Season


@pytest.mark.django_db
def test_no_roll_is_due_in_the_maze_until_a_battle_has_been_missed():
    band = Season(LUSTRIA)
    band.after_battle(MAZE, {"leads the search": "Second"})
    assert rolls_due(band.sheet) == []
    assert rolls_due(lost_in_the_maze([]).sheet) == ["Second: Lost in the maze"]


def briefed(band):
    side = Side(rating=0)
    return briefing(band.sheet, side, [side, Side(rating=0)])


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("entry", "choice", "names"),
    [
        ("4 4", "Hear", ["Refugees' directions"]),
        ("3 3 3", "Stay", ["Well fed"]),
        ("6 6 6", "", ["A fair merchant"]),
        ("1 1 1 1 1", "Stay", ["Well provisioned", "An honest merchant"]),
        ("4 4 4 4", "Fill", ["Well provisioned"]),
    ],
)
def test_the_briefing_has_what_counts_after_the_battle(entry, choice, names):
    band = Season(EMPIRE)
    band.after_battle(entry, {"What do you do": choice} if choice else {})
    assert [point.name for point in briefed(band).in_force] == names


@pytest.mark.django_db
def test_the_briefing_has_a_lasting_re_roll_but_no_injury_that_the_profile_shows():
    band = Season(LUSTRIA)
    band.after_battle("6 6 6 6 6", {"Second: serious": [2, 2]}, down=["Second"])
    assert sorted(band.effects) == ["Hidden doors", "Leg wound"]
    assert [point.name for point in briefed(band).in_force] == ["Hidden doors"]


def test_an_absent_leader_is_still_called_the_leader(night):
    ann = night.ann
    resting = Effect("", "Recovering", "", "burden", ann["Kurt"].id, definition={"modifies": {"absent": "1"}})
    ann.change(lambda sheet: sheet.roster.effects.append(replace(resting, id=sheet.new_id())))
    roster = ann.browser.get(ann.url("warband", ann.warband.uuid)).text
    card = roster[roster.index("fighter absent") :].split("</a>")[0]
    assert "Mercenary Captain · leader" in card
    assert "Misses next battle" in card
    assert "Kurt, the leader, is absent." in ann.browser.get(ann.url("briefing", ann.warband.uuid)).text
