"""An undo's preview is the difference that it makes, and a closed season stays as it closed."""

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.models import Entrant
from campaign.leagues.operations.back import last_back
from campaign.leagues.season.operations.awards import grant_catch_up
from campaign.leagues.season.operations.closing import close_season
from rosters.operations.correcting import correct_warband
from rosters.operations.founding import found_warband, muster
from tests.every_form.open_form import OpenForm
from tests.leagues.club import browser_of
from tests.season.league import said


def outlook(league, number=None):
    return dict(league.get(league.organiser, "undo-entry", number or league.latest.number).context["outlook"])


def opened(league, name, id):
    return OpenForm(browser_of(league.organiser.user), league.url(name, id), "previewed")


def page_of_last(night):
    return browser_of(night.organiser.user).get(night.ann.url("undo-entry", night.entries()[-1].number))


def test_a_pairings_bye_shows_as_points(league):
    league.seat("ABC", "D")
    told = outlook(league)
    assert {"D: 3 → 0 points", "D: place 1 → 4", "A: place 2 → 1"} <= set(told["The standings"])
    assert "Round 1, D have a bye: no longer paired so" in told["The league"]


def test_a_catch_up_grant_shows_its_points_and_its_gold(night):
    with acting(night.organiser) as operation:
        grant_catch_up(operation, night.ann.warband.entrant, 2, {"gold": 30}, "Joined late")
    told = dict(page_of_last(night).context["outlook"])
    assert "The Halberds: 2 → 0 points" in told["The standings"]
    assert told["The Halberds"] == ["Gold 130 → 100"]


def test_undoing_a_muster_says_that_the_warband_becomes_a_draft(night):
    with acting(night.bob.member) as operation:
        muster(operation, found_warband(operation, name="Late", type_id="reikland", ready_made=True))
    assert "Status: mustered → a draft, which can be rebuilt freely" in page_of_last(night).text
    assert Entrant.objects.get(name="Late").status == "active"


def test_a_change_of_scoring_shows_the_new_winner(league):
    league.play("A", "B")
    league.run("scoring", won=0, drew=0, lost=1, bye=0, guests="on", **{"break-0": "rating"})
    assert outlook(league)["The winner"] == ["First place: B → A"]


def test_a_preview_leaves_nothing_behind(league):
    battle = league.play("A", "B")
    before = (league.latest, league.table())
    league.get(league.organiser, "undo-battle", battle.uuid)
    assert (league.latest, league.table()) == before


def test_an_undo_whose_effect_has_changed_since_its_preview_is_shown_again(league):
    battle = league.play("D", "A")
    page = opened(league, "undo-battle", battle.uuid)
    league.run("award", entrant=league["C"].uuid, points=1, reason="Paint")
    answer = page.send({"reason": "Wrong table"})
    assert "What this undo would do changed" in answer.text and "First place: D → C" in answer.text
    assert (league.points()["D"], page["reason"]) == (3, "Wrong table")
    page.send()
    assert league.table()[0] == (1, "C", 1)


@pytest.mark.parametrize("kind", ["battle", "result", "award", "season"])
def test_nothing_that_made_a_closed_seasons_table_can_be_undone(league, kind):
    league.play("D", "A")
    league.run("award", entrant=league["C"].uuid, points=1, reason="Paint")
    league.run("close-season")
    entry, before = league.campaign.chain.entries.get(kind=kind), (league.latest, league.table())
    later = range(entry.number, entry.number + 1 + (kind == "battle"))
    for page in (
        league.get(league.organiser, "undo-entry", entry.number),
        league.run("undo-entry", entry.number, reason="A slip", previewed=" ".join(map(str, later))),
    ):
        assert ("closes the season" if kind == "season" else "The season is closed") in said(page)
    assert (league.latest, league.table(), league.now.closed) == (*before, True)


def test_a_page_from_before_the_closing_undoes_nothing_until_the_season_reopens(league):
    battle = league.play("D", "A")
    page = opened(league, "undo-battle", battle.uuid)
    league.run("close-season")
    assert "The season is closed" in page.send({"reason": "Wrong table"}).text
    league.run("reopen-season")
    assert "reopens the season" in league.get(league.organiser, "undo-entry", league.latest.number).text
    opened(league, "undo-battle", battle.uuid).send({"reason": "Wrong table"})
    assert league.points()["D"] == 0


def test_a_player_cannot_take_back_a_result_of_a_closed_season(league):
    league.play("C", "D")
    league.play("C", "D")
    battle = league.play("A", "B")
    back = last_back(league.player, battle.uuid, "")
    league.run("close-season")
    assert "The season is closed" in browser_of(league.player.user).post(back.url, {"key": "k"}, follow=True).text
    assert league.points()["A"] == 3


def test_a_roster_can_still_be_put_right_after_the_season(night):
    with acting(night.organiser) as operation:
        grant_catch_up(operation, night.ann.warband.entrant, 2, {}, "Joined late")
        close_season(operation)
    with acting(night.organiser) as operation:
        correct_warband(operation, night.ann.warband, {"purse_gold": 70}, "A recount")
    url = page_of_last(night).request["PATH_INFO"]
    OpenForm(browser_of(night.organiser.user), url, "previewed").send({"reason": "Miscounted"})
    assert night.ann.sheet.roster.purse["gold"] == 100
