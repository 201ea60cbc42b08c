from datetime import date

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.models import Round
from campaign.leagues.operations.undo import undo
from tests.support.club import browser_of
from tests.support.ladder import said


def test_a_new_round_moves_the_campaign_on_and_its_battles_take_its_scenario(ladder):
    page = ladder.next_round(setting="marsh", scenario="The Ferry", starts="2027-01-04", ends="2027-01-17", notes="<b>")
    assert (ladder.now.round, ladder.now.setting) == (2, "marsh")
    assert Round.objects.get(number=2).ends == date(2027, 1, 17)
    assert "4 Jan to 17 Jan 2027" in page.text
    assert "&lt;b&gt;" in page.text
    battle = ladder.play("A", "B")
    assert (battle.round, battle.setting, battle.scenario) == (2, "marsh", "The Ferry")


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"starts": "2027-02-01", "ends": "2027-01-01"}, "cannot end before it starts"),
        ({"setting": "moon"}, "valid choice"),
        ({"scenario": "two\nlines"}, "one line"),
        ({"confirms": "Round 7"}, "changed after you opened"),
    ],
)
def test_a_refused_round_says_why_and_keeps_what_was_typed(ladder, fields, why):
    page = ladder.next_round(notes="Bring boats", **fields)
    assert why in page.text
    assert "Bring boats" in page.text
    assert ladder.now.round == 1


def test_a_double_tap_starts_one_round(ladder):
    for _ in range(2):
        ladder.next_round(key="same", confirms="Round 1")
    assert ladder.now.round == 2


def test_only_the_current_round_sets_the_campaigns_setting(ladder):
    ladder.next_round()
    ladder.run("edit-round", 1, setting="marsh")
    assert ladder.now.setting == "town"
    ladder.run("edit-round", 2, setting="marsh")
    assert ladder.now.setting == "marsh"


def test_a_late_game_counts_for_the_round_that_paired_it(ladder):
    ladder.run("edit-round", 1, setting="town", scenario="Street Fight")
    ladder.seat("AB", "CD")
    ladder.next_round(setting="marsh")
    late, again = ladder.play("B", "A"), ladder.play("A", "B")
    assert (late.round, late.setting, late.scenario) == (1, "town", "Street Fight")
    assert (again.round, again.setting) == (2, "marsh")
    assert [match.battle for match in ladder.matches(1)] == [late, None]


def test_the_report_has_the_table_as_it_was_and_the_latest_hash(ladder):
    ladder.play("A", "B")
    ladder.next_round()
    ladder.play("B", "A")
    ladder["A"].rating = 555
    ladder.save(ladder.organiser, ladder["A"])
    page = ladder.get(ladder.rival, "round", 1)
    assert [(row.entrant.name, row.points, row.rating) for row in page.context["standings"]] == [
        ("A", 3, 200),
        ("B", 0, 199),
    ]
    assert ladder.latest.hash in "".join(page.text.split())
    assert f"entry {ladder.latest.number}" in said(page)
    assert ladder.url("check-hash") in page.text
    assert ladder.get(ladder.rival, "round", 3).status_code == 404


def test_only_awards_that_differ_from_the_packs_are_stored(night):
    url = night.ann.url("edit-round", 1)
    fields = {"key": "k", "setting": "empire-in-flames", "award-survival": 1, "award-victory": 2, "award-kill": 0}
    browser_of(night.organiser.user).post(url, fields)
    assert Round.objects.get().awards == {"victory": 2, "kill": 0}
    assert night.verifies()


def test_undoing_an_old_plan_leaves_the_current_setting(ladder):
    ladder.run("edit-round", 1, setting="marsh")
    planned = [ladder.latest.number]
    ladder.next_round(setting="marsh")
    with acting(ladder.organiser) as operation:
        undo(operation, planned, "a plan", "Wrong round", planned)
    assert (Round.objects.get(number=1).setting, ladder.now.setting) == ("town", "marsh")


def test_the_list_leads_an_organiser_to_the_round_until_its_games_are_played(ladder):
    def leads_there():
        return "Run round 1" in ladder.get(ladder.organiser, "rounds").text

    assert leads_there()
    ladder.seat("AB", "CD")
    ladder.play("A", "B")
    assert leads_there() and "Run round" not in ladder.get(ladder.player, "rounds").text
    ladder.play("C", "D")
    assert not leads_there()
