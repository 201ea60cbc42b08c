import pytest
import segno
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.leagues.models import Invite, Member
from campaign.leagues.operations.campaigns import join_campaign
from campaign.ledger.models import Entry
from tests.factories import UserFactory
from tests.support.club import browser_of

NEWCOMER = {"username": "nina", "password": "lantern-and-rope"}


@pytest.fixture
def link(club):
    return Invite.objects.get().get_absolute_url()


def test_a_newcomer_makes_an_account_and_joins_in_one_post(club, link):
    phone = browser_of(None)
    assert "Ostermark League" in phone.get(link).text
    assert phone.post(link, NEWCOMER).url == club.url("my-entrant")
    assert Member.objects.get(user__username="nina").role == "player"
    assert phone.get(club.url("my-entrant")).url == club.url("new-warband")


def test_neither_the_name_nor_the_token_reaches_the_ledger(club, link):
    browser_of(None).post(link, NEWCOMER)
    payloads = "".join(Entry.objects.values_list("payload", flat=True))
    assert "nina" not in payloads
    assert Invite.objects.get().token not in payloads


def test_a_retry_after_a_lost_reply_signs_in_and_joins_once(club, link):
    browser_of(None).post(link, NEWCOMER)
    phone = browser_of(None)
    assert phone.post(link, NEWCOMER).url == club.url("my-entrant")
    assert phone.get(club.url("log")).status_code == 200
    assert Entry.objects.count() == 4


def test_someone_elses_name_is_refused(club, link):
    phone = browser_of(None)
    assert "already has that name" in phone.post(link, NEWCOMER | {"username": "olga"}).text
    assert phone.get(club.url("log")).status_code == 302


def test_a_weak_password_keeps_the_name_and_makes_nothing(club, link):
    page = browser_of(None).post(link, NEWCOMER | {"password": "short"}).text
    assert "too short" in page
    assert 'value="nina"' in page
    assert not User.objects.filter(username="nina").exists()


def test_someone_signed_in_joins_with_a_tap_but_not_by_looking(club, link):
    user = UserFactory(username="nina")
    assert "signed in as" in browser_of(user).get(link).text
    assert not user.memberships.exists()
    browser_of(user).post(link)
    assert user.memberships.get().campaign == club.campaign


def test_a_member_keeps_their_seat(club, link):
    assert browser_of(club.organiser.user).get(link).url == club.url("campaign")
    assert join_campaign(club.campaign, club.organiser.user).organises
    assert Entry.objects.count() == 3


def test_a_wrong_or_revoked_link_shows_nothing_and_makes_no_account(club, link):
    Invite.objects.update(revoked=timezone.now())
    for url in (link, reverse("join", args=["wrong"])):
        response = browser_of(None).post(url, NEWCOMER)
        assert response.status_code == 404
        assert "Ostermark" not in response.text
    assert not User.objects.filter(username="nina").exists()


@pytest.mark.parametrize(
    ("host", "lan", "address"),
    [
        ("localhost:8000", "http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("[::1]:8000", "http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("club.example", "http://192.168.1.5:8000", "http://club.example"),
        ("127.0.0.1:8000", "", "http://127.0.0.1:8000"),
    ],
)
def test_the_invite_uses_an_address_that_phones_can_reach(club, link, settings, host, lan, address):
    settings.LAN_URL, settings.ALLOWED_HOSTS = lan, ["*"]
    page = browser_of(club.organiser.user).get(club.url("invite"), headers={"host": host}).text
    assert f'value="{address}{link}"' in page
    assert segno.make(address + link).svg_inline().split(' d="')[1].split('"')[0] in page
    assert ("serve --lan" in page) == (not lan)
    assert "style=" not in page
