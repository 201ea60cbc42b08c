import pytest

from campaign.leagues.operations.battles import sides_of
from campaign.leagues.season.bracket import Bracket, first_games
from campaign.leagues.season.history import Season
from tests.support.club import browser_of
from tests.support.ladder import Ladder, said


def go_on(ladder, **fields):
    return said(ladder.run("play-offs", setting="town", **fields))


def champions(ladder):
    return "".join(map(str, Bracket(Season(ladder.now)).champions))


def seeded(ladder, kind="4"):
    """D tops the table, and the rest follow by rating: D, A, B, C."""
    ladder.play("D", "C")
    return go_on(ladder, kind=kind)


def test_the_best_seeds_are_kept_apart():
    assert first_games(2) == [(1, 2)]
    assert first_games(4) == [(1, 4), (2, 3)]
    assert first_games(8) == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_the_final_decides_the_season_and_its_games_score_nothing(ladder):
    assert "Semi-finals" in seeded(ladder) and ladder.pairings() == ["AB", "CD"]
    table = ladder.table()
    ladder.play("C", "D")
    assert "No stage of the play-offs is ready" in go_on(ladder)
    assert "play-offs have no winner" in ladder.run("close-season").text
    ladder.play("B", "A")
    assert "Ready to be paired" in browser_of(ladder.organiser.user).get(ladder.url("campaign")).text
    go_on(ladder)
    assert (ladder.now.round, ladder.pairings()) == (3, ["BC"])
    ladder.play("C", "B")
    assert "in the final" in ladder.run("close-season").text
    assert ladder.latest.sentence == "The season closes: C win" and ladder.table() == table


def test_eight_play_three_rounds(packs):
    ladder = Ladder("ABCDEFGHI")
    ladder.play("A", "I")
    go_on(ladder, kind="8")
    assert ladder.pairings() == ["AH", "BG", "CF", "DE"]
    for winners, following in (("HGCD", ["CG", "DH"]), ("GH", ["GH"])):
        for match in ladder.pairings():
            ladder.play(*sorted(match, key=lambda name: name not in winners))
        go_on(ladder)
        assert ladder.pairings() == following
    ladder.play("H", "G")
    assert champions(ladder) == "H" and ladder.verifies()


@pytest.mark.parametrize(
    ("result", "winners"),
    [({"won": "B", "lost": "AD"}, "B"), ({"won": "BA", "lost": "D"}, "AB"), ({"drew": "BA", "lost": "D"}, "A")],
)
def test_one_final_for_several(ladder, result, winners):
    seeded(ladder, "all 3")
    assert ladder.pairings() == ["ABD"]
    ladder.play(**result)
    assert champions(ladder) == winners


def test_a_draw_goes_to_the_higher_seed_and_a_forfeit_to_the_other_side(ladder):
    seeded(ladder)
    ladder.play(drew="CD")
    [game] = [match for match in ladder.matches() if match.unplayed]
    ladder.run("forfeit", game.pairing.uuid, who=[ladder["A"].uuid])
    assert "Drawn, so the higher seed wins" in go_on(ladder) and ladder.pairings() == ["BD"]


def test_one_who_drops_out_is_not_seeded_or_leaves_a_bye(ladder):
    ladder.run("drop-out", ladder["A"].uuid)
    seeded(ladder, "2")
    assert ladder.pairings() == ["BD"]
    ladder.run("drop-out", ladder["D"].uuid)
    ladder.run("drop-out", ladder["D"].uuid, back="1")
    assert champions(ladder) == "B"


def test_a_corrected_result_pairs_the_next_stage_again(ladder):
    seeded(ladder)
    battle = ladder.play("C", "D")
    ladder.play("A", "B")
    winner, loser = sides_of(battle)
    ladder.run("dispute", loser.uuid, reason="We won")
    assert "is disputed. Settle it first" in go_on(ladder)
    ladder.run("confirm", loser.uuid)
    go_on(ladder)
    results = {f"result-{winner.uuid}": "lost", f"result-{loser.uuid}": "won"}
    ladder.run("settle", battle.uuid, reason="Misreported", **results)
    go_on(ladder)
    assert (ladder.now.round, ladder.pairings()) == (3, ["AD"])


def test_only_the_bracket_pairs_until_it_is_called_off(ladder):
    seeded(ladder)
    assert "whose bracket pairs it" in ladder.run("pair", 2, method="swiss").text
    assert "The play-offs have begun" in ladder.next_round().text
    assert ladder.send(ladder.player, "call-off-play-offs").status_code == 403
    ladder.run("call-off-play-offs")
    assert ladder.pairings() == []
    ladder.run("close-season")
    assert ladder.latest.sentence == "The season closes: D win"


def test_they_need_a_settled_table_and_an_organiser(ladder):
    assert "No battle has been reported" in go_on(ladder, kind="2")
    ladder.play("A", "B")
    assert ladder.send(ladder.player, "play-offs", kind="2", setting="town").status_code == 403
    assert "Select a valid choice" in go_on(ladder, kind="8")
    ladder.open("CD")
    assert "C v D has no result" in go_on(ladder, kind="2") and not ladder.now.finals


def test_those_who_are_level_are_seeded_by_lot(ladder):
    ladder.run("scoring", won=3, drew=1, lost=0, bye=3)
    seeded(ladder, "2")
    first, second = [line.text for line in ladder.latest.lines[:2]]
    assert first == "Seed 1: D" and second.endswith(", by lot")
