import pytest

from campaign.leagues.models import Invite, Member
from campaign.ledger.models import Entry
from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.society import fresh

NEWCOMER = {"username": "nina", "password": "lantern-and-rope"}


@pytest.fixture
def otto(society):
    return society.keep()


@pytest.fixture
def entrant(society, otto):
    entrant = society.enter(society.organiser, "Old Guard")
    society.send(society.organiser, "hand-over", entrant=entrant.uuid, seat=otto.uuid)
    return fresh(entrant)


@pytest.fixture
def link(society, otto, entrant):
    society.send(society.organiser, "seat-invite", otto.uuid)
    return Invite.objects.get(seat=otto).get_absolute_url()


def test_an_organiser_keeps_a_warband_under_its_players_name(society, otto, entrant):
    assert (str(entrant.player), otto.user) == ("Uncle Otto", None)
    assert [each.controls(entrant) for each in (society.organiser, society.player)] == [True, False]


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "required"), ("x" * 61, "at most 60"), ("ROSA", "called ROSA already"), ("a\x07", "printable")],
)
def test_a_bad_name_is_refused(society, name, cause):
    assert cause in society.send(society.organiser, "keep-seat", name=name).text
    assert not Member.objects.filter(user=None).exists()


def test_a_double_tap_keeps_one_seat(society):
    pages = [society.send(society.organiser, "keep-seat", key="same", name="Uncle Otto") for _ in range(2)]
    assert [page.context["member"] for page in pages] == [Member.objects.get(user=None)] * 2


def test_a_kept_seat_cannot_organise(society, otto):
    assert "can only be a player" in society.send(society.organiser, "seat-role", otto.uuid, role="organiser").text


def test_a_warband_is_handed_to_a_member(society, entrant):
    society.send(society.organiser, "hand-over", entrant=entrant.uuid, seat=society.rival.uuid)
    assert society.rival.controls(fresh(entrant))
    assert Entry.objects.latest("number").sentence == "Old Guard pass to another player"


def test_it_goes_to_no_spectator_former_member_or_stranger(society, elsewhere, otto, entrant):
    society.send(society.rival, "leave")
    causes = {
        society.spectator.uuid: "is a spectator",
        society.rival.uuid: "not in this campaign",
        elsewhere.player.uuid: "Choose a player of this campaign",
        "nonsense": "Choose a player of this campaign",
    }
    for seat, cause in causes.items():
        assert cause in society.send(society.organiser, "hand-over", entrant=entrant.uuid, seat=seat).text
    assert fresh(entrant).player == otto


def test_a_warband_of_another_campaign_cannot_be_taken(society, elsewhere):
    theirs = elsewhere.enter(elsewhere.player, "Skitterclaw")
    page = society.send(society.organiser, "hand-over", entrant=theirs.uuid, seat=society.player.uuid).text
    assert "Choose a warband of this campaign" in page
    assert fresh(theirs).player == elsewhere.player


def test_a_newcomer_takes_over_the_seat_and_the_link_is_spent(society, otto, entrant, link):
    phone = browser_of(None)
    assert "Old Guard" in phone.get(link).text
    phone.post(link, NEWCOMER)
    assert (str(fresh(otto)), fresh(otto).name, fresh(otto).controls(entrant)) == ("nina", "", True)
    assert phone.post(link, NEWCOMER).url == society.url("campaign")
    assert browser_of(UserFactory(username="latecomer")).post(link).status_code == 404


@pytest.mark.parametrize(("who", "role"), [("rival", "player"), ("spectator", "player"), ("organiser", "organiser")])
def test_a_member_who_uses_the_link_gets_the_warband_on_their_own_seat(society, otto, entrant, link, who, role):
    member = getattr(society, who)
    browser_of(member.user).post(link)
    assert (fresh(entrant).player, fresh(member).role, fresh(otto).left) == (member, role, True)


@pytest.mark.parametrize(("name", "form"), [("seat-invite", {}), ("seat-invite", {"revoke": 1}), ("remove-seat", {})])
def test_the_link_dies_when_replaced_or_revoked_or_with_its_seat(society, otto, link, name, form):
    society.send(society.organiser, name, otto.uuid, **form)
    assert browser_of(None).post(link, NEWCOMER).status_code == 404


def test_the_link_is_not_offered_as_the_players_invite(society, otto, link):
    assert link in society.get(society.organiser, "seat", otto.uuid).text
    assert link not in society.get(society.organiser, "invite").text


def test_a_members_seat_cannot_be_offered(society):
    assert "Only a seat that is kept" in society.send(society.organiser, "seat-invite", society.player.uuid).text
    assert not Invite.objects.exclude(seat=None).exists()
