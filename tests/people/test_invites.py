import pytest

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.leagues.members.joining import accept_invite
from campaign.leagues.models import Invite, Member
from campaign.ledger.models import Entry
from tests.leagues.club import browser_of
from tests.people.conftest import fresh


def link(role="player"):
    return Invite.objects.get(role=role, revoked=None).get_absolute_url()


def test_a_spectators_link_is_made_on_request_and_seats_a_spectator(club):
    assert "no link for spectators" in club.get(club.organiser, "invite", **{"for": "spectator"}).text
    page = club.send(club.organiser, "change-invite", role="spectator").text
    assert (link("spectator") in page, link() in page) == (True, False)
    form = {"username": "nina", "password": "lantern-and-rope", "role": "organiser"}
    assert browser_of(None).post(link("spectator"), form).url == club.url("campaign")
    assert Member.objects.get(user__username="nina").role == "spectator"


def test_renewing_replaces_one_link_and_is_logged_without_it(club):
    club.send(club.organiser, "change-invite", role="spectator")
    old, spectators = link(), link("spectator")
    club.send(club.organiser, "change-invite", role="player")
    assert [browser_of(None).get(each).status_code for each in (old, link(), spectators)] == [404, 200, 200]
    entry = Entry.objects.latest("number")
    assert entry.sentence == "The invite for players is renewed"
    assert link().split("/")[2] not in entry.payload


def test_revoking_touches_no_other_campaign(club, elsewhere):
    club.send(club.organiser, "change-invite", role="player", revoke="yes")
    assert Invite.objects.get(revoked=None).campaign == elsewhere.campaign


def test_there_is_no_invite_for_organisers(club):
    assert "for players or for spectators" in club.send(club.organiser, "change-invite", role="organiser").text
    assert club.get(club.organiser, "invite", **{"for": "organiser"}).status_code == 404
    assert Invite.objects.count() == 1


def test_a_link_revoked_in_mid_request_lets_nobody_in(club):
    invite = Invite.objects.get()
    club.send(club.organiser, "change-invite", role="player", revoke="yes")
    with pytest.raises(Refused):
        accept_invite(invite, User.objects.create_user("nina"))


def test_a_spectator_cannot_promote_themselves_with_the_players_link(club):
    assert "ask an organiser" in browser_of(club.spectator.user).post(link(), follow=True).text
    assert fresh(club.spectator).spectates
