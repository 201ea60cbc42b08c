import pytest

from campaign.engine.errors import Refused
from campaign.leagues.members.joining import accept_invite
from campaign.leagues.models import Invite, Member
from campaign.ledger.models import Entry
from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.society import fresh


def link(role="player"):
    return Invite.objects.get(role=role, revoked=None).get_absolute_url()


def test_a_spectators_link_is_made_on_request_and_seats_a_spectator(society):
    assert "no link for spectators" in society.get(society.organiser, "invite", **{"for": "spectator"}).text
    page = society.send(society.organiser, "change-invite", role="spectator").text
    assert (link("spectator") in page, link() in page) == (True, False)
    form = {"username": "nina", "password": "lantern-and-rope", "role": "organiser"}
    assert browser_of(None).post(link("spectator"), form).url == society.url("campaign")
    assert Member.objects.get(user__username="nina").role == "spectator"


def test_renewing_replaces_one_link_and_is_logged_without_it(society):
    society.send(society.organiser, "change-invite", role="spectator")
    old, spectators = link(), link("spectator")
    society.send(society.organiser, "change-invite", role="player")
    assert [browser_of(None).get(each).status_code for each in (old, link(), spectators)] == [404, 200, 200]
    entry = Entry.objects.latest("number")
    assert entry.sentence == "The invite for players is renewed"
    assert link().split("/")[2] not in entry.payload


def test_revoking_touches_no_other_campaign(society, elsewhere):
    society.send(society.organiser, "change-invite", role="player", revoke="yes")
    assert Invite.objects.get(revoked=None).campaign == elsewhere.campaign


def test_there_is_no_invite_for_organisers(society):
    assert "for players or for spectators" in society.send(society.organiser, "change-invite", role="organiser").text
    assert society.get(society.organiser, "invite", **{"for": "organiser"}).status_code == 404
    assert Invite.objects.count() == 1


def test_a_link_revoked_in_mid_request_lets_nobody_in(society):
    invite = Invite.objects.get()
    society.send(society.organiser, "change-invite", role="player", revoke="yes")
    with pytest.raises(Refused):
        accept_invite(invite, UserFactory(username="nina"))


def test_a_spectator_cannot_promote_themselves_with_the_players_link(society):
    assert "ask an organiser" in browser_of(society.spectator.user).post(link(), follow=True).text
    assert fresh(society.spectator).spectates
