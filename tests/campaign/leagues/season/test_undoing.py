"""An undo's preview is the difference that it makes, and a closed season stays as it closed."""

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.models import Entrant
from campaign.leagues.season.operations.awards import grant_catch_up
from campaign.leagues.season.operations.closing import close_season
from rosters.operations.correcting import correct_warband
from rosters.operations.founding import found_warband, muster
from tests.support.club import browser_of, last_back
from tests.support.ladder import said
from tests.support.open_form import OpenForm


def outlook(ladder, number=None):
    return dict(ladder.get(ladder.organiser, "undo-entry", number or ladder.latest.number).context["outlook"])


def opened(ladder, name, id):
    return OpenForm(browser_of(ladder.organiser.user), ladder.url(name, id), "previewed")


def page_of_last(night):
    return browser_of(night.organiser.user).get(night.ann.url("undo-entry", night.entries()[-1].number))


def test_a_pairings_bye_shows_as_points(ladder):
    ladder.seat("ABC", "D")
    told = outlook(ladder)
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


def test_a_change_of_scoring_shows_the_new_winner(ladder):
    ladder.play("A", "B")
    ladder.run("scoring", won=0, drew=0, lost=1, bye=0, guests="on", **{"break-0": "rating"})
    assert outlook(ladder)["The winner"] == ["First place: B → A"]


def test_a_preview_leaves_nothing_behind(ladder):
    battle = ladder.play("A", "B")
    before = (ladder.latest, ladder.table())
    ladder.get(ladder.organiser, "undo-battle", battle.uuid)
    assert (ladder.latest, ladder.table()) == before


def test_an_undo_whose_effect_has_changed_since_its_preview_is_shown_again(ladder):
    battle = ladder.play("D", "A")
    page = opened(ladder, "undo-battle", battle.uuid)
    ladder.run("award", entrant=ladder["C"].uuid, points=1, reason="Paint")
    answer = page.send({"reason": "Wrong table"})
    assert "What this undo would do changed" in answer.text and "First place: D → C" in answer.text
    assert (ladder.points()["D"], page["reason"]) == (3, "Wrong table")
    page.send()
    assert ladder.table()[0] == (1, "C", 1)


@pytest.mark.parametrize("kind", ["battle", "result", "award", "season"])
def test_nothing_that_made_a_closed_seasons_table_can_be_undone(ladder, kind):
    ladder.play("D", "A")
    ladder.run("award", entrant=ladder["C"].uuid, points=1, reason="Paint")
    ladder.run("close-season")
    entry, before = ladder.campaign.chain.entries.get(kind=kind), (ladder.latest, ladder.table())
    later = range(entry.number, entry.number + 1 + (kind == "battle"))
    for page in (
        ladder.get(ladder.organiser, "undo-entry", entry.number),
        ladder.run("undo-entry", entry.number, reason="A slip", previewed=" ".join(map(str, later))),
    ):
        assert ("closes the season" if kind == "season" else "The season is closed") in said(page)
    assert (ladder.latest, ladder.table(), ladder.now.closed) == (*before, True)


def test_a_page_from_before_the_closing_undoes_nothing_until_the_season_reopens(ladder):
    battle = ladder.play("D", "A")
    page = opened(ladder, "undo-battle", battle.uuid)
    ladder.run("close-season")
    assert "The season is closed" in page.send({"reason": "Wrong table"}).text
    ladder.run("reopen-season")
    assert "reopens the season" in ladder.get(ladder.organiser, "undo-entry", ladder.latest.number).text
    opened(ladder, "undo-battle", battle.uuid).send({"reason": "Wrong table"})
    assert ladder.points()["D"] == 0


def test_a_player_cannot_take_back_a_result_of_a_closed_season(ladder):
    ladder.play("C", "D")
    ladder.play("C", "D")
    battle = ladder.play("A", "B")
    back = last_back(ladder.player, battle.uuid, "")
    ladder.run("close-season")
    assert "The season is closed" in browser_of(ladder.player.user).post(back.url, {"key": "k"}, follow=True).text
    assert ladder.points()["A"] == 3


def test_a_roster_can_still_be_put_right_after_the_season(night):
    with acting(night.organiser) as operation:
        grant_catch_up(operation, night.ann.warband.entrant, 2, {}, "Joined late")
        close_season(operation)
    with acting(night.organiser) as operation:
        correct_warband(operation, night.ann.warband, {"purse_gold": 70}, "A recount")
    url = page_of_last(night).request["PATH_INFO"]
    OpenForm(browser_of(night.organiser.user), url, "previewed").send({"reason": "Miscounted"})
    assert night.ann.sheet.roster.purse["gold"] == 100
