import pytest

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.models import Battle, Round
from campaign.leagues.season.operations.pairings import pair_by_hand
from tests.support.club_night import CULT, Player
from tests.support.ladder import Ladder, said


def test_swiss_pairs_winners_and_says_when_rematches_cannot_be_avoided(ladder):
    ladder.run("pair", 1, method="swiss")
    assert ladder.pairings() == ["AB", "CD"]
    ladder.play("A", "B")
    ladder.play("D", "C")
    ladder.next_round(method="swiss")
    assert ladder.pairings() == ["AD", "BC"]
    assert "could not be avoided" not in ladder.next_round(method="swiss").text
    assert ladder.pairings() == ["AC", "BD"]
    assert "Rematches could not be avoided" in ladder.next_round(method="swiss").text
    assert "could not be avoided" in ladder.latest.lines[-1].text


def test_swiss_counts_a_challenge_as_having_met(ladder):
    ladder.play(drew="AB")
    ladder.next_round(method="swiss")
    assert "AB" not in ladder.pairings()


def test_an_odd_number_gives_a_three_way_game_or_a_bye(ladder):
    ladder.add("E")
    ladder.run("pair", 1, method="swiss", odd="bye")
    assert (ladder.pairings(), ladder.points()["E"]) == (["AB", "CD", "E"], 3)
    ladder.run("pair", 1, method="swiss", odd="three-way")
    assert (ladder.pairings(), ladder.points()["E"]) == (["AB", "CDE"], 0)


def test_every_draw_is_logged(ladder):
    ladder.run("pair", 1, method="draw")
    assert ladder.latest.sentence == "Round 1 is paired: Random draw"
    ladder.run("pair", 1, method="draw")
    assert ladder.latest.sentence == "Round 1 is paired again: Random draw"
    assert sorted("".join(sorted(line.text.split(" v "))) for line in ladder.latest.lines) == ladder.pairings()


def test_a_game_that_has_begun_is_never_paired_away(ladder):
    ladder.seat("AC", "BD")
    ladder.open("AC")
    ladder.run("pair", 1, method="round-robin")
    assert ladder.pairings() == ["AC", "BD"]
    ladder.run("pair", 1, method="free")
    assert ladder.pairings() == ["AC"]
    with pytest.raises(Refused, match="game has begun"), acting(ladder.organiser) as operation:
        pair_by_hand(operation, Round.objects.get(), [[ladder["A"], ladder["B"]]])


def test_a_game_of_one_and_a_stale_page_are_refused(ladder):
    assert "Nobody else is in game 1" in ladder.run("pair-by-hand", 1, **{str(ladder["A"].uuid): 1}).text
    shown = ladder.get(ladder.organiser, "pair", 1).context["confirms"]
    ladder.seat("AD", "BC")
    assert "changed after you opened" in ladder.run("pair", 1, method="swiss", confirms="\n".join(shown)).text
    assert ladder.pairings() == ["AD", "BC"]


def test_it_takes_two_to_pair(packs):
    ladder = Ladder("A")
    assert "It takes two" in ladder.next_round(method="swiss").text
    assert ladder.now.round == 1


@pytest.mark.parametrize(
    ("before", "late", "after"),
    [
        (["AB", "CD"], "E", ["ABE", "CD"]),
        (["AB", "CD"], "EF", ["AB", "CD", "EF"]),
        (["ABC", "D"], "E", ["ABC", "DE"]),
    ],
)
def test_late_joiners_are_fitted_in(ladder, before, late, after):
    ladder.seat(*before)
    for name in late:
        ladder.add(name)
    assert "No pairing in this round" in ladder.get(ladder.organiser, "campaign").text
    ladder.run("fit-in", 1)
    assert ladder.pairings() == after


def test_a_drop_out_leaves_a_bye_keeps_their_results_and_can_return(ladder):
    ladder.play("A", "C")
    ladder.seat("AB", "CD")
    ladder.send(ladder.player, "drop-out", ladder["A"].uuid)
    assert ladder.pairings() == ["B", "CD"]
    assert ladder.points() == {"A": 3, "B": 3, "C": 0, "D": 0}
    ladder.next_round(method="round-robin", odd="three-way")
    assert ladder.pairings() == ["BCD"]
    ladder.send(ladder.player, "drop-out", ladder["A"].uuid, back=1)
    ladder.next_round(method="draw")
    assert sorted("".join(ladder.pairings())) == list("ABCD")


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
