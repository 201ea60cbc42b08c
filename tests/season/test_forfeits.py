"""Forfeits, and those who drop out, leave or retire. A win and a bye are 3 points unless a test says otherwise."""

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.members.deleting import delete_account
from campaign.leagues.models import Round
from campaign.leagues.operations.battles import call_off
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations.pairings import pair_by_hand
from campaign.leagues.season.scoring import Scoring, change_scoring
from rosters.operations.founding import retire
from tests.every_form.open_form import OpenForm
from tests.leagues.club import browser_of
from tests.season.league import said


def pairing_of(league, name):
    return next(match.pairing.uuid for match in league.matches() if league[name] in match.seated)


def forfeit(league, names, by=None, of=None):
    who = [league[name].uuid for name in names]
    return league.send(by or league.organiser, "forfeit", pairing_of(league, of or names[0]), who=who)


def arranged(league, number=None):
    return sorted(match.arrangement for match in league.matches(number))


def score(league, **scoring):
    with acting(league.organiser) as operation:
        change_scoring(operation, Scoring(**scoring))


def test_a_forfeit_is_worth_a_win_and_is_never_offered_fitting_in(league):
    score(league, won=4, lost=1, bye=2)
    league.seat("AB", "CD")
    page = forfeit(league, "B")
    assert league.points() == {"A": 4, "B": 0, "C": 0, "D": 0}
    assert league.latest.sentence == "Round 1: B forfeit to A"
    assert "Fit them in" not in page.text + league.get(league.organiser, "campaign").text
    assert "Everyone has a pairing" in league.run("fit-in", 1).text
    assert "Won by forfeit against B" in league.get(league.player, "record", league["A"].uuid).text
    assert "Forfeited" in league.get(league.player, "record", league["B"].uuid).text
    assert "B forfeit to A" in league.get(league.player, "print-round", 1).text


def test_a_forfeit_costs_what_a_loss_does(league):
    score(league, lost=-1)
    league.seat("AB", "CD")
    forfeit(league, "AB")
    assert league.points() == {"A": -1, "B": -1, "C": 0, "D": 0}


def test_a_bye_and_no_game_by_hand_is_the_same_forfeit(league):
    league.seat("AB", "CD")
    assert "Fit them in" not in league.seat("A", "CD").text
    assert (arranged(league), league.points()["A"]) == (["B forfeit to A", "C v D"], 3)


@pytest.mark.parametrize(("name", "form"), [("fit-in", {}), ("pair", {"method": "draw", "odd": "three-way"})])
def test_pairing_a_late_joiner_leaves_the_win(league, name, form):
    league.seat("AB", "CD")
    forfeit(league, "B")
    league.add("E")
    league.run(name, 1, **form)
    assert (league.pairings(), league.points()["A"]) == (["A", "CDE"], 3)


def test_a_three_way_game_goes_on_without_the_one_who_forfeits(league):
    league.seat("ABC", "D")
    forfeit(league, "C")
    league.play("B", "A")
    assert len(league.matches()) == 2
    assert league.points() == {"A": 0, "B": 3, "C": 0, "D": 3}


def test_a_round_robin_does_not_pair_a_forfeited_game_again(league):
    league.seat("AB", "CD")
    forfeit(league, "B")
    for _ in range(2):
        league.next_round(method="round-robin")
        assert "AB" not in league.pairings()


def test_a_player_forfeits_only_their_own_game_and_has_a_back(league):
    league.seat("AB", "CD")
    assert "valid choice" in forfeit(league, "B", by=league.player).text
    assert forfeit(league, "C", by=league.player).status_code == 403
    [message] = forfeit(league, "A", by=league.player).context["messages"]
    assert league.points()["B"] == 3
    forfeit(league, "", by=league.player, of="A")
    assert league.points()["B"] == 3
    browser_of(league.player.user).post(message.extra_tags, {"key": "back"})
    assert (arranged(league), league.points()["B"]) == (["A v B", "C v D"], 0)


def test_an_organiser_withdraws_a_forfeit(league):
    league.seat("AB", "CD")
    forfeit(league, "B")
    forfeit(league, "", of="B")
    assert (arranged(league), league.points()["A"]) == (["A v B", "C v D"], 0)


def test_a_game_that_has_begun_is_not_forfeited_and_a_forfeited_one_is_not_reported(league):
    league.seat("AB", "CD")
    report = OpenForm(browser_of(league.player.user), league.url("report-game", pairing_of(league, "A")), "confirms")
    league.open("CD")
    assert "it has begun" in forfeit(league, "C").text
    forfeit(league, "A")
    answer = report.send({f"result-{league['A'].uuid}": "won", f"result-{league['B'].uuid}": "lost"})
    assert "There is no game to report: A forfeit to B." in said(answer)
    assert league.points() == {"A": 0, "B": 3, "C": 0, "D": 0}


GOINGS = {
    "leaves": lambda league: league.send(league.player, "leave"),
    "is removed": lambda league: league.run("remove-seat", league.player.uuid),
    "deletes their account": lambda league: delete_account(league.player.user),
    "drops out": lambda league: league.send(league.player, "drop-out", league["A"].uuid),
}


@pytest.mark.parametrize("how", GOINGS)
def test_whoever_goes_leaves_every_unplayed_game(league, how):
    league.seat("AB", "CD")
    league.next_round()
    league.seat("ACD", "B")
    GOINGS[how](league)
    assert (league.pairings(1), league.pairings(2)) == (["B", "CD"], ["B", "CD"])
    assert "Fit them in" not in league.get(league.organiser, "campaign").text


@pytest.mark.parametrize("how", GOINGS)
def test_whoever_goes_gives_up_this_rounds_bye_and_keeps_earlier_points(league, how):
    league.seat("A", "BCD")
    league.next_round()
    league.seat("A", "BCD")
    assert league.points()["A"] == 6
    GOINGS[how](league)
    assert (league.pairings(), league.points()["A"]) == (["BCD"], 3)


def test_a_player_who_has_both_sides_of_a_game_gets_no_bye_by_leaving(league):
    league.run("hand-over", entrant=league["B"].uuid, seat=league.player.uuid)
    league.seat("AB", "CD")
    league.next_round()
    league.send(league.player, "leave")
    assert league.pairings(1) == ["CD"]


def test_leaving_a_closed_season_changes_its_table_only_if_it_reopens(league):
    league.seat("AB", "CD")
    league.play("C", "D")
    league.run("close-season")
    table = league.table()
    league.send(league.player, "leave")
    assert league.table() == table
    league.run("reopen-season")
    assert league.pairings() == ["B", "CD"]


def test_leaving_an_archived_campaign_takes_effect_when_it_is_restored(league):
    league.seat("AB", "CD")
    league.run("archive", archived="yes")
    league.send(league.player, "leave")
    assert league.pairings() == ["AB", "CD"]
    league.run("archive", archived="no")
    assert league.pairings() == ["B", "CD"]


def test_a_warband_that_retires_leaves_its_game(night):
    with acting(night.organiser) as operation:
        pair_by_hand(operation, Round.objects.get(), [[night.ann.warband.entrant, night.bob.warband.entrant]])
    with acting(night.ann.member) as operation:
        retire(operation, night.ann.warband)
    assert [match.arrangement for match in Season(night.campaign).matches] == ["The Cult have a bye"]


@pytest.mark.parametrize("how", GOINGS)
def test_whoever_goes_in_mid_battle_leaves_the_game_when_it_is_called_off(league, how):
    league.seat("AB", "CD")
    battle = league.open("AB")
    GOINGS[how](league)
    assert league.pairings() == ["AB", "CD"]
    with acting(league.rival) as operation:
        call_off(operation, battle)
    assert (league.pairings(), league.points()["B"]) == (["B", "CD"], 3)


def test_a_leavers_game_that_is_undone_waits_for_its_result_and_says_so(league):
    league.seat("AB", "CD")
    battle = league.play("A", "B")
    league.send(league.player, "leave")
    OpenForm(browser_of(league.organiser.user), league.url("undo-battle", battle.uuid), "previewed").send(
        {"reason": "No"}
    )
    overview = said(league.get(league.organiser, "campaign"))
    assert "A are out of the pairings, so this needs a result or a forfeit" in overview
    forfeit(league, "A")
    assert (league.points()["A"], league.points()["B"]) == (0, 3)
