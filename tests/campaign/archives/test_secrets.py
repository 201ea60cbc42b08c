"""No backup holds what would sign someone in, or what they typed when they failed to."""

import gzip
from io import BytesIO

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client

from campaign.accounts.first_admin import is_open, issue_token
from campaign.accounts.models import Usage, User
from campaign.archives.backups.restoring import restore
from campaign.archives.backups.writing import back_up
from campaign.hosting.progress import Progress
from tests.campaign.archives.files import Unpacked, everything
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db
SLIP = "my-password-in-the-name-box"
SIGNING_IN = ["sessions.session", "axes.accessattempt", "accounts.usage", "accounts.firstadminlink"]


@pytest.fixture
def signed_in(settings, tmp_path):
    settings.DATA = tmp_path
    UserFactory(username="ann", password="warpstone token")
    Client().post("/accounts/login/", {"username": SLIP, "password": "ann"})
    browser = Client()
    browser.post("/accounts/login/", {"username": "ann", "password": "warpstone token"})
    browser.token = issue_token()
    assert all(everything()[name] for name in SIGNING_IN)
    return browser


def test_a_backup_holds_none_and_signs_nobody_out(signed_in, tmp_path):
    back_up(tmp_path / "site.wyrd", Progress())
    content = (tmp_path / "site.wyrd").read_bytes()
    assert [Unpacked(content).tables[name] for name in SIGNING_IN] == [[], [], [], []]
    text = gzip.decompress(content).decode()
    assert SLIP not in text and Session.objects.get().pk not in text and '"ann"' in text
    assert signed_in.get("/accounts/").status_code == 200


def test_a_backup_that_has_them_brings_none_back_and_nor_does_its_safety_copy_hold_any(
    signed_in, tmp_path, monkeypatch
):
    with monkeypatch.context() as as_in_0_1_0:
        as_in_0_1_0.setattr("campaign.archives.backups.writing.is_left_empty", lambda model: False)
        back_up(tmp_path / "old.wyrd", Progress())
    old = (tmp_path / "old.wyrd").read_bytes()
    assert all(Unpacked(old).tables[name] for name in SIGNING_IN)

    done = restore(BytesIO(old), Progress(), replace=True, prepare=lambda: None)
    assert (Session.objects.count(), AccessAttempt.objects.count(), Usage.objects.count()) == (0, 0, 0)
    assert signed_in.get("/accounts/").status_code == 302 and not is_open(signed_in.token)
    assert User.objects.get().check_password("warpstone token")
    assert [Unpacked(done.safety_copy.read_bytes()).tables[name] for name in SIGNING_IN] == [[], [], [], []]
