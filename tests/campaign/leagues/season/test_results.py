from campaign.leagues.acting import acting
from campaign.leagues.models import Battle
from campaign.leagues.operations.battles import sides_of
from campaign.leagues.season.operations.results import correct, dispute
from exploration.models import Sequence
from tests.support.ladder import said


def verdicts(battle):
    return [(side.result, side.confirmed, side.dispute) for side in sides_of(battle)]


def results(parties, *words):
    return {f"result-{party.uuid}": word for party, word in zip(parties, words, strict=True)}


def test_reporting_confirms_the_reporter_and_the_other_confirms_once(ladder):
    battle = ladder.play("A", "B")
    assert verdicts(battle) == [("won", True, ""), ("lost", False, "")]
    reported = ladder.latest.number
    for _ in range(2):
        ladder.send(ladder.rival, "confirm", sides_of(battle)[1].uuid)
    assert verdicts(battle) == [("won", True, ""), ("lost", True, "")]
    assert ladder.latest.number == reported + 1


def test_a_dispute_needs_a_reason_and_a_result_and_can_be_withdrawn(ladder):
    early = sides_of(ladder.open("BC"))[0]
    assert "no result yet" in ladder.send(ladder.rival, "dispute", early.uuid, reason="No").text
    battle = ladder.play("A", "B")
    side = sides_of(battle)[1]
    assert "required" in ladder.send(ladder.rival, "dispute", side.uuid, reason=" ").text
    assert "&lt;i&gt;We won" in ladder.send(ladder.rival, "dispute", side.uuid, reason="<i>We won").text
    assert ladder.points()["A"] == 3
    ladder.send(ladder.rival, "confirm", side.uuid)
    assert verdicts(battle)[1] == ("lost", True, "")


def test_an_organiser_upholds_a_result(ladder):
    battle = ladder.play("A", "B")
    sides = sides_of(battle)
    ladder.send(ladder.rival, "dispute", sides[1].uuid, reason="We won")
    ladder.run("settle", battle.uuid, uphold=1, reason="I saw it", **results(sides, "won", "lost"))
    assert verdicts(battle) == [("won", True, ""), ("lost", True, "")]
    assert (ladder.latest.sentence, ladder.latest.lines[0].text) == ("The result stands: A beat B", "I saw it")


def test_an_organiser_corrects_a_result(ladder):
    battle = ladder.play("A", "B")
    sides = sides_of(battle)
    for words, why in [(("won", "won"), "Either some sides won"), (("won", "lost"), "as it was reported")]:
        assert why in ladder.run("settle", battle.uuid, reason="Typo", **results(sides, *words)).text
    ladder.run("settle", battle.uuid, reason="Typo", **results(sides, "lost", "won"))
    assert ladder.table()[0] == (1, "B", 3)
    stale = ladder.run("settle", battle.uuid, reason="Or", confirms="A beat B", **results(sides, "drew", "drew"))
    assert "Now: “B beat A”" in stale.text


def test_a_paired_game_is_reported_from_the_round_once(ladder):
    ladder.seat("ABC", "D")
    match = ladder.matches()[0]
    allies = {f"alliance-{entrant.uuid}": 1 for entrant in match.entrants[:2]}
    fields = results(match.entrants, "won", "won", "lost") | allies
    assert "Allied with B" in said(ladder.send(ladder.rival, "report-game", match.pairing.uuid, **fields))
    assert "reported already" in ladder.send(ladder.player, "report-game", match.pairing.uuid, **fields).text
    assert verdicts(Battle.objects.get()) == [("won", False, ""), ("won", True, ""), ("lost", False, "")]


def test_a_dispute_does_not_block_a_post_battle(night):
    night.ann.meet(night.bob)
    night.ann.finish("won")
    with acting(night.bob.member) as operation:
        dispute(operation, night.bob.side, "We won")
    night.bob.finish()
    assert Sequence.objects.filter(side=night.bob.side, kind="post-battle").exists()
    assert night.bob.side.dispute == "We won"


def test_the_battle_says_when_a_post_battle_was_played_on_the_old_result(night):
    night.ann.meet(night.bob)
    night.ann.finish("won")
    battle = Battle.objects.get()
    url = night.bob.url("battle", battle.uuid)
    assert "as if" not in said(night.bob.browser.get(url))
    with acting(night.organiser) as operation:
        correct(operation, battle, {night.ann.side.pk: "lost", night.bob.side.pk: "won"}, "Wrong way round")
    assert said(night.bob.browser.get(url)).count("began as if they won") == 1
    assert night.verifies()
