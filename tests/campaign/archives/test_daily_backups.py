"""The backups that the site makes unasked, within one process: when they are due, which stay, and the admin's pages."""

import stat
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from django.db import connection
from django.utils import timezone

from campaign.accounts.models import User
from campaign.archives.backups import folder, schedule
from campaign.archives.backups.daily import back_up_if_due
from campaign.engine.errors import Refused
from campaign.hosting.files import safety_path
from tests.campaign.archives.files import Unpacked
from tests.factories import AdminFactory, UserFactory
from tests.support.club import browser_of

pytestmark = pytest.mark.django_db
PASSWORD = "warpstone token"
postgresql_only = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs DATABASE_URL")


@pytest.fixture(autouse=True)
def data(settings, tmp_path):
    settings.DATA = tmp_path
    return tmp_path


@pytest.fixture
def clock(monkeypatch):
    now = Mock(return_value=datetime(2030, 1, 1, 20, tzinfo=UTC))
    monkeypatch.setattr(timezone, "now", now)
    return now


@pytest.fixture
def admin():
    return browser_of(AdminFactory(username="greta", password=PASSWORD))


def names():
    return sorted(each.name for each in folder.path().iterdir())


def add(kind):
    file = safety_path(kind, ".wyrd")
    file.write_text("A backup")
    folder.add(file, kind, timezone.now())


def card():
    root, _ = User.objects.get_or_create(username="root", is_superuser=True)
    return browser_of(root).get("/site/").text


def test_one_is_made_when_none_is_a_day_old(clock, data):
    UserFactory(username="greta")
    back_up_if_due()
    clock.return_value += timedelta(hours=23, minutes=59)
    back_up_if_due()
    assert names() == ["daily-2030-01-01-200000.wyrd"]
    clock.return_value += timedelta(minutes=1)
    back_up_if_due()
    assert names() == ["daily-2030-01-01-200000.wyrd", "daily-2030-01-02-200000.wyrd"]
    file = folder.latest().path
    assert [row["username"] for row in Unpacked(file.read_bytes()).tables["accounts.user"]] == ["greta"]
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]


@pytest.mark.parametrize("mishap", ["deleted", "cut short", "made by a fast clock", "list damaged"])
def test_a_backup_that_cannot_be_relied_on_is_made_again(clock, data, mishap):
    back_up_if_due()
    if mishap == "deleted":
        folder.latest().path.unlink()
    elif mishap == "cut short":
        folder.latest().path.write_bytes(b"\x1f\x8b")
    elif mishap == "list damaged":
        (data / "backups.json").write_text("[{")
    else:
        clock.return_value -= timedelta(days=400)
    assert folder.is_due()
    back_up_if_due()
    assert not folder.is_due() and Unpacked(folder.latest().path.read_bytes()).tables


def test_old_ones_thin_to_a_week_of_days_five_weeks_and_twelve_months(clock):
    for _ in range(365 + 31 + 20):  # to Thursday 20 February 2031
        add(folder.DAILY)
        clock.return_value += timedelta(days=1)
    days = [f"2031-02-{day}" for day in range(14, 21)]
    mondays = ["2031-01-20", "2031-01-27", "2031-02-03", "2031-02-10", "2031-02-17"]
    months = [*(f"2030-{month:02}-01" for month in range(3, 13)), "2031-01-01", "2031-02-01"]
    assert names() == sorted({f"daily-{day}-200000.wyrd" for day in days + mondays + months})


def test_a_site_that_was_off_for_years_keeps_its_last_backups(clock):
    for days in (1, 1, 1000, 0):
        add(folder.DAILY)
        clock.return_value += timedelta(days=days)
    assert len(names()) == 4


def test_an_upgrade_that_fails_again_and_again_keeps_its_first_copy_and_fills_no_disk(clock):
    add(folder.DAILY)
    for _ in range(10):
        add(folder.BEFORE_UPGRADE)
        clock.return_value += timedelta(minutes=1)
    copies = [f"before-upgrade-2030-01-01-20{minute}00.wyrd" for minute in ("00", "08", "09")]
    assert names() == [*copies, "daily-2030-01-01-200000.wyrd"]


def test_what_the_admin_made_or_put_there_is_never_deleted(clock):
    folder.path().mkdir()
    theirs = ["daily-2029-12-30-200000.wyrd", "wyrdledger-2020-01-01-120000.wyrd", "before-restore-2020.wyrd", "a.txt"]
    for name in theirs:
        (folder.path() / name).write_text("A backup")
    assert folder.is_due()
    written_over, put_back = "daily-2030-01-02-200000.wyrd", "daily-2030-01-03-200000.wyrd"
    for day in range(30):
        add(folder.DAILY)
        clock.return_value += timedelta(days=1)
        if day == 2:
            (folder.path() / written_over).write_text("The admin's own")
        if day == 9:  # it has just been thinned out
            assert put_back not in names()
            (folder.path() / put_back).write_text("A backup")
    assert {*theirs, written_over, put_back} <= set(names())
    assert "daily-2030-01-04-200000.wyrd" not in names()


def test_a_server_leaves_the_backup_to_one_that_is_making_it(data):
    with folder.turn(wait=False) as first:
        back_up_if_due()
    assert first and not folder.path().exists()


@postgresql_only
def test_servers_that_share_only_a_database_make_one_between_them(settings, data, clock):
    back_up_if_due()
    settings.DATA = data / "other"
    settings.DATA.mkdir()
    back_up_if_due()
    assert not folder.path().exists()
    assert "1 January 2030, 20:00 UTC" in card() and f"{data}/backups on " in card() and "Download" not in card()
    clock.return_value += timedelta(days=1)
    back_up_if_due()
    assert names() == ["daily-2030-01-02-200000.wyrd"] and "Download" in card()


@pytest.mark.parametrize("flushes", [0, 2], ids=["the backup", "the list"])
def test_a_full_disk_leaves_no_half_file_and_thins_nothing(clock, monkeypatch, flushes):
    back_up_if_due()
    clock.return_value += timedelta(days=1)
    monkeypatch.setattr("os.fsync", Mock(side_effect=[None] * flushes + [OSError(28, "No space left on device")]))
    with pytest.raises(Refused, match="No space left on device"):
        back_up_if_due()
    assert names() == ["daily-2030-01-01-200000.wyrd"] and folder.is_due()


def test_the_next_turn_clears_away_the_half_file_of_a_killed_backup_and_no_other():
    folder.path().mkdir()
    ours, theirs = ".daily-2030-01-01-200000.wyrd-x1.part", ".wyrdledger-2030-01-01-200000.w-x1.part"
    for name in (ours, theirs):
        (folder.path() / name).touch()
    back_up_if_due()
    assert ours not in names() and theirs in names()


def test_the_schedule_tries_again_ever_more_slowly_and_then_backs_up_daily(clock, monkeypatch, caplog):
    began, tries, failures = clock(), [], []

    def back_up():
        tries.append((clock() - began) // timedelta(minutes=1))
        failures.append(bool(folder.failure()))
        return "The disk is full." if len(tries) <= 8 else back_up_if_due() or ""

    def wait(seconds):
        clock.return_value += timedelta(seconds=seconds)
        return clock() > began + timedelta(days=3)

    watcher = schedule.Schedule()
    monkeypatch.setattr(watcher, "_back_up", back_up)
    monkeypatch.setattr(watcher._stopping, "wait", wait)
    watcher._watch()
    assert tries == [0, 1, 3, 7, 15, 31, 63, 123, 183, 183 + 24 * 60, 183 + 48 * 60]
    assert failures == [False, *[True] * 8, False, False]
    assert len(names()) == 3 and "failed, and will be tried again. The disk is full." in caplog.text


def test_the_card_shows_the_latest_and_says_when_one_failed_or_is_overdue(clock, data):
    assert "There is none yet" in card() and "Download" not in card()
    back_up_if_due()
    assert "1 January 2030, 20:00 UTC" in card() and "failed" not in card() and "over a day" not in card()
    clock.return_value += timedelta(days=2)
    folder.note_failure("Cannot write <it>: File too large.")
    assert "backup failed" in card() and "&lt;it&gt;: File too large" in card() and "over a day" in card()
    folder.note_failure("")  # all that a full disk lets it write
    assert "The disk is full" in card()
    back_up_if_due()
    assert "3 January 2030" in card() and "failed" not in card()


def test_an_admin_hears_of_a_failure_on_the_home_page_and_a_player_does_not(admin):
    folder.note_failure("The disk is full.")
    assert "backup failed" in admin.get("/").text
    assert "backup failed" not in browser_of(UserFactory(username="ann")).get("/").text


def test_the_download_asks_for_the_password_again(clock, admin):
    assert "no backup to send" in admin.post("/site/backup/", {"current_password": PASSWORD}).text
    back_up_if_due()
    assert "Current password" in admin.get("/site/backup/", {"current_password": PASSWORD}).text
    assert "not your current password" in admin.post("/site/backup/", {"current_password": "a guess"}).text
    sent = admin.post("/site/backup/", {"current_password": PASSWORD}, headers={"accept-encoding": "gzip"})
    assert sent["Content-Disposition"] == 'attachment; filename="wyrdledger-2030-01-01-200000.wyrd"'
    assert "no-store" in sent["Cache-Control"]
    assert sent.getvalue() == folder.latest().path.read_bytes()


def test_after_eight_wrong_passwords_the_right_one_must_wait_too(admin):
    back_up_if_due()
    answers = [admin.post("/site/backup/", {"current_password": each}) for each in ["a guess"] * 8 + [PASSWORD]]
    assert [each.status_code for each in answers] == [200] * 8 + [429]


def test_a_player_cannot_download_it_with_their_own_password():
    back_up_if_due()
    player = browser_of(UserFactory(username="ann", password=PASSWORD))
    assert player.post("/site/backup/", {"current_password": PASSWORD}).status_code == 403
