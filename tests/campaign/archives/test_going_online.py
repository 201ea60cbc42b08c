"""The admin's checklist, the second folder for backups, and a new site that starts from a backup."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.first_admin import issue_token
from campaign.archives.backups import folder
from campaign.archives.backups.daily import back_up_if_due
from campaign.engine.errors import Refused
from campaign.leagues.models import Campaign
from tests.factories import AdminFactory
from tests.support.club import Club, browser_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def second(settings, tmp_path):
    settings.DATA, settings.BACKUP_COPIES = tmp_path, tmp_path / "other disk"
    return settings.BACKUP_COPIES


def passed(secure=False):
    page = browser_of(AdminFactory()).get("/site/", secure=secure)
    return [check.name for check in page.context["checks"] if check.passed]


def test_the_checklist_checks_itself(settings, second, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", disk := Mock(return_value=Mock(free=2**20)))
    assert passed() == []
    second.mkdir()
    back_up_if_due()
    disk.return_value.free, settings.EMAIL_HOST, settings.PUBLIC_URL = 2**31, "localhost", "https://localhost"
    assert passed(secure=True) == ["HTTPS", "Backup", "A second copy", "Disk space", "E-mail"]


def test_a_second_folder_that_is_missing_is_told_and_caught_up_with(second):
    with pytest.raises(Refused, match="It was made, but not copied"):
        back_up_if_due()
    second.mkdir()
    back_up_if_due()
    assert [each.read_bytes() for each in second.iterdir()] == [folder.latest().path.read_bytes()]


def test_the_copies_are_thinned_with_their_originals_and_nothing_else_there_is(second, monkeypatch):
    second.mkdir()
    (second / "daily-mine.wyrd").touch()
    monkeypatch.setattr(timezone, "now", now := Mock(return_value=timezone.now()))
    for _ in range(12):
        now.return_value += timedelta(hours=25)
        back_up_if_due()
    kept = {each.name for each in folder.path().iterdir()}
    assert len(kept) < 12 and {each.name for each in second.iterdir()} == kept | {"daily-mine.wyrd"}


def test_the_first_admins_link_restores_a_backup_once(packs):
    with transaction.atomic():
        Club(), AdminFactory(username="greta", password="warpstone token")
        with pytest.raises(Refused, match="second folder"):
            back_up_if_due()
        transaction.set_rollback(True)
    for pack in packs:  # a new site has no packs of its own
        type(pack).objects.filter(pk=pack.pk).update(shipped=True)
    browser, token = browser_of(None), issue_token()

    def send(content, token=token):
        file = SimpleUploadedFile("a.wyrd", content)
        return browser.post(reverse("restore-backup", args=[token]), {"backup": file}, follow=True)

    backup = folder.latest().path.read_bytes()
    assert reverse("restore-backup", args=[token]) in browser.get(reverse("first-admin", args=[token])).text
    assert send(backup, "guess").status_code == 404 and "errorlist" in send(b"a shopping list").text
    assert "Restored 4 accounts, 1 campaign" in send(backup).text
    assert Campaign.objects.get().name == "Ostermark League" and send(backup).status_code == 404
    assert browser.post(reverse("login"), {"username": "greta", "password": "warpstone token"}).status_code == 302
