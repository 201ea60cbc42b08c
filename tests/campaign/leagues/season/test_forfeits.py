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
from tests.support.club import browser_of
from tests.support.ladder import said
from tests.support.open_form import OpenForm


def pairing_of(ladder, name):
    return next(match.pairing.uuid for match in ladder.matches() if ladder[name] in match.seated)


def forfeit(ladder, names, by=None, of=None):
    who = [ladder[name].uuid for name in names]
    return ladder.send(by or ladder.organiser, "forfeit", pairing_of(ladder, of or names[0]), who=who)


def arranged(ladder, number=None):
    return sorted(match.arrangement for match in ladder.matches(number))


def score(ladder, **scoring):
    with acting(ladder.organiser) as operation:
        change_scoring(operation, Scoring(**scoring))


def test_a_forfeit_is_worth_a_win_and_is_never_offered_fitting_in(ladder):
    score(ladder, won=4, lost=1, bye=2)
    ladder.seat("AB", "CD")
    page = forfeit(ladder, "B")
    assert ladder.points() == {"A": 4, "B": 0, "C": 0, "D": 0}
    assert ladder.latest.sentence == "Round 1: B forfeit to A"
    assert "Fit them in" not in page.text + ladder.get(ladder.organiser, "campaign").text
    assert "Everyone has a pairing" in ladder.run("fit-in", 1).text
    assert "Won by forfeit against B" in ladder.get(ladder.player, "record", ladder["A"].uuid).text
    assert "Forfeited" in ladder.get(ladder.player, "record", ladder["B"].uuid).text
    assert "B forfeit to A" in ladder.get(ladder.player, "print-round", 1).text


def test_a_forfeit_costs_what_a_loss_does(ladder):
    score(ladder, lost=-1)
    ladder.seat("AB", "CD")
    forfeit(ladder, "AB")
    assert ladder.points() == {"A": -1, "B": -1, "C": 0, "D": 0}


def test_a_bye_and_no_game_by_hand_is_the_same_forfeit(ladder):
    ladder.seat("AB", "CD")
    assert "Fit them in" not in ladder.seat("A", "CD").text
    assert (arranged(ladder), ladder.points()["A"]) == (["B forfeit to A", "C v D"], 3)


@pytest.mark.parametrize(("name", "form"), [("fit-in", {}), ("pair", {"method": "draw", "odd": "three-way"})])
def test_pairing_a_late_joiner_leaves_the_win(ladder, name, form):
    ladder.seat("AB", "CD")
    forfeit(ladder, "B")
    ladder.add("E")
    ladder.run(name, 1, **form)
    assert (ladder.pairings(), ladder.points()["A"]) == (["A", "CDE"], 3)


def test_a_three_way_game_goes_on_without_the_one_who_forfeits(ladder):
    ladder.seat("ABC", "D")
    forfeit(ladder, "C")
    ladder.play("B", "A")
    assert len(ladder.matches()) == 2
    assert ladder.points() == {"A": 0, "B": 3, "C": 0, "D": 3}


def test_a_round_robin_does_not_pair_a_forfeited_game_again(ladder):
    ladder.seat("AB", "CD")
    forfeit(ladder, "B")
    for _ in range(2):
        ladder.next_round(method="round-robin")
        assert "AB" not in ladder.pairings()


def test_a_player_forfeits_only_their_own_game_and_has_a_back(ladder):
    ladder.seat("AB", "CD")
    assert "valid choice" in forfeit(ladder, "B", by=ladder.player).text
    assert forfeit(ladder, "C", by=ladder.player).status_code == 403
    [message] = forfeit(ladder, "A", by=ladder.player).context["messages"]
    assert ladder.points()["B"] == 3
    forfeit(ladder, "", by=ladder.player, of="A")
    assert ladder.points()["B"] == 3
    browser_of(ladder.player.user).post(message.extra_tags, {"key": "back"})
    assert (arranged(ladder), ladder.points()["B"]) == (["A v B", "C v D"], 0)


def test_an_organiser_withdraws_a_forfeit(ladder):
    ladder.seat("AB", "CD")
    forfeit(ladder, "B")
    forfeit(ladder, "", of="B")
    assert (arranged(ladder), ladder.points()["A"]) == (["A v B", "C v D"], 0)


def test_a_game_that_has_begun_is_not_forfeited_and_a_forfeited_one_is_not_reported(ladder):
    ladder.seat("AB", "CD")
    report = OpenForm(browser_of(ladder.player.user), ladder.url("report-game", pairing_of(ladder, "A")), "confirms")
    ladder.open("CD")
    assert "it has begun" in forfeit(ladder, "C").text
    forfeit(ladder, "A")
    answer = report.send({f"result-{ladder['A'].uuid}": "won", f"result-{ladder['B'].uuid}": "lost"})
    assert "There is no game to report: A forfeit to B." in said(answer)
    assert ladder.points() == {"A": 0, "B": 3, "C": 0, "D": 0}


GOINGS = {
    "leaves": lambda ladder: ladder.send(ladder.player, "leave"),
    "is removed": lambda ladder: ladder.run("remove-seat", ladder.player.uuid),
    "deletes their account": lambda ladder: delete_account(ladder.player.user),
    "drops out": lambda ladder: ladder.send(ladder.player, "drop-out", ladder["A"].uuid),
}


@pytest.mark.parametrize("how", GOINGS)
def test_whoever_goes_leaves_every_unplayed_game(ladder, how):
    ladder.seat("AB", "CD")
    ladder.next_round()
    ladder.seat("ACD", "B")
    GOINGS[how](ladder)
    assert (ladder.pairings(1), ladder.pairings(2)) == (["B", "CD"], ["B", "CD"])
    assert "Fit them in" not in ladder.get(ladder.organiser, "campaign").text


@pytest.mark.parametrize("how", GOINGS)
def test_whoever_goes_gives_up_this_rounds_bye_and_keeps_earlier_points(ladder, how):
    ladder.seat("A", "BCD")
    ladder.next_round()
    ladder.seat("A", "BCD")
    assert ladder.points()["A"] == 6
    GOINGS[how](ladder)
    assert (ladder.pairings(), ladder.points()["A"]) == (["BCD"], 3)


def test_a_player_who_has_both_sides_of_a_game_gets_no_bye_by_leaving(ladder):
    ladder.run("hand-over", entrant=ladder["B"].uuid, seat=ladder.player.uuid)
    ladder.seat("AB", "CD")
    ladder.next_round()
    ladder.send(ladder.player, "leave")
    assert ladder.pairings(1) == ["CD"]


def test_leaving_a_closed_season_changes_its_table_only_if_it_reopens(ladder):
    ladder.seat("AB", "CD")
    ladder.play("C", "D")
    ladder.run("close-season")
    table = ladder.table()
    ladder.send(ladder.player, "leave")
    assert ladder.table() == table
    ladder.run("reopen-season")
    assert ladder.pairings() == ["B", "CD"]


def test_leaving_an_archived_campaign_takes_effect_when_it_is_restored(ladder):
    ladder.seat("AB", "CD")
    ladder.run("archive", archived="yes")
    ladder.send(ladder.player, "leave")
    assert ladder.pairings() == ["AB", "CD"]
    ladder.run("archive", archived="no")
    assert ladder.pairings() == ["B", "CD"]


def test_a_warband_that_retires_leaves_its_game(night):
    with acting(night.organiser) as operation:
        pair_by_hand(operation, Round.objects.get(), [[night.ann.warband.entrant, night.bob.warband.entrant]])
    with acting(night.ann.member) as operation:
        retire(operation, night.ann.warband)
    assert [match.arrangement for match in Season(night.campaign).matches] == ["The Cult have a bye"]


@pytest.mark.parametrize("how", GOINGS)
def test_whoever_goes_in_mid_battle_leaves_the_game_when_it_is_called_off(ladder, how):
    ladder.seat("AB", "CD")
    battle = ladder.open("AB")
    GOINGS[how](ladder)
    assert ladder.pairings() == ["AB", "CD"]
    with acting(ladder.rival) as operation:
        call_off(operation, battle)
    assert (ladder.pairings(), ladder.points()["B"]) == (["B", "CD"], 3)


def test_a_leavers_game_that_is_undone_waits_for_its_result_and_says_so(ladder):
    ladder.seat("AB", "CD")
    battle = ladder.play("A", "B")
    ladder.send(ladder.player, "leave")
    OpenForm(browser_of(ladder.organiser.user), ladder.url("undo-battle", battle.uuid), "previewed").send(
        {"reason": "No"}
    )
    overview = said(ladder.get(ladder.organiser, "campaign"))
    assert "A are out of the pairings, so this needs a result or a forfeit" in overview
    forfeit(ladder, "A")
    assert (ladder.points()["A"], ladder.points()["B"]) == (0, 3)
