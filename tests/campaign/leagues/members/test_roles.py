import pytest
from django.core.exceptions import PermissionDenied

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.members import operations
from campaign.leagues.models import Entrant, Invite
from campaign.ledger.models import Entry
from tests.support.club import browser_of
from tests.support.society import fresh


def test_everyone_sees_who_is_who_and_only_organisers_see_the_forms(society):
    society.enter(society.player, "Grey Sisters")
    for member in (society.organiser, society.player, society.spectator):
        page = society.get(member, "people")
        groups = {role: [str(seat) for seat, _ in found] for role, found in page.context["groups"]}
        assert groups == {"organiser": ["olga"], "player": ["pieter", "rosa"], "spectator": ["stefan"]}
        assert "Grey Sisters" in page.text
        assert (society.url("hand-over") in page.text) == member.organises


def test_an_organiser_can_be_replaced(society):
    society.send(society.organiser, "seat-role", society.player.uuid, role="organiser")
    assert Entry.objects.latest("number").sentence == "A player becomes an organiser"
    society.send(society.player, "seat-role", society.organiser.uuid, role="player")
    assert [society.get(each, "campaign-settings").status_code for each in (society.organiser, society.player)] == [
        403,
        200,
    ]


def test_the_last_organiser_can_neither_step_down_nor_be_removed(society):
    assert (
        "needs an organiser" in society.send(society.organiser, "seat-role", society.organiser.uuid, role="player").text
    )
    assert "leave the campaign" in society.send(society.organiser, "remove-seat", society.organiser.uuid).text
    assert fresh(society.organiser).organises


def test_an_organiser_who_has_left_is_no_successor(society):
    society.send(society.organiser, "seat-role", society.player.uuid, role="organiser")
    society.send(society.player, "leave")
    society.send(society.organiser, "seat-role", society.organiser.uuid, role="player")
    assert fresh(society.organiser).organises


def test_two_organisers_cannot_demote_each_other_at_once(society):
    society.send(society.organiser, "seat-role", society.player.uuid, role="organiser")
    as_the_request_began = fresh(society.player)
    society.send(society.organiser, "seat-role", society.player.uuid, role="player")
    with pytest.raises(PermissionDenied), acting(as_the_request_began) as operation:
        operations.change_role(operation, society.organiser, "player")


def test_a_player_with_a_warband_cannot_become_a_spectator(society):
    society.enter(society.player, "Grey Sisters")
    assert (
        "Hand Grey Sisters to"
        in society.send(society.organiser, "seat-role", society.player.uuid, role="spectator").text
    )
    assert fresh(society.player).role == "player"


def test_an_unknown_role_is_refused(society):
    assert (
        "Choose organiser, player"
        in society.send(society.organiser, "seat-role", society.player.uuid, role="king").text
    )


def test_someone_removed_is_a_stranger_and_their_warband_stays(society):
    entrant = society.enter(society.player, "Grey Sisters")
    page = society.send(society.organiser, "remove-seat", society.player.uuid)
    assert page.context["unowned"] == [entrant]
    assert society.get(society.player, "campaign").status_code == 404
    assert not fresh(society.player).controls(entrant)
    with pytest.raises(PermissionDenied), acting(society.player, housekeeping=True):
        pass


@pytest.mark.parametrize(("form", "status"), [({"renew": "on"}, 404), ({}, 302)])
def test_removal_can_shut_the_link_that_they_hold(society, form, status):
    link = Invite.objects.get().get_absolute_url()
    society.send(society.organiser, "remove-seat", society.player.uuid, **form)
    assert browser_of(society.player.user).post(link).status_code == status
    assert Invite.objects.filter(revoked=None).count() == 1


def test_the_operations_refuse_a_player_and_rows_of_another_campaign(society, elsewhere):
    ours, theirs = society.enter(society.player, "Grey Sisters"), elsewhere.enter(elsewhere.player, "Skitterclaw")
    changes = [
        lambda operation, seat: operations.change_role(operation, seat, "organiser"),
        operations.remove_member,
        lambda operation, seat: operations.hand_over(operation, ours, seat),
    ]
    for change in changes:
        with pytest.raises(PermissionDenied), acting(society.player) as operation:
            change(operation, society.rival)
        with pytest.raises(Refused), acting(society.organiser) as operation:
            change(operation, elsewhere.rival)
    with pytest.raises(Refused), acting(society.organiser) as operation:
        operations.hand_over(operation, theirs, society.rival)
    assert not society.organiser.controls(theirs)


def test_a_spectator_changes_nothing(society):
    refusal = society.send(society.spectator, "new-warband", name="Gatecrashers")
    assert (refusal.status_code, "A spectator can read everything" in refusal.text) == (403, True)
    with pytest.raises(PermissionDenied, match="spectator"):
        society.enter(society.spectator, "Gatecrashers")
    assert not Entrant.objects.exists()
