import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.accounts.models import User
from campaign.leagues.acting import acting
from campaign.leagues.models import Invite
from campaign.ledger.models import Entry, recorded_models
from campaign.packs.models import PackVersion
from exploration.models import Sequence
from exploration.simulation.players import fight
from tests.factories import AdminFactory
from tests.support.club import browser_of
from tests.support.rule_changes import players_of, price, told


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def listed():
    reverse("admin:index")  # the admin's modules load with the URLs
    return list(admin.site._registry)


def test_only_a_superuser_gets_in_and_by_our_sign_in(league, site_admin):
    stranger = Client(headers={"host": "localhost"})
    assert stranger.get("/admin/", follow=True).redirect_chain[-1][0] == "/accounts/login/?next=/admin/"
    AdminFactory(username="greta", password="a long password")
    stranger.post("/admin/login/", {"username": "greta", "password": "a long password"})
    assert "_auth_user_id" not in stranger.session
    User.objects.filter(pk=league.organiser.user_id).update(is_staff=True)
    staff = browser_of(league.organiser.user)
    for page in ["/admin/", *(url(model, page) for model in listed() for page in ("changelist", "add"))]:
        assert staff.get(page, follow=True).status_code == 403
        assert staff.post(page, follow=True).status_code == 403
    assert 'href="/admin/"' in site_admin.browser.get("/site/").text


def test_game_state_can_be_read_and_not_written(league, site_admin):
    fight(players_of(league, 1, "reikland", "skaven"))
    token, browser = Invite.objects.get().token, site_admin.browser
    assert set(listed()) - {User, PackVersion} <= {Entry, Sequence, *recorded_models()}
    for model in set(listed()) - {User}:
        with CaptureQueriesContext(connection) as queries:
            page = browser.get(url(model, "changelist"))
        assert page.status_code == 200
        assert len(queries) <= 8, model
        if row := model.objects.first():
            shown = browser.get(url(model, "change", row.pk))
            assert shown.status_code == 200
            assert token not in shown.text + page.text
            assert browser.post(url(model, "change", row.pk), {"name": "x"}).status_code == 403
            assert browser.post(url(model, "delete", row.pk), {"post": "yes"}).status_code == 403
        if model is not PackVersion:
            assert browser.post(url(model, "add")).status_code == 403
    assert browser.get(url(Sequence, "changelist"), {"campaign": league.campaign.pk}).context["cl"].result_count >= 2


def test_a_secret_stays_secret(league, band, site_admin):
    with acting(league.player) as operation:
        entry = operation.ledger.log("orders", "March on Wolfenburg", audience=band.warband.uuid)
    browser = site_admin.browser
    assert "Wolfenburg" not in browser.get(url(Entry, "changelist"), {"chain": league.campaign.pk}).text
    assert "Wolfenburg" not in browser.get(url(Entry, "change", entry.pk)).text
    assert browser.get(url(Entry, "changelist"), {"payload__contains": "Wolf"}).status_code == 400
    assert browser.get(url(User, "changelist"), {"password__startswith": "m"}).status_code == 400


def test_packs_link_to_the_editor_and_show_their_changes(organiser, site_admin):
    organiser.publish(price("sword", 1))
    site_admin.publish(price("sword", 7))
    page = site_admin.browser.get(url(PackVersion, "changelist")).text
    assert 'href="/site/packs/mordheim/"' in page
    assert "House rules" not in page
    edits = PackVersion.objects.get(slug="mordheim-edits")
    assert "<ins>7</ins>" in site_admin.browser.get(url(PackVersion, "change", edits.pk)).text


@pytest.mark.parametrize("kept", ["is_active", "is_superuser"])
def test_the_last_admin_stays(site_admin, kept):
    page = site_admin.browser.post(url(User, "change", site_admin.user.pk), {"username": "root", kept: "on"})
    assert "only admin" in page.text
    assert User.objects.filter(is_superuser=True, is_active=True).exists()


def test_accounts_are_added_and_changed(site_admin):
    fields = {"password1": "a long password", "password2": "a long password"}
    assert "has that name" in site_admin.browser.post(url(User, "add"), fields | {"username": "ROOT"}).text
    site_admin.browser.post(url(User, "add"), fields | {"username": "greta"})
    greta = User.objects.get(username="greta")
    assert greta.check_password("a long password")
    assert greta.password not in site_admin.browser.get(url(User, "change", greta.pk)).text
    site_admin.browser.post(url(User, "change", greta.pk), {"username": "greta", "is_active": 1, "is_superuser": 1})
    assert browser_of(greta).get("/admin/").status_code == 200


def test_deleting_an_account_leaves_its_campaigns_by_the_rules(league, site_admin):
    def delete(user):
        assert site_admin.browser.get(url(User, "delete", user.pk)).status_code == 200
        return site_admin.browser.post(url(User, "delete", user.pk), {"post": "yes"}, follow=True)

    assert "only admin" in told(delete(site_admin.user))
    assert "not deleted" in told(delete(league.organiser.user))
    delete(league.player.user)
    league.player.refresh_from_db()
    assert (league.player.left, league.player.user) == (True, None)
    assert not LogEntry.objects.exists()
    selected = {"action": "delete_selected", "_selected_action": league.organiser.user_id, "post": "yes"}
    site_admin.browser.post(url(User, "changelist"), selected)
    assert User.objects.filter(pk=league.organiser.user_id).exists()
