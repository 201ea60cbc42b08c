import pytest

from campaign.accounts.models import User
from campaign.leagues.models import Invite, Member
from campaign.ledger.models import Entry
from tests.leagues.club import browser_of
from tests.people.conftest import fresh

NEWCOMER = {"username": "nina", "password": "lantern-and-rope"}


@pytest.fixture
def otto(club):
    return club.keep()


@pytest.fixture
def entrant(club, otto):
    entrant = club.enter(club.organiser, "Old Guard")
    club.send(club.organiser, "hand-over", entrant=entrant.uuid, seat=otto.uuid)
    return fresh(entrant)


@pytest.fixture
def link(club, otto, entrant):
    club.send(club.organiser, "seat-invite", otto.uuid)
    return Invite.objects.get(seat=otto).get_absolute_url()


def test_an_organiser_keeps_a_warband_under_its_players_name(club, otto, entrant):
    assert (str(entrant.player), otto.user) == ("Uncle Otto", None)
    assert [each.controls(entrant) for each in (club.organiser, club.player)] == [True, False]


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "required"), ("x" * 61, "at most 60"), ("ROSA", "called ROSA already"), ("a\x07", "printable")],
)
def test_a_bad_name_is_refused(club, name, cause):
    assert cause in club.send(club.organiser, "keep-seat", name=name).text
    assert not Member.objects.filter(user=None).exists()


def test_a_double_tap_keeps_one_seat(club):
    pages = [club.send(club.organiser, "keep-seat", key="same", name="Uncle Otto") for _ in range(2)]
    assert [page.context["seat"] for page in pages] == [Member.objects.get(user=None)] * 2


def test_a_kept_seat_cannot_organise(club, otto):
    assert "can only be a player" in club.send(club.organiser, "seat-role", otto.uuid, role="organiser").text


def test_a_warband_is_handed_to_a_member(club, entrant):
    club.send(club.organiser, "hand-over", entrant=entrant.uuid, seat=club.rival.uuid)
    assert club.rival.controls(fresh(entrant))
    assert Entry.objects.latest("number").sentence == "Old Guard pass to another player"


def test_it_goes_to_no_spectator_former_member_or_stranger(club, elsewhere, otto, entrant):
    club.send(club.rival, "leave")
    causes = {
        club.spectator.uuid: "is a spectator",
        club.rival.uuid: "not in this campaign",
        elsewhere.player.uuid: "Choose a player of this campaign",
        "nonsense": "Choose a player of this campaign",
    }
    for seat, cause in causes.items():
        assert cause in club.send(club.organiser, "hand-over", entrant=entrant.uuid, seat=seat).text
    assert fresh(entrant).player == otto


def test_a_warband_of_another_campaign_cannot_be_taken(club, elsewhere):
    theirs = elsewhere.enter(elsewhere.player, "Skitterclaw")
    page = club.send(club.organiser, "hand-over", entrant=theirs.uuid, seat=club.player.uuid).text
    assert "Choose a warband of this campaign" in page
    assert fresh(theirs).player == elsewhere.player


def test_a_newcomer_takes_over_the_seat_and_the_link_is_spent(club, otto, entrant, link):
    phone = browser_of(None)
    assert "Old Guard" in phone.get(link).text
    phone.post(link, NEWCOMER)
    assert (str(fresh(otto)), fresh(otto).name, fresh(otto).controls(entrant)) == ("nina", "", True)
    assert phone.post(link, NEWCOMER).url == club.url("campaign")
    assert browser_of(User.objects.create_user("latecomer")).post(link).status_code == 404


@pytest.mark.parametrize(("who", "role"), [("rival", "player"), ("spectator", "player"), ("organiser", "organiser")])
def test_a_member_who_uses_the_link_gets_the_warband_on_their_own_seat(club, otto, entrant, link, who, role):
    member = getattr(club, who)
    browser_of(member.user).post(link)
    assert (fresh(entrant).player, fresh(member).role, fresh(otto).left) == (member, role, True)


@pytest.mark.parametrize(("name", "form"), [("seat-invite", {}), ("seat-invite", {"revoke": 1}), ("remove-seat", {})])
def test_the_link_dies_when_replaced_or_revoked_or_with_its_seat(club, otto, link, name, form):
    club.send(club.organiser, name, otto.uuid, **form)
    assert browser_of(None).post(link, NEWCOMER).status_code == 404


def test_the_link_is_not_offered_as_the_players_invite(club, otto, link):
    assert link in club.get(club.organiser, "seat", otto.uuid).text
    assert link not in club.get(club.organiser, "invite").text


def test_a_members_seat_cannot_be_offered(club):
    assert "Only a seat that is kept" in club.send(club.organiser, "seat-invite", club.player.uuid).text
    assert not Invite.objects.exclude(seat=None).exists()
