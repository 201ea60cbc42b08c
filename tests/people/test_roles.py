import pytest
from django.core.exceptions import PermissionDenied

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.members import operations
from campaign.leagues.models import Entrant, Invite
from campaign.ledger.models import Entry
from tests.leagues.club import browser_of
from tests.people.conftest import fresh


def test_everyone_sees_who_is_who_and_only_organisers_see_the_forms(club):
    club.enter(club.player, "Grey Sisters")
    for member in (club.organiser, club.player, club.spectator):
        page = club.get(member, "people")
        groups = {role: [str(seat) for seat, _ in found] for role, found in page.context["groups"]}
        assert groups == {"organiser": ["olga"], "player": ["pieter", "rosa"], "spectator": ["stefan"]}
        assert "Grey Sisters" in page.text
        assert (club.url("hand-over") in page.text) == member.organises


def test_an_organiser_can_be_replaced(club):
    club.send(club.organiser, "seat-role", club.player.uuid, role="organiser")
    assert Entry.objects.latest("number").sentence == "A player becomes an organiser"
    club.send(club.player, "seat-role", club.organiser.uuid, role="player")
    assert [club.get(each, "campaign-settings").status_code for each in (club.organiser, club.player)] == [403, 200]


def test_the_last_organiser_can_neither_step_down_nor_be_removed(club):
    assert "needs an organiser" in club.send(club.organiser, "seat-role", club.organiser.uuid, role="player").text
    assert "leave the campaign" in club.send(club.organiser, "remove-seat", club.organiser.uuid).text
    assert fresh(club.organiser).organises


def test_an_organiser_who_has_left_is_no_successor(club):
    club.send(club.organiser, "seat-role", club.player.uuid, role="organiser")
    club.send(club.player, "leave")
    club.send(club.organiser, "seat-role", club.organiser.uuid, role="player")
    assert fresh(club.organiser).organises


def test_two_organisers_cannot_demote_each_other_at_once(club):
    club.send(club.organiser, "seat-role", club.player.uuid, role="organiser")
    as_the_request_began = fresh(club.player)
    club.send(club.organiser, "seat-role", club.player.uuid, role="player")
    with pytest.raises(PermissionDenied), acting(as_the_request_began) as operation:
        operations.change_role(operation, club.organiser, "player")


def test_a_player_with_a_warband_cannot_become_a_spectator(club):
    club.enter(club.player, "Grey Sisters")
    assert "Hand Grey Sisters to" in club.send(club.organiser, "seat-role", club.player.uuid, role="spectator").text
    assert fresh(club.player).role == "player"


def test_an_unknown_role_is_refused(club):
    assert "Choose organiser, player" in club.send(club.organiser, "seat-role", club.player.uuid, role="king").text


def test_someone_removed_is_a_stranger_and_their_warband_stays(club):
    entrant = club.enter(club.player, "Grey Sisters")
    page = club.send(club.organiser, "remove-seat", club.player.uuid)
    assert page.context["unowned"] == [entrant]
    assert club.get(club.player, "campaign").status_code == 404
    assert not fresh(club.player).controls(entrant)
    with pytest.raises(PermissionDenied), acting(club.player, housekeeping=True):
        pass


@pytest.mark.parametrize(("form", "status"), [({"renew": "on"}, 404), ({}, 302)])
def test_removal_can_shut_the_link_that_they_hold(club, form, status):
    link = Invite.objects.get().get_absolute_url()
    club.send(club.organiser, "remove-seat", club.player.uuid, **form)
    assert browser_of(club.player.user).post(link).status_code == status
    assert Invite.objects.filter(revoked=None).count() == 1


def test_the_operations_refuse_a_player_and_rows_of_another_campaign(club, elsewhere):
    ours, theirs = club.enter(club.player, "Grey Sisters"), elsewhere.enter(elsewhere.player, "Skitterclaw")
    changes = [
        lambda operation, seat: operations.change_role(operation, seat, "organiser"),
        operations.remove_member,
        lambda operation, seat: operations.hand_over(operation, ours, seat),
    ]
    for change in changes:
        with pytest.raises(PermissionDenied), acting(club.player) as operation:
            change(operation, club.rival)
        with pytest.raises(Refused), acting(club.organiser) as operation:
            change(operation, elsewhere.rival)
    with pytest.raises(Refused), acting(club.organiser) as operation:
        operations.hand_over(operation, theirs, club.rival)
    assert not club.organiser.controls(theirs)


def test_a_spectator_changes_nothing(club):
    refusal = club.send(club.spectator, "new-warband", name="Gatecrashers")
    assert (refusal.status_code, "A spectator can read everything" in refusal.text) == (403, True)
    with pytest.raises(PermissionDenied, match="spectator"):
        club.enter(club.spectator, "Gatecrashers")
    assert not Entrant.objects.exists()
