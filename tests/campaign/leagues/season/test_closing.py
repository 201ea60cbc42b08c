import pytest

from campaign.engine.errors import Refused
from campaign.leagues.operations.battles import sides_of


def test_a_closed_season_has_a_winner_and_no_new_battles_until_it_reopens(ladder):
    ladder.play("C", "A")
    assert "Winner of the season" in ladder.run("close-season").text
    assert ladder.latest.sentence == "The season closes: C win"
    with pytest.raises(Refused, match="closed"):
        ladder.open("AB")
    closed = ladder.latest
    ladder.next_round()
    ladder.run("award", entrant=ladder["A"].uuid, points=9, reason="Friend")
    ladder.run("pair", 1, method="swiss")
    assert ladder.latest == closed
    ladder.run("reopen-season")
    ladder.play("A", "B")
    assert ladder.points()["A"] == 3


def test_nothing_after_the_close_changes_the_table(ladder):
    ladder.play(drew="AB")
    ladder.run("close-season")
    final = ladder.table()
    ladder["B"].rating = 999
    ladder.save(ladder.organiser, ladder["B"])
    ladder.add("E")
    assert ladder.table() == final == [(1, "A", 1), (2, "B", 1), (3, "C", 0), (4, "D", 0)]


def test_what_could_change_the_winner_comes_first(ladder):
    assert "no winner yet" in ladder.run("close-season").text
    side = sides_of(ladder.play("A", "B"))[1]
    ladder.send(ladder.rival, "dispute", side.uuid, reason="We won")
    assert "cannot close. A v B is disputed" in ladder.run("close-season").text
    ladder.send(ladder.rival, "confirm", side.uuid)
    ladder.open("CD")
    assert "cannot close. C v D has no result" in ladder.run("close-season").text
    assert not ladder.now.closed
