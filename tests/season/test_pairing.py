import pytest

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.models import Battle, Round
from campaign.leagues.season.operations.pairings import pair_by_hand
from tests.exploration.club_night import CULT, Player
from tests.season.league import League, said


def test_swiss_pairs_winners_and_says_when_rematches_cannot_be_avoided(league):
    league.run("pair", 1, method="swiss")
    assert league.pairings() == ["AB", "CD"]
    league.play("A", "B")
    league.play("D", "C")
    league.next_round(method="swiss")
    assert league.pairings() == ["AD", "BC"]
    assert "could not be avoided" not in league.next_round(method="swiss").text
    assert league.pairings() == ["AC", "BD"]
    assert "Rematches could not be avoided" in league.next_round(method="swiss").text
    assert "could not be avoided" in league.latest.lines[-1].text


def test_swiss_counts_a_challenge_as_having_met(league):
    league.play(drew="AB")
    league.next_round(method="swiss")
    assert "AB" not in league.pairings()


def test_an_odd_number_gives_a_three_way_game_or_a_bye(league):
    league.add("E")
    league.run("pair", 1, method="swiss", odd="bye")
    assert (league.pairings(), league.points()["E"]) == (["AB", "CD", "E"], 3)
    league.run("pair", 1, method="swiss", odd="three-way")
    assert (league.pairings(), league.points()["E"]) == (["AB", "CDE"], 0)


def test_every_draw_is_logged(league):
    league.run("pair", 1, method="draw")
    assert league.latest.sentence == "Round 1 is paired: Random draw"
    league.run("pair", 1, method="draw")
    assert league.latest.sentence == "Round 1 is paired again: Random draw"
    assert sorted("".join(sorted(line.text.split(" v "))) for line in league.latest.lines) == league.pairings()


def test_a_game_that_has_begun_is_never_paired_away(league):
    league.seat("AC", "BD")
    league.open("AC")
    league.run("pair", 1, method="round-robin")
    assert league.pairings() == ["AC", "BD"]
    league.run("pair", 1, method="free")
    assert league.pairings() == ["AC"]
    with pytest.raises(Refused, match="game has begun"), acting(league.organiser) as operation:
        pair_by_hand(operation, Round.objects.get(), [[league["A"], league["B"]]])


def test_a_game_of_one_and_a_stale_page_are_refused(league):
    assert "Nobody else is in game 1" in league.run("pair-by-hand", 1, **{str(league["A"].uuid): 1}).text
    shown = league.get(league.organiser, "pair", 1).context["confirms"]
    league.seat("AD", "BC")
    assert "changed after you opened" in league.run("pair", 1, method="swiss", confirms="\n".join(shown)).text
    assert league.pairings() == ["AD", "BC"]


def test_it_takes_two_to_pair(packs):
    league = League("A")
    assert "It takes two" in league.next_round(method="swiss").text
    assert league.now.round == 1


@pytest.mark.parametrize(
    ("before", "late", "after"),
    [
        (["AB", "CD"], "E", ["ABE", "CD"]),
        (["AB", "CD"], "EF", ["AB", "CD", "EF"]),
        (["ABC", "D"], "E", ["ABC", "DE"]),
    ],
)
def test_late_joiners_are_fitted_in(league, before, late, after):
    league.seat(*before)
    for name in late:
        league.add(name)
    assert "No pairing in this round" in league.get(league.organiser, "campaign").text
    league.run("fit-in", 1)
    assert league.pairings() == after


def test_a_drop_out_leaves_a_bye_keeps_their_results_and_can_return(league):
    league.play("A", "C")
    league.seat("AB", "CD")
    league.send(league.player, "drop-out", league["A"].uuid)
    assert league.pairings() == ["B", "CD"]
    assert league.points() == {"A": 3, "B": 3, "C": 0, "D": 0}
    league.next_round(method="round-robin", odd="three-way")
    assert league.pairings() == ["BCD"]
    league.send(league.player, "drop-out", league["A"].uuid, back=1)
    league.next_round(method="draw")
    assert sorted("".join(league.pairings())) == list("ABCD")


def test_log_a_battle_offers_the_paired_three_way_game_first(night):
    cat, dan = (Player(night, name, f"The {name}s", "possessed", CULT) for name in ("cat", "dan"))
    with acting(night.organiser) as operation:
        match = [player.warband.entrant for player in (night.ann, cat, dan)]
        pair_by_hand(operation, Round.objects.get(), [match, [night.bob.warband.entrant]])
    page = said(night.ann.browser.get(night.ann.url("new-battle", night.ann.warband.uuid)))
    first_form = page[page.index("<main") :].split("</form>")[0]
    assert [str(player.warband.uuid) in first_form for player in (cat, dan, night.bob)] == [True, True, False]
    night.ann.meet(cat, dan)
    dan.meet(night.ann, cat)
    assert Battle.objects.count() == 1
    assert "Your game in" not in said(cat.browser.get(cat.url("new-battle", cat.warband.uuid)))
