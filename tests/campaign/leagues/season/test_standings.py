import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.leagues.models import Award
from campaign.leagues.operations.battles import Guest
from campaign.leagues.season.chart import LABEL_HEIGHT
from campaign.leagues.season.standings import standings
from tests.support.ladder import said


def score(ladder, *breaks, **fields):
    usual = {"won": 3, "drew": 1, "lost": 0, "bye": 3, "guests": "on"}
    return ladder.run("scoring", **usual | fields, **{f"break-{place}": name for place, name in enumerate(breaks)})


def test_each_kind_of_result_has_its_own_points(ladder):
    ladder.seat("D")
    ladder.play("AB", "C")
    ladder.play("A", "B")
    ladder.play(drew="BC")
    ladder.play("C", guests=[Guest("Visitors", 90)])
    score(ladder, won=10, shared_win=6, drew=4, lost=1, bye=7)
    assert ladder.points() == {"A": 6 + 10, "B": 6 + 1 + 4, "C": 1 + 4 + 10, "D": 7}
    score(ladder, guests="")
    assert ladder.points() == {"A": 6, "B": 4, "C": 1, "D": 3}


def test_a_duel_a_lone_win_and_an_allied_win_differ_and_playing_adds_a_point(ladder):
    ladder.seat("D")
    ladder.play("A", "B")
    ladder.play("B", "AC")
    ladder.play("BC", "A")
    score(ladder, won=3, solo_win=5, shared_win=2, played=1)
    assert ladder.points() == {"A": 3 + 3, "B": 5 + 2 + 3, "C": 2 + 2, "D": 3}


def test_only_so_many_games_against_one_opponent_score(ladder):
    ladder.play("B", "A")
    ladder.play("A", "B")
    ladder.play("A", "BC")
    score(ladder, rival_cap=1)
    assert (ladder.points()["A"], ladder.points()["B"]) == (0 + 3, 3)
    score(ladder, rival_cap=1, best="on")
    assert ladder.points()["A"] == 3 + 3


@pytest.mark.parametrize(
    ("cap", "points"),
    [
        ({"round_cap": 1}, 0 + 1),
        ({"round_cap": 1, "best": "on"}, 3 + 3),
        ({"season_cap": 3}, 0 + 3 + 1),
        ({"season_cap": 3, "best": "on"}, 3 + 3 + 1),
    ],
)
def test_a_cap_leaves_games_out_and_the_record_says_so(ladder, cap, points):
    ladder.play("B", "A")
    ladder.play("A", "C")
    ladder.next_round()
    ladder.play(drew="AB")
    ladder.play("A", "D")
    score(ladder, **cap)
    assert ladder.points()["A"] == points
    assert "Over the cap" in ladder.get(ladder.rival, "record", ladder["A"].uuid).text


def test_the_paired_game_scores_before_an_earlier_challenge(ladder):
    ladder.seat("AB", "CD")
    ladder.play("A", "C")
    ladder.play("B", "A")
    score(ladder, round_cap=1)
    assert ladder.points()["A"] == 0


@pytest.mark.parametrize(
    ("breaks", "order"),
    [
        ((), "1A 1B 1C 4D"),
        (("rating",), "1A 2B 3C 4D"),
        (("underdog",), "1C 2B 3A 4D"),
        (("wins",), "1B 1C 3A 4D"),
        (("wins", "head-to-head"), "1C 2B 3A 4D"),
        (("head-to-head",), "1C 2A 3B 4D"),
        (("fewer-games",), "1C 2B 3A 4D"),
        (("opponents",), "1A 2B 3C 4D"),
    ],
)
def test_tie_breaks(ladder, breaks, order):
    # With 4 for a win, A's four draws put it level with B and C. D is docked to 2.
    for _ in range(4):
        ladder.play(drew="AD")
    ladder.play("C", "B")
    ladder.play("B", "D")
    ladder.run("award", entrant=ladder["D"].uuid, points=-2, reason="Late")
    score(ladder, *breaks, won=4)
    assert " ".join(f"{rank}{name}" for rank, name, _ in ladder.table()) == order


def test_a_tie_break_cannot_be_used_twice(ladder):
    assert "at most once" in score(ladder, "wins", "wins").text
    assert ladder.now.scoring == {}


def test_two_who_both_lost_have_no_head_to_head(ladder):
    ladder.play("A", "BC")
    records = {standing.entrant.name: standing.head_to_head for standing in standings(ladder.now)}
    assert records["A"] == {ladder["B"].pk: {"won": 1}, ladder["C"].pk: {"won": 1}}
    assert records["B"] == {ladder["A"].pk: {"lost": 1}}


def test_the_grid_has_a_letter_for_one_game_and_the_record_for_more(ladder):
    ladder.play("A", "B")
    ladder.play("A", "B")
    ladder.play("A", "C")
    ladder.play(drew="CD")
    grid = ladder.get(ladder.player, "standings").context["grid"]
    assert [standing.entrant.name for standing, _ in grid] == ["A", "C", "D", "B"]
    assert grid[0][1] == [("self", ""), ("good", "W"), ("", ""), ("good", "2–0–0")]
    assert grid[1][1] == [("bad", "L"), ("self", ""), ("", "D"), ("", "")]


def test_an_award_has_a_reason_and_can_be_withdrawn(ladder):
    assert "required" in ladder.run("award", entrant=ladder["D"].uuid, points=2).text
    assert "Best painted" in ladder.run("award", entrant=ladder["D"].uuid, points=2, reason="Best painted").text
    assert ladder.table()[0] == (1, "D", 2)
    ladder.run("withdraw-award", Award.objects.get().uuid)
    assert ladder.points()["D"] == 0


def test_the_chart_follows_ratings_and_keeps_its_labels_apart(ladder):
    ladder.play("A", "B")
    ladder["A"].rating = 230
    ladder.save(ladder.organiser, ladder["A"])
    ladder.next_round()
    ladder.play("A", "C")
    ladder["A"].rating = 210
    ladder.save(ladder.organiser, ladder["A"])
    chart = ladder.get(ladder.player, "standings").context["chart"]
    assert {curve.name: curve.ratings for curve in chart.curves} == {
        "A": [200, 230, 210],
        "B": [199, 199, 199],
        "C": [None, 198, 198],
        "D": [None, None, 197],
    }
    heights = sorted(curve.label_y for curve in chart.curves)
    assert all(heights[place + 1] - heights[place] >= LABEL_HEIGHT for place in range(3))
    assert len({curve.style for curve in chart.curves}) == 4


def test_leading_heroes_are_by_experience_and_leave_out_henchmen(night):
    night.bob.change(lambda sheet: setattr(sheet.roster.warriors[1], "experience", 50))
    night.ann.change(lambda sheet: setattr(sheet.roster.warriors[2], "experience", 60))
    page = night.ann.browser.get(f"{night.campaign.get_absolute_url()}standings/")
    [board] = [board for board in page.context["boards"] if board.title == "Leading heroes"]
    assert (board.leaders[0].name, board.leaders[0].value) == ("Nail", 50)
    assert "Spears" not in said(page)


def test_queries_do_not_grow_with_the_season(ladder):
    pages = [("campaign",), ("standings",), ("rounds",), ("round", 1), ("record", ladder["A"].uuid), ("finale",)]

    def counts_after_a_round():
        ladder.next_round(method="swiss", odd="bye")
        for match in ladder.matches():
            if match.unplayed:
                ladder.play(*map(str, match.entrants))
        ladder.run("award", entrant=ladder["A"].uuid, points=1, reason="Paint")
        counts = []
        for page in pages:
            ladder.get(ladder.organiser, *page)
            with CaptureQueriesContext(connection) as queries:
                assert ladder.get(ladder.organiser, *page).status_code == 200
            counts.append(len(queries))
        return counts

    ladder.seat("AB", "CD")
    few = counts_after_a_round()
    for name in "EFGHI":
        ladder.add(name)
    assert counts_after_a_round() == few
