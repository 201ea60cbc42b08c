"""Backups within one process, on whichever database the suite is running on."""

import stat
from io import StringIO
from unittest.mock import Mock

import pytest
from django.contrib.auth.models import Permission
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.db import DatabaseError, transaction

from campaign.accounts.models import User
from campaign.archives.backups.writing import back_up
from campaign.devtools.house_rules import play_by_house_rule
from campaign.hosting.progress import Progress
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Member
from campaign.ledger.models import Entry
from campaign.ledger.verifying import verify_chain
from tests.campaign.archives.files import Unpacked, another_site, archive_of, everything, in_another_thread
from tests.support.club import Club


@pytest.fixture(autouse=True)
def data(settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path / "data"
    settings.DATA.mkdir()
    monkeypatch.setattr("campaign.archives.management.commands.restore.prepare_database", lambda: None)
    return settings.DATA


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.wyrd"


def run(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def assert_append_only():
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        Entry.objects.update(kind="altered")


def test_a_restore_brings_back_every_value_and_its_safety_copy_takes_that_back(club, file, data):
    club.enter(club.player, "Hälberds 🗡\u2028\n'\"")
    play_by_house_rule(club.organiser, "numbers: {toll: 1}")
    club.player.user.user_permissions.add(Permission.objects.first())
    then = everything()
    assert "3 accounts, 1 campaign and 5 log entries" in run("backup", file)
    Club("Later", "x")
    now = everything()

    with pytest.raises(CommandError, match=r"already has 6 accounts and 2 campaigns.*--replace"):
        run("restore", file)
    assert everything() == now and not list(data.iterdir())
    said = run("restore", file, "--replace")
    assert everything() == then
    assert_append_only()
    assert verify_chain(Club("After", "y").campaign.chain) is None

    [safety_copy] = (data / "backups").iterdir()
    assert str(safety_copy) in said
    run("restore", safety_copy, "--replace")
    assert everything() == now


def test_a_request_that_waited_through_a_restore_does_not_act_as_another_seat(packs, file):
    with another_site():
        elsewhere = Club("Elsewhere")
        run("backup", file)
    waiting = Club().player
    run("restore", file, "--replace")
    waiting.pk, waiting.campaign_id = elsewhere.organiser.pk, elsewhere.campaign.pk
    with pytest.raises(PermissionDenied), acting(waiting):
        pass


def test_a_backup_is_private_and_writes_over_nothing_unasked(club, file, data, monkeypatch):
    file.write_text("Precious")
    with pytest.raises(CommandError, match="exists already"):
        run("backup", file)
    with monkeypatch.context() as patch, pytest.raises(CommandError, match="No space left"):
        patch.setattr("os.fsync", Mock(side_effect=OSError(28, "No space left on device")))
        run("backup", file, "--replace")
    assert file.read_text() == "Precious" and set(file.parent.iterdir()) == {file, data}
    run("backup", file, "--replace")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    run("backup", data), run("backup", data)
    assert len(list(data.glob("wyrdledger-*.wyrd"))) == 2
    for path, cause in [(data / "secret-key", "site's own files"), (data / "no" / "such", "No such file")]:
        with pytest.raises(CommandError, match=cause):
            run("backup", path, "--replace")


def test_a_bad_file_is_refused_and_changes_nothing(club, file):
    run("backup", file)
    content = file.read_bytes()
    newer, dangling, unfit = Unpacked(content), Unpacked(content), Unpacked(content)
    newer.header["migrations"]["ledger"].append("0099_later")
    dangling.tables["accounts.user"].pop()
    unfit.tables["ledger.entry"][-1]["at"] = "teatime"
    middle = len(content) // 2
    club.join("late")
    before = everything()
    for bad, cause in [
        (content[:-1], "cut short"),
        (content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :], "damaged"),
        (b"a shopping list", "not a Wyrdledger backup"),
        (archive_of(club.organiser), "import-campaign"),
        (newer.packed(), "newer release"),
        (dangling.packed(), "refers to one that is missing"),
        (unfit.packed(), "ledger.entry cannot be stored"),
    ]:
        file.write_bytes(bad)
        with pytest.raises(CommandError, match=cause):
            run("restore", file, "--replace")
        assert everything() == before
    assert_append_only()


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(transactional_db, club, file):
    class Busy(Progress):
        def reach(self, done):
            super().reach(done)
            if done in (1, 20):
                in_another_thread(lambda: club.join(f"newcomer{done}"))

    back_up(file, Busy())
    assert User.objects.count() == 5
    run("restore", file, "--replace")
    assert in_another_thread(lambda: (User.objects.count(), Member.objects.count())) == (3, 3)
    assert verify_chain(Campaign.objects.get().chain) is None
