import re

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from campaign.accounts.models import User
from campaign.ledger.models import Entry
from tests.support.club import browser_of
from tests.support.open_form import OpenForm
from tests.support.society import fresh

NEWCOMER = {"username": "nina", "password": "lantern-and-rope"}


def send(user, name, *args, **form):
    return browser_of(user).post(reverse(name, args=args), form, follow=True)


def test_only_an_admins_account_page_links_to_them(society, admin):
    link = f'href="{reverse("site")}"'
    assert [link in browser_of(user).get(reverse("account")).text for user in (admin, society.player.user)] == [
        True,
        False,
    ]


def test_sign_up_needs_an_invite_unless_it_is_opened(admin):
    def offered():
        return reverse("sign-up") in browser_of(None).get(reverse("login")).text

    assert (offered(), send(None, "sign-up", **NEWCOMER).status_code, User.objects.count()) == (False, 403, 1)
    send(admin, "site-sign-up", open="yes")
    assert offered()
    user = get_user(send(None, "sign-up", **NEWCOMER).client)
    assert (user.username, user.is_superuser) == ("nina", False)
    send(admin, "site-sign-up", open="no")
    assert not offered()


def test_an_admin_reads_no_campaign_without_its_log_saying_so(society, admin):
    society.enter(society.player, "Grey Sisters")
    for url in (reverse("site"), society.url("site-appoint")):
        page = browser_of(admin).get(url).text
        assert ("Ostermark League" in page, "Grey Sisters" in page) == (True, False)
    assert browser_of(admin).get(society.url("campaign")).status_code == 404
    for _ in range(2):
        send(admin, "site-appoint", society.campaign.slug, username="Wolfram")
    assert browser_of(admin).get(society.url("campaign-settings")).status_code == 200
    entry = Entry.objects.get(flagged=True)
    assert entry.sentence == "The site admin appoints an organiser"
    assert "wolfram" in society.get(society.player, "entry", entry.number).text


def test_an_admin_rescues_an_archive_that_has_no_organiser(society, admin):
    society.archive()
    society.send(society.organiser, "leave")
    assert "No organiser" in browser_of(admin).get(reverse("site")).text
    send(admin, "site-appoint", society.campaign.slug, username="rosa")
    society.send(society.rival, "archive", archived="no")
    assert not fresh(society.campaign).archived
    assert not admin.memberships.exists()


@pytest.mark.parametrize("name", ["site-password-link", "site-admins"])
def test_an_unknown_name_is_refused(admin, name):
    assert "Nobody here is called “nemo”" in send(admin, name, username="nemo").text
    assert browser_of(admin).get(reverse(name)).url == reverse("site")


def test_an_admins_link_sets_a_password_once(society, admin):
    page = send(admin, "site-password-link", username="pieter").text
    link = re.search(r'value="http://localhost(/accounts/reset/[^"]+)"', page)[1]
    assert browser_of(None).post(link, {"new_password": "lantern-and-rope"}).url == reverse("home")
    assert browser_of(None).post(link, {"new_password": "another-password"}).status_code == 404
    assert fresh(society.player.user).check_password("lantern-and-rope")


def test_admins_come_and_go_but_one_always_stays(society, admin):
    assert "only admin" in send(admin, "site-admins", username="wolfram", remove="yes").text
    send(admin, "site-admins", username="rosa")
    send(admin, "site-admins", username="wolfram", remove="yes")
    assert User.objects.get(is_superuser=True).username == "rosa"


def test_campaigns_can_be_searched(society, elsewhere, admin):
    page = browser_of(admin).get(reverse("site"), {"search": "ELSE\0", "page": "x"})
    assert page.context["campaigns"] == [(elsewhere.campaign, [elsewhere.organiser])]


def test_an_admin_can_try_the_mail(admin, settings, mailoutbox):
    assert "not set up" in send(admin, "site-mail").text
    settings.EMAIL_HOST, settings.PUBLIC_URL = "localhost", "http://league.example"
    assert "Add an e-mail address" in send(admin, "site-mail").text
    User.objects.update(email="wolfram@example.org")
    send(admin, "site-mail")
    assert [message.to for message in mailoutbox] == [["wolfram@example.org"]]


def account_in_the_admin(admin, user):
    return OpenForm(browser_of(admin), reverse("admin:accounts_user_change", args=[user.pk]), "username")


def test_renaming_an_account_keeps_what_changed_while_its_page_was_open(society, admin):
    user = society.player.user
    page = account_in_the_admin(admin, user)
    User.objects.filter(pk=user.pk).update(email="new@example.org", is_superuser=True)
    page.send({"username": "piet"})
    user = fresh(user)
    assert (user.username, user.email, user.is_superuser) == ("piet", "new@example.org", True)


def test_an_address_that_its_owner_changed_meanwhile_is_shown_before_it_is_replaced(society, admin):
    user = society.player.user
    page = account_in_the_admin(admin, user)
    User.objects.filter(pk=user.pk).update(email="own@example.org")
    assert "is now “own@example.org”" in page.send({"email": "typed@example.org"}).text
    assert (fresh(user).email, page["email"]) == ("own@example.org", "typed@example.org")
    page.send()
    assert fresh(user).email == "typed@example.org"
