"""Taking up a campaign where an earlier release left it."""

from random import Random

from campaign.leagues.acting import acting
from campaign.leagues.models import Battle, Entrant, Member
from campaign.leagues.season.operations.rounds import start_round
from events.simulation.war import RandomWar
from exploration.battles.fighting import awaiting_post_battle
from exploration.expeditions.operations import playing
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.simulation.players import Explorer, play_expedition
from exploration.models import Sequence
from exploration.sequences import running
from exploration.simulation.players import RandomPlayer, fight
from rosters.models import Warband


def play_on(campaign):
    """Finish whatever is half done, and play one more battle or turn."""
    organiser = Member.objects.filter(campaign=campaign, role=Member.Role.ORGANISER).earliest("pk")
    {"map": _map, "expedition": _expeditions}.get(campaign.rules.game, _warbands)(organiser)
    assert not Sequence.objects.filter(campaign=campaign, finished=None).exists()


def _players(kind, campaign):
    players = []
    for warband in Warband.objects.filter(campaign=campaign, entrant__status="active").order_by("pk"):
        players.append(kind(warband.entrant.player, Random(1), "table"))
        players[-1].warband = warband
    return players


def _warbands(organiser):
    campaign = organiser.campaign
    players = _players(RandomPlayer, campaign)
    for player in players:
        if half_played := running.under_way(player.warband):
            player.play_out(half_played)
        for side in awaiting_post_battle(campaign).filter(entrant=player.warband.entrant):
            player.post_battle(side)
    for player in players:
        player.run_errands(players)
    with acting(organiser) as operation:
        start_round(operation, campaign.setting)
    for player in players:
        if player.sheet.roster.status != "active":
            player.found(player.warband.type)
    fight(players)


def _expeditions(organiser):
    campaign = organiser.campaign
    players = first, _ = _players(Explorer, campaign)
    for battle in Battle.objects.filter(campaign=campaign, reported=None):
        for marker in Table(campaign, battle).markers:
            if marker.state == "hidden":
                first.take_a_turn(battle, marker.number)
        first.do(playing.end, battle, [str(side.uuid) for side in Table(campaign, battle).leaders])
        for player in players:
            player.do(playing.begin_aftermath, battle, player.warband)
            player.recruit()
    play_expedition(players, "basic", 1)


class _ResumedWar(RandomWar):
    def __init__(self, organiser):
        self.organiser, self.campaign, self.chance = organiser, organiser.campaign, Random(1)
        realms = Entrant.objects.filter(campaign=self.campaign).order_by("pk")
        self.players = {str(realm.uuid): realm.player for realm in realms}


def _map(organiser):
    war = _ResumedWar(organiser)
    turn = war.world.turn
    war.play_turn()
    assert war.world.turn == turn + 1
