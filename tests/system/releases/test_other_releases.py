"""The real commands in processes of their own: from one release to the next, and from one database to the other."""

import base64
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest
from django.conf import settings
from django.db import connection

from campaign.archives.backups.writing import back_up
from campaign.hosting.progress import Progress
from campaign.ledger.models import Chain
from exploration.simulation.players import RandomPlayer, fight
from tests.campaign.archives.files import Unpacked, another_site, archive_of
from tests.factories import OrganiserFactory
from tests.system.hosting.real_site import query

pytestmark = pytest.mark.django_db
BYTES = bytes(range(256))


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker, tmp_path_factory):
    """A backup of a played league, its archive, and what `verify` should say of it."""
    backup = tmp_path_factory.mktemp("played") / "site.wyrd"
    with django_db_blocker.unblock(), another_site():
        organiser = OrganiserFactory(user__username="owner", name="Ostermark", setting="mordheim")
        players = [RandomPlayer(organiser, Random(1), dice) for dice in ("app", "table")]
        for player in players:
            player.found("reikland")
        fight(players)
        back_up(backup, Progress())
        return backup, archive_of(organiser), Chain.objects.get().head


@pytest.fixture(scope="module")
def sqlite_site(played, tmp_path_factory):
    """That backup, restored into a new data folder."""
    folder = tmp_path_factory.mktemp("sqlite") / "data"
    variables = os.environ | {"WYRDLEDGER_DATA": str(folder), "DATABASE_URL": ""}
    restore = [sys.executable, str(settings.ASSETS / "manage.py"), "restore", str(played[0])]
    subprocess.run(restore, env=variables, check=True, timeout=300)
    return folder


@pytest.fixture
def later(environment):
    def run(*arguments):
        variables = environment | {"DJANGO_SETTINGS_MODULE": "tests.system.releases.later.settings"}
        options = {"env": variables, "cwd": settings.ASSETS, "capture_output": True, "text": True, "timeout": 300}
        done = subprocess.run([sys.executable, "-m", "django", *map(str, arguments)], **options)
        assert done.returncode == 0, done.stderr
        return done

    return run


def with_old_banner(content, path):
    file = Unpacked(content)
    file.header["migrations"]["later"] = ["0001_initial"]
    campaign = file.tables["leagues.campaign"][0]["chain_id"]
    row = {"id": 7, "campaign_id": campaign, "words": "onward", "cloth": base64.b64encode(BYTES).decode()}
    file.tables["later.banner"], file.columns["later.banner"] = [row], list(row)
    path.write_bytes(file.packed())
    return path


def test_a_later_release_upgrades_the_database_and_reads_todays_files(
    played, sqlite_site, data, later, wyrdledger, free_port, tmp_path
):
    shutil.copytree(sqlite_site, data)
    database, (backup, archive, head) = data / "wyrdledger.sqlite3", played
    later("backup", tmp_path / "early.wyrd")
    assert "later" not in Unpacked((tmp_path / "early.wyrd").read_bytes()).header["migrations"]

    old_archive = with_old_banner(archive, tmp_path / "league.wyrd")
    done = later("import-campaign", old_archive, "--organiser", "owner", "--copy")
    assert query(database, "SELECT motto, cloth FROM later_banner") == [("ONWARD", BYTES)]
    [copy] = (data / "backups").iterdir()
    assert copy.name.startswith("before-upgrade") and str(copy) in done.stderr
    assert query(copy, "SELECT * FROM django_migrations WHERE app = 'later'") == []
    assert (head,) in query(copy, "SELECT head FROM ledger_chain")

    later("restore", with_old_banner(backup.read_bytes(), tmp_path / "site.wyrd"), "--replace")
    assert query(database, "SELECT id, motto, cloth FROM later_banner") == [(7, "ONWARD", BYTES)]
    assert (head,) in query(database, "SELECT head FROM ledger_chain")

    before = database.read_bytes()
    refused = wyrdledger("serve", "--port", str(free_port))
    assert refused.returncode == 1 and "newer release" in refused.stderr and "Traceback" not in refused.stderr
    assert database.read_bytes() == before

    database.write_bytes(b"Overwritten" * 1000)
    assert "is itself damaged" in wyrdledger("restore", str(copy), "--replace").stderr
    database.unlink()
    with closing(sqlite3.connect(copy, isolation_level=None)) as unfinished:  # while it is open, its -wal stays
        unfinished.execute("PRAGMA journal_mode=WAL")
        unfinished.execute("UPDATE accounts_user SET username = 'renamed'")
        assert wyrdledger("restore", str(copy)).returncode == 0
    assert query(database, "SELECT username FROM accounts_user") == [("renamed",)]
    assert (head,) in query(database, "SELECT head FROM ledger_chain")


@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs DATABASE_URL")
def test_a_backup_on_sqlite_restored_on_postgresql_verifies(played, sqlite_site, own_database, wyrdledger, tmp_path):
    there, back = tmp_path / "sqlite.wyrd", tmp_path / "postgresql.wyrd"
    assert wyrdledger("backup", str(there), WYRDLEDGER_DATA=str(sqlite_site), DATABASE_URL="").returncode == 0
    assert wyrdledger("restore", str(there)).returncode == 0
    verified = wyrdledger("verify")
    assert verified.returncode == 0 and played[2] in verified.stdout
    assert wyrdledger("backup", str(back)).returncode == 0
    assert Unpacked(back.read_bytes()).tables == Unpacked(there.read_bytes()).tables

    # An import adds rows to most tables, which fails if their sequences were left behind.
    (tmp_path / "league.wyrd").write_bytes(played[1])
    assert wyrdledger("import-campaign", str(tmp_path / "league.wyrd"), "--organiser=owner", "--copy").returncode == 0
