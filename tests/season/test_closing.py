import pytest

from campaign.engine.errors import Refused
from campaign.leagues.operations.battles import sides_of


def test_a_closed_season_has_a_winner_and_no_new_battles_until_it_reopens(league):
    league.play("C", "A")
    assert "Winner of the season" in league.run("close-season").text
    assert league.latest.sentence == "The season closes: C win"
    with pytest.raises(Refused, match="closed"):
        league.open("AB")
    closed = league.latest
    league.next_round()
    league.run("award", entrant=league["A"].uuid, points=9, reason="Friend")
    league.run("pair", 1, method="swiss")
    assert league.latest == closed
    league.run("reopen-season")
    league.play("A", "B")
    assert league.points()["A"] == 3


def test_nothing_after_the_close_changes_the_table(league):
    league.play(drew="AB")
    league.run("close-season")
    final = league.table()
    league["B"].rating = 999
    league.save(league.organiser, league["B"])
    league.add("E")
    assert league.table() == final == [(1, "A", 1), (2, "B", 1), (3, "C", 0), (4, "D", 0)]


def test_what_could_change_the_winner_comes_first(league):
    assert "no winner yet" in league.run("close-season").text
    side = sides_of(league.play("A", "B"))[1]
    league.send(league.rival, "dispute", side.uuid, reason="We won")
    assert "cannot close. A v B is disputed" in league.run("close-season").text
    league.send(league.rival, "confirm", side.uuid)
    league.open("CD")
    assert "cannot close. C v D has no result" in league.run("close-season").text
    assert not league.now.closed
