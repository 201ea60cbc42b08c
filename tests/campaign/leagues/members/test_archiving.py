import pytest

from campaign.engine.errors import Refused
from campaign.leagues.models import Invite
from campaign.ledger.models import Entry
from tests.factories import MemberFactory
from tests.support.club import browser_of
from tests.support.society import fresh


def test_an_archive_can_be_read_and_says_what_it_is(society):
    society.archive()
    assert Entry.objects.latest("number").sentence == "The campaign is archived"
    for name in ("campaign", "log", "people"):
        assert "Archived." in society.get(society.player, name).text


@pytest.mark.parametrize("name", ["campaign-settings", "keep-seat", "hand-over", "new-warband", "scoring"])
def test_no_form_gets_into_an_archive(society, name):
    society.archive()
    entries = Entry.objects.count()
    page = society.send(society.organiser, name, name="Fen Wars", dice="app", time_zone="UTC")
    assert (page.status_code, "until an organiser restores it" in page.text) == (403, True)
    assert Entry.objects.count() == entries


def test_an_operation_that_began_before_the_archiving_is_refused(society):
    entrant = society.enter(society.player, "Grey Sisters")
    society.archive()
    with pytest.raises(Refused, match="archived"):
        society.log(society.player, "Too late")
    assert not fresh(society.player).controls(entrant)


def test_nobody_joins_until_it_is_restored(society):
    link = Invite.objects.get().get_absolute_url()
    society.archive()
    assert browser_of(None).get(link).status_code == 404
    assert "is archived" in society.send(society.organiser, "change-invite", role="spectator").text
    with pytest.raises(Refused, match="archived"):
        MemberFactory(campaign=society.campaign, user__username="nina")
    society.send(society.organiser, "archive", archived="no")
    assert browser_of(None).get(link).status_code == 200
    assert society.log(society.player, "Play goes on").number


def test_housekeeping_goes_on(society):
    society.send(society.organiser, "set-public", public="yes")
    society.archive()
    society.send(society.organiser, "set-public", public="no")
    society.send(society.organiser, "seat-role", society.player.uuid, role="organiser")
    society.send(society.organiser, "remove-seat", society.rival.uuid)
    society.send(society.spectator, "leave")
    assert not fresh(society.campaign).public
    assert (fresh(society.player).organises, fresh(society.rival).left, fresh(society.spectator).left) == (
        True,
        True,
        True,
    )


def test_a_player_cannot_restore_it(society):
    society.archive()
    assert society.send(society.player, "archive", archived="no").status_code == 403
    assert fresh(society.campaign).archived
