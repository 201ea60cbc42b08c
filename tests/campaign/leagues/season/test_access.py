import pytest

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.models import Round
from campaign.leagues.operations.battles import sides_of
from campaign.leagues.season.operations import awards, pairings, results, withdrawing
from tests.support.ladder import Ladder


def test_the_operations_refuse_rows_of_another_campaign(ladder):
    other = Ladder(name="Elsewhere", prefix="2")
    battle = other.play("B", "A")
    before = (ladder.latest, other.latest)
    own_round, their_round = (Round.objects.get(campaign=each.campaign) for each in (ladder, other))
    for attempt in (
        lambda operation: pairings.pair_round(operation, their_round, "swiss"),
        lambda operation: pairings.pair_by_hand(operation, own_round, [[ladder["A"], other["B"]]]),
        lambda operation: withdrawing.drop_out(operation, other["A"]),
        lambda operation: awards.award_points(operation, other["A"], 1, "Paint"),
        lambda operation: results.confirm(operation, sides_of(battle)[1]),
        lambda operation: results.uphold(operation, battle, "I saw it"),
    ):
        with pytest.raises(Refused), acting(ladder.organiser) as operation:
            attempt(operation)
    assert (ladder.latest, other.latest) == before
