import pytest
from django.test import Client
from django.urls import reverse

from campaign.editor.models import Draft
from tests.factories import MemberFactory, UserFactory
from tests.support.club import browser_of
from tests.support.editing import Form, Organiser

PAGES = [
    ("editor",),
    ("editor-yaml",),
    ("editor-tool", "prices"),
    ("editor-new", "items"),
    ("editor-change", "items"),
    ("editor-section", "items"),
    ("editor-entry", "items", "sword"),
]


def answers(browser, prefix, first):
    urls = [reverse(prefix + name, args=[first, *args]) for name, *args in PAGES]
    return {send(url).status_code for url in urls for send in (browser.get, browser.post)}


def test_house_rules_are_for_the_campaigns_organisers(olga):
    player = MemberFactory(campaign=olga.campaign, user__username="ann").user
    admin = UserFactory(username="root", is_superuser=True)
    browsers = [Client(), browser_of(player), Organiser("otto").browser, browser_of(admin)]
    assert [answers(each, "", olga.campaign.slug) for each in browsers] == [{302}, {403}, {404}, {404}]


def test_site_packs_are_for_admins(olga):
    assert [answers(each, "packs:", "mordheim") for each in (Client(), olga.browser)] == [{302}, {403}]
    admin = browser_of(UserFactory(username="root", is_superuser=True))
    assert answers(admin, "packs:", "no-such-pack") == {404}
    assert Form(admin, "/site/packs/mordheim/section/items/sword/").fill({"/cost": "7"}).press().saved
    assert [(draft.slug, draft.campaign) for draft in Draft.objects.all()] == [("mordheim-edits", None)]
    assert olga.bench.pack.items["sword"].cost == 10


def test_every_section_opens(olga):
    for section in olga.bench.rules.keys() - {"format", "id", "name", "summary", "game", "extends"}:
        assert "Save to the draft" in (html := olga.open("editor-section", section).html) or "New " in html


@pytest.mark.parametrize("page", ["?setting=moon", "section/id/", "section/items/moon/", "new/numbers/", "tool/moon/"])
def test_what_is_not_there_is_not_found(olga, page):
    assert olga.browser.get(reverse("editor", args=[olga.campaign.slug]) + page).status_code == 404


def test_a_form_for_another_entry_is_refused(olga):
    sent = olga.entry("items", "sword").fields.sent
    assert olga.browser.post(olga.entry("items", "axe").url, sent).status_code == 400
