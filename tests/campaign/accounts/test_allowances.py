from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.allowances import network_of
from campaign.accounts.models import Usage, User
from campaign.accounts.site import set_sign_up
from campaign.leagues.models import Invite, Member
from tests.factories import CampaignFactory, UserFactory

CLUB, ELSEWHERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def invite(greta):
    return Invite.objects.create(campaign=CampaignFactory(user=greta, name="The club", setting="mordheim"))


def sign_up(url, name, address=CLUB, password="a rusty halberd"):
    return Client(REMOTE_ADDR=address).post(url, {"username": name, "password": password})


def have_used(count):
    Usage.objects.update(count=count)


def test_a_club_of_forty_joins_from_one_address_with_a_slip_each(invite):
    url = invite.get_absolute_url()
    for number in range(40):
        assert Client(REMOTE_ADDR=CLUB).get(url[:-3] + "/").status_code == 404
        assert sign_up(url, f"player{number}", password="short").status_code == 200
        assert sign_up(url, f"player{number}").status_code == 302
    assert Member.objects.filter(campaign=invite.campaign).count() == 41


def test_the_hundred_and_first_account_waits_for_the_hour_to_end(invite):
    set_sign_up(open=True)
    url = reverse("sign-up")
    sign_up(url, "first")
    have_used(99)
    assert sign_up(url, "hundredth").status_code == 302
    for door in (url, invite.get_absolute_url()):
        refused = sign_up(door, "late")
        assert refused.status_code == 429 and 3000 < int(refused["Retry-After"]) <= 3600
        assert "100 accounts have been made from this network" in refused.text
    assert not User.objects.named("late").exists()
    assert sign_up(invite.get_absolute_url(), "first").status_code == 302  # has an account already
    assert sign_up(url, "neighbour", ELSEWHERE).status_code == 302

    Usage.objects.update(until=F("until") - timedelta(hours=1))
    assert sign_up(url, "late").status_code == 302
    assert Usage.objects.get().count == 1


def test_only_made_up_invites_count_and_members_are_never_held_up(invite, greta):
    club, url = Client(REMOTE_ADDR=CLUB), invite.get_absolute_url()
    replaced = Invite.objects.create(campaign=invite.campaign, revoked=timezone.now())
    assert club.get(replaced.get_absolute_url()).status_code == 404
    assert not Usage.objects.exists()
    club.get("/join/made-up/")
    have_used(199)
    assert club.get("/join/made-up/").status_code == 404
    assert club.get("/join/made-up/").status_code == club.get(url).status_code == 429
    assert Client(REMOTE_ADDR=ELSEWHERE).get(url).status_code == 200
    club.force_login(greta)
    assert club.get(url).url == invite.campaign.get_absolute_url()


def test_password_links_stop_at_a_hundred_an_hour(greta, settings, mailoutbox, client):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "127.0.0.1", "https://league.example.org"
    User.objects.update(email="greta@example.org")
    client.post(reverse("forgotten-password"), {"who": "nobody"})
    have_used(99)
    assert client.post(reverse("forgotten-password"), {"who": "nobody"}).status_code == 302
    assert client.post(reverse("forgotten-password"), {"who": "Greta"}).status_code == 429
    assert not mailoutbox


def test_imports_are_counted_for_each_account(greta, client):
    url = reverse("import-campaign")
    client.force_login(greta)
    client.post(url)
    have_used(20)
    assert "You have sent 20 campaign files" in client.post(url).text
    assert client.get(url).status_code == 200
    client.force_login(UserFactory(username="Kurt"))
    assert client.post(url).status_code == 200


def test_an_ipv6_household_is_one_network(rf):
    def network(address):
        return network_of(rf.get("/", REMOTE_ADDR=address))

    assert network("2001:db8::1") == network("2001:db8::2:3") != network("2001:db8:0:1::1")
    assert network("::ffff:192.0.2.1") == network(CLUB) != network(ELSEWHERE)


def sign_in(name, password, address=CLUB):
    return Client(REMOTE_ADDR=address).post(reverse("login"), {"username": name, "password": password})


def test_a_name_stays_locked_for_the_whole_ipv6_household(db):
    UserFactory(username="Kurt", password="a rusty halberd")
    for number in range(1, 9):
        sign_in("Kurt", "a guess", f"2001:db8::{number}")
    assert sign_in("Kurt", "a rusty halberd", "2001:db8::9").status_code == 429
    assert sign_in("Kurt", "a rusty halberd", "2001:db8:0:1::9").status_code == 302


def test_wrong_passwords_stop_at_two_hundred_whatever_the_names(db):
    UserFactory(username="Kurt", password="a rusty halberd")
    assert sign_in("Kurt", "a rusty halberd").status_code == 302 and not Usage.objects.exists()
    sign_in("first", "a guess")
    have_used(199)
    assert sign_in("last", "a guess").status_code == 200
    refused = sign_in("Kurt", "a rusty halberd")
    assert refused.status_code == 429 and "200 wrong names or passwords" in refused.text
    assert sign_in("Kurt", "a rusty halberd", ELSEWHERE).status_code == 302
