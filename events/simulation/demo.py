"""A map in mid-campaign, played through the real operations."""

from collections.abc import Mapping

from campaign.accounts.models import User
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from events.operations.commanding import offer_alliance
from events.simulation.war import RandomWar

SETTING = "map-campaign"
REALMS = ("The Crimson March", "Barony of Azurfeld", "The Gilded League", "Duchy of Nachtmoor", "Greenwood Compact")
SEED, TURNS_PLAYED = 7, 5


def make_demo(users: Mapping[str, User]) -> Campaign:
    organiser = create_campaign(users["organiser"], name="The Border Wars", setting=SETTING)
    campaign = organiser.campaign
    players = [(join_campaign(campaign, users[f"player{number}"]), name) for number, name in enumerate(REALMS, 1)]
    war = RandomWar(organiser, players, SEED)
    first, second, *others = war.players
    for realm, other in ((others[0], others[1]), (others[1], others[0]), (second, first)):
        with acting(war.players[realm]) as operation:
            offer_alliance(operation, realm, other, True)
    war.advance()
    for _ in range(TURNS_PLAYED):
        war.play_turn()
    war.answer_tasks()
    # The first two players have still to give their orders.
    for realm in others:
        war.give_orders(realm)
    return campaign
