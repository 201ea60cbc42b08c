import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from campaign.accounts.models import User
from campaign.leagues.log import entries_for
from campaign.leagues.models import Invite, Member
from tests.support.club import browser_of
from tests.support.society import fresh

PASSWORD = "warpstone token"


def delete(user, typed=PASSWORD):
    user.set_password(PASSWORD)
    user.save()
    return browser_of(user).post(reverse("delete-account"), {"current_password": typed}, follow=True)


def leave(society, member):
    society.send(member, "leave")


@pytest.mark.parametrize("go", [leave, lambda society, member: delete(member.user)], ids=["leaving", "deleting"])
def test_the_log_shows_a_former_member_and_the_warband_can_be_handed_on(society, go):
    entrant = society.enter(society.player, "Grey Sisters")
    go(society, society.player)
    assert [shown.who for shown in entries_for(society.rival, about=entrant.uuid)] == ["a former member"] * 2
    for name in ("log", "campaign", "people"):
        assert "pieter" not in society.get(society.rival, name).text
    society.send(society.organiser, "hand-over", entrant=entrant.uuid, seat=society.rival.uuid)
    assert fresh(entrant).player == society.rival


@pytest.mark.parametrize("who", ["player", "spectator"])
def test_someone_who_left_is_a_stranger(society, who):
    member = getattr(society, who)
    assert "You have left" in society.send(member, "leave").text
    assert [society.get(member, name).status_code for name in ("campaign", "log", "leave")] == [404] * 3
    assert society.url("campaign") not in browser_of(member.user).get(reverse("home")).text


def test_rejoining_gets_the_old_seat_back_but_not_the_old_office(society):
    entrant = society.enter(society.player, "Grey Sisters")
    society.send(society.organiser, "seat-role", society.player.uuid, role="organiser")
    leave(society, society.player)
    browser_of(society.player.user).post(Invite.objects.get().get_absolute_url())
    seat = Member.objects.get(user=society.player.user)
    assert (seat, seat.role, seat.controls(entrant)) == (society.player, "player", True)
    assert {shown.who for shown in entries_for(seat, about=entrant.uuid)} == {"pieter"}


def test_a_sole_organiser_must_name_a_successor(society, elsewhere):
    assert "Name a successor, or archive it" in society.send(society.organiser, "leave").text
    for unfit in (elsewhere.player, society.organiser, society.keep()):
        society.send(society.organiser, "leave", successor=unfit.uuid)
        assert fresh(society.organiser).organises
    society.send(society.organiser, "leave", successor=society.rival.uuid)
    assert (fresh(society.organiser).left, fresh(society.rival).organises) == (True, True)


def test_a_player_cannot_name_a_successor(society):
    assert society.send(society.player, "leave", successor=society.rival.uuid).status_code == 403
    assert not fresh(society.rival).organises


def test_a_sole_organiser_can_archive_and_go(society):
    society.archive()
    leave(society, society.organiser)
    assert "The site admin can appoint one" in society.get(society.player, "people").text


def test_the_last_one_out_archives_the_campaign(society):
    for member in (society.player, society.rival, society.spectator, society.organiser):
        assert not fresh(society.campaign).archived
        leave(society, member)
    assert fresh(society.campaign).archived


def test_deleting_needs_the_password(society):
    assert "not your current password" in delete(society.player.user, "a guess").text
    assert not fresh(society.player).left


def test_deleting_erases_the_account_and_signs_out(society):
    society.archive()
    page = delete(society.player.user)
    assert not get_user(page.client).is_authenticated
    assert not User.objects.filter(username="pieter").exists()
    assert (fresh(society.player).left, fresh(society.player).kept) == (True, False)


def test_a_sole_organisers_account_stays_and_leaves_nothing(society, elsewhere):
    user = elsewhere.organiser.user
    browser_of(user).post(Invite.objects.get(campaign=society.campaign).get_absolute_url())
    assert "You are its only organiser" in delete(user).text
    assert user.memberships.filter(left=False).count() == 2


def test_the_only_admin_must_make_another_first(society, admin):
    assert "You are its only admin" in delete(admin).text
    User.objects.filter(username="rosa").update(is_superuser=True)
    assert "Your account is deleted" in delete(admin).text
