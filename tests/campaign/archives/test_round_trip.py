"""Export then import gives an equal campaign, which verifies and can be played on, in every game."""

import gzip
from io import BytesIO
from random import Random

import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.archives.campaigns.exporting import export_campaign
from campaign.devtools.house_rules import play_by_house_rule
from campaign.devtools.management.commands.demo import DEMOS
from campaign.devtools.seasons import DEMO_USERS
from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.members.joining import accept_invite
from campaign.leagues.members.operations import change_role
from campaign.leagues.models import Battle, Entrant, Invite, Member
from campaign.ledger.models import Chain
from campaign.ledger.verifying import verify_chain
from events.operations.oversight import set_oversight
from events.simulation.war import RandomWar
from exploration.expeditions.operations import playing
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.simulation.players import Explorer
from exploration.models import Sequence
from exploration.simulation.players import RandomPlayer, fight
from rosters.models import Warband
from tests.campaign.archives.files import another_site, archive_of, picture, take_in
from tests.factories import UserFactory
from tests.support.club import Club, browser_of
from tests.system.every_url.midseason import Midseason

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def assert_equal(before, after):
    """But for the accounts, and the one entry that records the import."""
    assert after["ledger.entry"].pop()["previous"] == before["ledger.chain"][0]["head"]
    after["ledger.mention"].pop()
    for seats in (before["leagues.member"], after["leagues.member"]):
        for seat in seats:
            del seat["user_id"], seat["name"]
    for name in before.keys() - {"ledger.chain"}:
        assert after[name] == before[name], name


def claim(campaign, name):
    invite = Invite.objects.get(campaign=campaign, seat__name=name)
    return accept_invite(invite, UserFactory(username=f"new-{name}"))


def assert_opens(seat):
    campaign, browser = seat.campaign, browser_of(seat.user)
    pages = [reverse(name, args=[campaign.slug]) for name in ("campaign", "log", "rules", "my-entrant", "people")]
    pages += [entrant.url_in(campaign) for entrant in Entrant.objects.filter(campaign=campaign)[:3]]
    for page in ["/", *pages]:
        assert browser.get(page, follow=True).status_code == 200, page


def test_a_mordheim_league_moves_in_the_middle_of_a_post_battle(packs):
    with another_site():
        there = Midseason("Ostermark")
        User.objects.update(email="someone@example.org", password="a-password-hash")
        play_by_house_rule(there.organiser, "numbers: {resale_percent: 40}")
        before, content = picture(there.campaign), archive_of(there.organiser)
    assert not any(secret.encode() in gzip.decompress(content) for secret in (there.invite, "someone@", "-password-"))
    assert before["exploration.run"] and before["exploration.tally"] and before["editor.draft"]
    neighbour = Club("Already here").campaign  # its rows take the ids that the archive's had
    untouched = picture(neighbour)

    organiser = take_in(content)
    campaign = organiser.campaign
    assert_equal(before, picture(campaign))
    assert picture(neighbour) == untouched
    assert organiser.uuid == there.organiser.uuid and campaign.rules.numbers["resale_percent"] == 40

    owner = RandomPlayer(claim(campaign, "owner"), Random(1))
    rival = RandomPlayer(claim(campaign, "rival"), Random(2))
    half_played = Sequence.objects.get(campaign=campaign, uuid=there.sequence.uuid)
    assert there.question in browser_of(owner.member.user).get(half_played.get_absolute_url()).text
    owner.warband = half_played.warband
    owner.play_out(half_played)
    assert half_played.finished
    owner.warband, rival.warband = (
        Entrant.objects.get(campaign=campaign, uuid=old.uuid).warband for old in (there.warband, there.rivals)
    )
    fight([owner, rival])
    assert verify_chain(campaign.chain) is None
    assert_opens(owner.member)


def players_of(seats, kind):
    players = [kind(seat, Random(number)) for number, seat in enumerate(seats)]
    for player in players:
        player.warband = player.member.entrants.get().warband
    return players


def finish_the_evening(seats):
    """The demo leaves one post-battle half played, and the first player's game to come."""
    players = {player.warband: player for player in players_of(seats, RandomPlayer)}
    half_played = Sequence.objects.get(campaign=seats[0].campaign, finished=None, kind="post-battle")
    players[half_played.warband].play_out(half_played)
    fight(
        [
            player
            for warband, player in players.items()
            if not warband.entrant.sides.filter(battle__round=warband.campaign.round)
        ]
    )


def finish_the_expedition(seats):
    """The demo leaves two teams at the table, with markers still hidden."""
    campaign = seats[0].campaign
    battle = Battle.objects.get(campaign=campaign, reported=None)
    teams = [each for each in players_of(seats, Explorer) if battle.sides.filter(entrant=each.warband.entrant)]
    hidden = next(marker for marker in Table(campaign, battle).markers if marker.state == "hidden")
    teams[0].take_a_turn(battle, hidden.number)
    assert Table(campaign, battle).markers[hidden.number - 1].state != "hidden"
    teams[0].do(playing.end, battle, [str(side.uuid) for side in Table(campaign, battle).leaders])
    for team in teams:
        assert team.do(playing.begin_aftermath, battle, team.warband).finished


class ResumedWar(RandomWar):
    def __init__(self, seats):
        self.campaign, self.chance = seats[0].campaign, Random(1)
        self.organiser = Member.objects.get(campaign=self.campaign, user__username="importer")
        self.players = {str(seat.entrants.get().uuid): seat for seat in seats}


def play_a_turn(seats):
    """The demo leaves two players' orders to give. One of them then turns organiser, and wants the archive."""
    war = ResumedWar(seats)
    turn = war.world.turn
    for realm in list(war.players)[:2]:
        war.give_orders(realm)
    while war.advance().phase == "battles":
        war.answer_tasks()
    assert war.world.turn == turn + 1

    with acting(war.organiser) as operation:
        change_role(operation, seats[0], "organiser")
    rival = Member.objects.get(pk=seats[0].pk)
    with pytest.raises(Refused, match="all-seeing"):
        archive_of(rival)
    with acting(rival) as operation:
        set_oversight(operation, True)
    assert archive_of(rival)


def fight_in_the_city(seats):
    players = [RandomPlayer(seat, Random(1)) for seat in seats[:2]]
    for player in players:
        player.warband = Warband.objects.get(entrant__player=player.member)
    fight(players)
    assert Battle.objects.filter(campaign=seats[0].campaign).exclude(place="").count() == 6 + 1


PLAY_ON = {
    "wyrdcry": finish_the_evening,
    "mordheim": fight_in_the_city,
    "expedition": finish_the_expedition,
    "map-campaign": play_a_turn,
}


# The Empire's demo is long, and the league above has one of everything.
@pytest.mark.parametrize("pack", sorted(DEMOS.keys() - {"empire-in-flames"}))
def test_the_demo_of_each_other_game_moves(pack, packs):
    with another_site():
        there = DEMOS[pack]({name: UserFactory(username=name) for name in DEMO_USERS})
        seat = Member.objects.get(campaign=there, user__username="organiser")
        before, out = picture(there), BytesIO()
        export_campaign(there, out)
    Club("Already here")

    campaign = take_in(out.getvalue()).campaign
    after = picture(campaign)
    assert after["leagues.member"].pop()["role"] == "organiser"  # a new seat, as no member downloaded it
    assert_equal(before, after)
    names = Member.objects.filter(campaign=campaign, role="player").order_by("pk").values_list("name", flat=True)
    seats = [claim(campaign, name) for name in names]
    assert_opens(seats[0])
    PLAY_ON[pack](seats)
    assert Member.objects.get(campaign=campaign, uuid=seat.uuid).organises
    assert verify_chain(Chain.objects.get(pk=campaign.pk)) is None
