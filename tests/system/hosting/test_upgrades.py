"""The real commands on what 0.1.0 stored: the copy before an upgrade, and the sessions in an old backup."""

import lzma
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.conf import settings
from django.db import connection

from tests.campaign.archives.files import Unpacked
from tests.system.hosting.real_site import limited, query

RELEASE = Path(__file__).parents[1] / "releases" / "0.1.0"
KEY, SPENT_KEY, SLIP = "livekey" + "0" * 25, "spentkey" + "0" * 24, "my-password-in-the-name-box"
SESSION = "INSERT INTO django_session VALUES ('{}', '{}', '2099-01-01 00:00:00')"
ATTEMPT = (
    "INSERT INTO axes_accessattempt (user_agent, username, http_accept, path_info, attempt_time, get_data, post_data, "
    f"failures_since_start) VALUES ('', '{SLIP}', '', '/', '2030-01-01 00:00:00', '', 'username={SLIP}', 1)"
)


@pytest.fixture
def old_database(data):
    data.mkdir()
    file = data / "wyrdledger.sqlite3"
    file.write_bytes(lzma.decompress((RELEASE / "database.sqlite3.xz").read_bytes()))
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")  # builds of SQLite differ
        for statement in (SESSION.format(KEY, "x"), SESSION.format(SPENT_KEY, SPENT_KEY * 500), ATTEMPT):
            database.execute(statement)
        database.execute("DELETE FROM django_session WHERE session_key = ?", [SPENT_KEY])
    assert all(secret.encode() in file.read_bytes() for secret in (KEY, SPENT_KEY, SLIP))
    return file


def test_the_copy_of_an_sqlite_database_has_all_but_the_sessions_and_attempts(old_database, data, wyrdledger):
    questions = [f"SELECT * FROM {table}" for table in ("django_migrations", "ledger_entry", "accounts_user")]
    before = [query(old_database, each) for each in questions]
    done = wyrdledger("migrate")
    [copy] = (data / "backups").iterdir()
    assert done.returncode == 0 and f"A copy of it as it was is in {copy}" in done.stderr
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert [secret for secret in (KEY, SPENT_KEY, SLIP) if secret.encode() in copy.read_bytes()] == []
    assert [query(copy, each) for each in questions] == before
    assert query(copy, "PRAGMA integrity_check") == [("ok",)]
    assert (KEY,) in query(old_database, "SELECT session_key FROM django_session")
    assert wyrdledger("migrate").stderr == "" and list((data / "backups").iterdir()) == [copy]


def test_a_release_that_only_corrects_a_rule_is_backed_up_first_too(old_database, data, wyrdledger, tmp_path):
    assert wyrdledger("migrate").returncode == 0
    shutil.rmtree(data / "backups")
    versions = query(old_database, "SELECT digest FROM packs_packversion")
    packs = shutil.copytree(settings.SHIPPED_PACKS, tmp_path / "packs")
    (packs / "mordheim" / "items-bell.yaml").write_text("items:\n  bell: {name: Bell, category: misc}\n")
    names = "import pathlib; from django.conf import settings; from django.core.management import call_command"
    later = f"settings.SHIPPED_PACKS = pathlib.Path({str(packs)!r}); call_command('migrate')"
    done = wyrdledger("shell", "--no-imports", "-c", f"{names}; {later}")
    [copy] = (data / "backups").iterdir()
    assert done.returncode == 0 and query(copy, "SELECT digest FROM packs_packversion") == versions
    assert len(query(old_database, "SELECT digest FROM packs_packversion")) == len(versions) + 1


def test_with_no_room_for_the_copy_nothing_is_upgraded(old_database, data, environment, free_port):
    before = query(old_database, "SELECT * FROM django_migrations")
    done = limited(environment, "serve", "--port", str(free_port))
    assert done.returncode == 1 and "could not be backed up first" in done.stderr and "Traceback" not in done.stderr
    assert "Is there room for a copy" in done.stderr
    assert list((data / "backups").iterdir()) == []
    assert query(old_database, "SELECT * FROM django_migrations") == before


def test_a_backup_that_meets_a_file_size_limit_says_so_in_one_line(old_database, environment, tmp_path):
    (into := tmp_path / "into").mkdir()
    done = limited(environment, "backup", str(into), "-v0")
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1 and "File too large" in done.stderr, done.stderr
    assert list(into.iterdir()) == []


def test_restoring_a_backup_from_0_1_0_brings_no_session_back(data, wyrdledger, tmp_path):
    old = Unpacked((RELEASE / "backup.wyrd").read_bytes())
    old.tables["sessions.session"].append({"session_key": KEY, "session_data": "x", "expire_date": "2099-01-01T00:00Z"})
    (tmp_path / "old.wyrd").write_bytes(old.packed())
    assert "Everyone signs in again" in wyrdledger("restore", str(tmp_path / "old.wyrd")).stdout
    database = data / "wyrdledger.sqlite3"
    assert query(database, "SELECT * FROM django_session") == []
    assert len(query(database, "SELECT * FROM accounts_user")) == len(old.tables["accounts.user"])
    assert not Path(f"{database}-wal").exists()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs DATABASE_URL")
def test_postgresql_is_backed_up_before_an_upgrade(own_database, environment, data, wyrdledger):
    assert wyrdledger("migrate").returncode == 0 and not (data / "backups").exists()
    with psycopg.connect(environment["DATABASE_URL"]) as database:  # as a release before this app had a table
        database.execute("DROP TABLE archives_latestbackup; DELETE FROM django_migrations WHERE app = 'archives'")
        database.execute(f"{SESSION.format(KEY, 'x')}; {ATTEMPT}; INSERT INTO accounts_site VALUES (1, TRUE, 7, 7, 7)")
    done = wyrdledger("export-campaign", "none", str(data))
    [copy] = (data / "backups").iterdir()
    assert copy.name.startswith("before-upgrade-") and f"as it was is in {copy}" in done.stderr
    file = Unpacked(copy.read_bytes())
    assert "archives" not in file.header["migrations"]
    assert [(row["open_sign_up"], row["most_drafts"]) for row in file.tables["accounts.site"]] == [(True, 7)]
    assert file.tables["sessions.session"] == file.tables["axes.accessattempt"] == []
    assert wyrdledger("restore", str(copy)).returncode == 0
