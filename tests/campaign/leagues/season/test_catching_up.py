from campaign.leagues.acting import acting
from campaign.leagues.models import Award
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations.awards import rounds_missed
from campaign.leagues.season.operations.rounds import start_round
from tests.support.club import browser_of
from tests.support.club_night import HALBERDS, Player


def test_rounds_missed_are_made_up_for_once(ladder):
    ladder.seat("AB", "C")
    ladder.play("A", "B")
    ladder.next_round()
    ladder.play("A", "B")
    ladder.next_round()
    ladder.next_round()  # nobody played round 3
    assert [rounds_missed(Season(ladder.now), ladder[name]) for name in "ACD"] == [0, 1, 2]
    url = ladder.url("catch-up", ladder["D"].uuid)
    assert url in ladder.get(ladder.organiser, "campaign").text
    assert ladder.get(ladder.organiser, "catch-up", ladder["D"].uuid).context["form"].initial["points"] == 2
    for _ in range(2):
        ladder.run("catch-up", ladder["D"].uuid, confirms=2, points=2, reason="Joined late")
    assert ladder.points()["D"] == 2
    ladder.run("withdraw-award", Award.objects.get().uuid)
    assert ladder.points()["D"] == 0
    assert url not in ladder.get(ladder.organiser, "campaign").text


def test_a_warband_is_granted_gold(night):
    night.ann.meet(night.bob)
    night.ann.finish("won")
    with acting(night.organiser) as operation:
        start_round(operation, "empire-in-flames")
    late = Player(night, "cat", "The Latecomers", "reikland", HALBERDS)
    organiser, url = browser_of(night.organiser.user), late.url("catch-up", late.warband.uuid)
    assert organiser.get(url).context["form"].initial["give-gold"] == 50  # a tenth of 500
    assert organiser.post(url, {"key": "a", "give-gold": -5, "reason": "Late"}).status_code == 200
    organiser.post(url, {"key": "b", "give-gold": 50, "give-treasure": 1, "reason": "Late"})
    assert late.sheet.roster.purse == {"gold": 150, "treasure": 1}
    assert [line.text for line in night.entries()[-1].lines] == ["+50 gold", "+1 treasure", "Late"]
    assert night.verifies()
