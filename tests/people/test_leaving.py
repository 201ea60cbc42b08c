import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from campaign.accounts.models import User
from campaign.leagues.log import entries_for
from campaign.leagues.models import Invite, Member
from tests.leagues.club import browser_of
from tests.people.conftest import fresh

PASSWORD = "warpstone token"


def delete(user, typed=PASSWORD):
    user.set_password(PASSWORD)
    user.save()
    return browser_of(user).post(reverse("delete-account"), {"current_password": typed}, follow=True)


def leave(club, member):
    club.send(member, "leave")


@pytest.mark.parametrize("go", [leave, lambda club, member: delete(member.user)], ids=["leaving", "deleting"])
def test_the_log_shows_a_former_member_and_the_warband_can_be_handed_on(club, go):
    entrant = club.enter(club.player, "Grey Sisters")
    go(club, club.player)
    assert [shown.who for shown in entries_for(club.rival, about=entrant.uuid)] == ["a former member"] * 2
    for name in ("log", "campaign", "people"):
        assert "pieter" not in club.get(club.rival, name).text
    club.send(club.organiser, "hand-over", entrant=entrant.uuid, seat=club.rival.uuid)
    assert fresh(entrant).player == club.rival


@pytest.mark.parametrize("who", ["player", "spectator"])
def test_someone_who_left_is_a_stranger(club, who):
    member = getattr(club, who)
    assert "You have left" in club.send(member, "leave").text
    assert [club.get(member, name).status_code for name in ("campaign", "log", "leave")] == [404] * 3
    assert club.url("campaign") not in browser_of(member.user).get(reverse("home")).text


def test_rejoining_gets_the_old_seat_back_but_not_the_old_office(club):
    entrant = club.enter(club.player, "Grey Sisters")
    club.send(club.organiser, "seat-role", club.player.uuid, role="organiser")
    leave(club, club.player)
    browser_of(club.player.user).post(Invite.objects.get().get_absolute_url())
    seat = Member.objects.get(user=club.player.user)
    assert (seat, seat.role, seat.controls(entrant)) == (club.player, "player", True)
    assert {shown.who for shown in entries_for(seat, about=entrant.uuid)} == {"pieter"}


def test_a_sole_organiser_must_name_a_successor(club, elsewhere):
    assert "Name a successor, or archive it" in club.send(club.organiser, "leave").text
    for unfit in (elsewhere.player, club.organiser, club.keep()):
        club.send(club.organiser, "leave", successor=unfit.uuid)
        assert fresh(club.organiser).organises
    club.send(club.organiser, "leave", successor=club.rival.uuid)
    assert (fresh(club.organiser).left, fresh(club.rival).organises) == (True, True)


def test_a_player_cannot_name_a_successor(club):
    assert club.send(club.player, "leave", successor=club.rival.uuid).status_code == 403
    assert not fresh(club.rival).organises


def test_a_sole_organiser_can_archive_and_go(club):
    club.archive()
    leave(club, club.organiser)
    assert "The site admin can appoint one" in club.get(club.player, "people").text


def test_the_last_one_out_archives_the_campaign(club):
    for member in (club.player, club.rival, club.spectator, club.organiser):
        assert not fresh(club.campaign).archived
        leave(club, member)
    assert fresh(club.campaign).archived


def test_deleting_needs_the_password(club):
    assert "not your current password" in delete(club.player.user, "a guess").text
    assert not fresh(club.player).left


def test_deleting_erases_the_account_and_signs_out(club):
    club.archive()
    page = delete(club.player.user)
    assert not get_user(page.client).is_authenticated
    assert not User.objects.filter(username="pieter").exists()
    assert (fresh(club.player).left, fresh(club.player).kept) == (True, False)


def test_a_sole_organisers_account_stays_and_leaves_nothing(club, elsewhere):
    user = elsewhere.organiser.user
    browser_of(user).post(Invite.objects.get(campaign=club.campaign).get_absolute_url())
    assert "You are its only organiser" in delete(user).text
    assert user.memberships.filter(left=False).count() == 2


def test_the_only_admin_must_make_another_first(club, admin):
    assert "You are its only admin" in delete(admin).text
    User.objects.filter(username="rosa").update(is_superuser=True)
    assert "Your account is deleted" in delete(admin).text
