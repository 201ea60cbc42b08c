"""A club night on the city map, with trades allowed."""

import pytest

from campaign.editor.set_up.switching import switch_to
from campaign.engine.packs.switches import Answers
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign
from campaign.leagues.operations.battles import open_battle, report_result, sides_of
from campaign.leagues.operations.undo import plan_undo, undo
from exploration.city.holdings import Holdings, city_rules
from exploration.city.operations import place_battle
from tests.support.club_night import HALBERDS, Night, Player


def switch_on(organiser, *ids):
    with acting(organiser) as operation:
        switch_to(operation, {id: Answers() for id in ids})
    return Campaign.objects.get(pk=organiser.campaign_id)


def take_back(organiser, numbers):
    with acting(organiser) as operation:
        undo(operation, numbers, "it", "A slip", plan_undo(operation.campaign, numbers).numbers)


class City(Night):
    def __init__(self):
        super().__init__(setting="mordheim")
        self.cat = Player(self, "cat", "The Cats", "middenheim", HALBERDS)
        self.switch("city-map", "trades")

    def switch(self, *ids):
        self.campaign = self.ann.campaign = self.bob.campaign = self.cat.campaign = switch_on(self.organiser, *ids)

    @property
    def holdings(self):
        return Holdings(self.campaign, city_rules(self.campaign))

    def won(self, winner, loser, district, draw=False):
        """The organiser places it, so it may be anywhere. Nobody plays the post-battle."""
        with acting(self.organiser) as operation:
            side = sides_of(open_battle(operation, [winner.warband.entrant, loser.warband.entrant]))[0]
            place_battle(operation, side, district)
            results = {each.pk: "won" if each == side else "lost" for each in side.battle.sides.all()}
            report_result(operation, side.battle, dict.fromkeys(results, "drew") if draw else results)
        return side.battle


@pytest.fixture
def city(db):
    yield (made := City())
    assert made.verifies()
