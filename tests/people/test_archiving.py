import pytest

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.leagues.models import Invite
from campaign.leagues.operations.campaigns import join_campaign
from campaign.ledger.models import Entry
from tests.leagues.club import browser_of
from tests.people.conftest import fresh


def test_an_archive_can_be_read_and_says_what_it_is(club):
    club.archive()
    assert Entry.objects.latest("number").sentence == "The campaign is archived"
    for name in ("campaign", "log", "people"):
        assert "Archived." in club.get(club.player, name).text


@pytest.mark.parametrize("name", ["campaign-settings", "keep-seat", "hand-over", "new-warband", "scoring"])
def test_no_form_gets_into_an_archive(club, name):
    club.archive()
    entries = Entry.objects.count()
    page = club.send(club.organiser, name, name="Fen Wars", dice="app", time_zone="UTC")
    assert (page.status_code, "until an organiser restores it" in page.text) == (403, True)
    assert Entry.objects.count() == entries


def test_an_operation_that_began_before_the_archiving_is_refused(club):
    entrant = club.enter(club.player, "Grey Sisters")
    club.archive()
    with pytest.raises(Refused, match="archived"):
        club.log(club.player, "Too late")
    assert not fresh(club.player).controls(entrant)


def test_nobody_joins_until_it_is_restored(club):
    link = Invite.objects.get().get_absolute_url()
    club.archive()
    assert browser_of(None).get(link).status_code == 404
    assert "is archived" in club.send(club.organiser, "change-invite", role="spectator").text
    with pytest.raises(Refused, match="archived"):
        join_campaign(club.campaign, User.objects.create_user("nina"))
    club.send(club.organiser, "archive", archived="no")
    assert browser_of(None).get(link).status_code == 200
    assert club.log(club.player, "Play goes on").number


def test_housekeeping_goes_on(club):
    club.send(club.organiser, "set-public", public="yes")
    club.archive()
    club.send(club.organiser, "set-public", public="no")
    club.send(club.organiser, "seat-role", club.player.uuid, role="organiser")
    club.send(club.organiser, "remove-seat", club.rival.uuid)
    club.send(club.spectator, "leave")
    assert not fresh(club.campaign).public
    assert (fresh(club.player).organises, fresh(club.rival).left, fresh(club.spectator).left) == (True, True, True)


def test_a_player_cannot_restore_it(club):
    club.archive()
    assert club.send(club.player, "archive", archived="no").status_code == 403
    assert fresh(club.campaign).archived
