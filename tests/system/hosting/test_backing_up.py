"""The real server with no option set: what a stop leaves, and the backup that it makes unasked."""

import os
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.campaign.archives.files import Unpacked
from tests.support.servers import COMMAND, Server, Visitor, shell, unused_port
from tests.system.hosting.real_site import SMALL_FILES, eventually, query

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks at other processes")


@pytest.fixture(scope="module")
def ready_folder(tmp_path_factory):
    """A first start is slow, so the tests share one."""
    folder = tmp_path_factory.mktemp("ready") / "data"
    with Server(shell(folder), unused_port()) as server:
        server.wait_for_greeting().process.terminate()
        assert server.finish() == (0, "")
    shutil.rmtree(folder / "backups", ignore_errors=True)
    return folder


@pytest.fixture
def database(ready_folder, data):
    shutil.copytree(ready_folder, data)
    return data / "wyrdledger.sqlite3"


def make_admin(server):
    visitor, link = Visitor(server.url), re.search(r"/accounts/first-admin/\S+", server.greeting)[0]
    form = visitor.ask(link).hidden | {"username": "Greta", "password": "warpstone token"}
    assert "Run the site" in visitor.ask(link, form).text
    return visitor


def names_in_a_copy(database, tmp_path):
    return query(shutil.copy(database, tmp_path / "alone.sqlite3"), "SELECT username FROM accounts_user")


def dailies(data):
    return list(data.glob("backups/daily-*.wyrd"))


@pytest.mark.parametrize(
    ("send", "stop", "workers"),
    [(os.killpg, signal.SIGINT, "1"), (os.kill, signal.SIGTERM, "3"), (os.killpg, signal.SIGHUP, "2")],
    ids=["ctrl-c", "sigterm", "terminal closed"],
)
def test_a_clean_stop_leaves_the_database_in_its_one_file(database, environment, tmp_path, send, stop, workers):
    with Server(environment, unused_port(), "--workers", workers) as server:
        make_admin(server.wait_for_greeting())
        send(server.process.pid, stop)
        assert server.finish() == (0, "")
    assert list(database.parent.glob("wyrdledger.sqlite3*")) == [database]
    assert names_in_a_copy(database, tmp_path) == [("Greta",)]


def test_any_command_gathers_up_what_a_killed_server_left(database, environment, wyrdledger, tmp_path):
    with Server(environment, unused_port()) as server:
        make_admin(server.wait_for_greeting())
        server.kill()
    assert names_in_a_copy(database, tmp_path) == []
    assert wyrdledger("verify", "no-such-campaign").returncode == 1
    assert names_in_a_copy(database, tmp_path) == [("Greta",)]


def test_a_command_that_is_told_to_stop_leaves_one_file_though_another_program_has_it_open(
    database, environment, tmp_path
):
    work = "from campaign.accounts.models import User; User.objects.create(username='Greta'); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        closing(sqlite3.connect(database)) as viewer,
        subprocess.Popen([*COMMAND, "shell", "--no-imports", "-c", work], env=environment, **pipes) as command,
    ):
        viewer.execute("SELECT * FROM accounts_user").fetchall()
        command.stdout.readline()
        command.terminate()
        assert command.wait(60) == 128 + signal.SIGTERM
        assert names_in_a_copy(database, tmp_path) == [("Greta",)]


def test_two_servers_make_one_backup_soon_after_they_start(database, own_database, environment, data):
    with Server(environment, unused_port(), "--workers", "2") as first, Server(environment, unused_port()) as second:
        first.wait_for_greeting(), second.wait_for_greeting()
        eventually((data / "backups.json").exists)
        if sys.platform == "linux":
            # Each has a main process, its workers and Python's resource tracker. The backup's has ended.
            eventually(lambda: (len([*first.processes()]), len([*second.processes()])) == (4, 3))
        for server in (first, second):
            server.process.terminate()
            assert server.finish() == (0, "")
    [backup] = (data / "backups").iterdir()
    assert dailies(data) == [backup] and Unpacked(backup.read_bytes()).tables["packs.packversion"]


@linux_only
def test_a_failed_backup_is_named_and_the_next_start_makes_it(database, environment, data):
    with Server(environment, unused_port()) as server:
        server.wait_for_greeting()
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, SMALL_FILES)  # its workers have started already
        eventually((data / "backup-failure.txt").exists)
        admin = make_admin(server)
        assert re.search(r"daily backup failed.*File too large", admin.ask("/site/backup/").text, re.DOTALL)
        assert list((data / "backups").iterdir()) == []
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, resource.getrlimit(resource.RLIMIT_FSIZE))
        server.process.terminate()
        status, errors = server.finish()
    assert status == 0 and "will be tried again. Cannot write" in errors and "Traceback" not in errors

    with Server(environment, server.port) as server:
        server.wait_for_greeting()
        eventually(lambda: not (data / "backup-failure.txt").exists())
        page = admin.ask("/site/backup/")
        form = page.hidden | {"current_password": "warpstone token"}
        with admin.opener.open(f"{server.url}/site/backup/", urlencode(form).encode()) as sent:
            assert "failed" not in page.text and sent.read() == dailies(data)[0].read_bytes()
        server.process.terminate()
        assert server.finish() == (0, "")


@pytest.mark.parametrize(("send", "stop"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_the_site_plays_on_during_a_backup_and_a_stop_leaves_no_half_file(
    database, environment, data, tmp_path, send, stop
):
    with closing(sqlite3.connect(database)) as opened:  # a table with no end, so the backup is always under way
        opened.executescript(
            "DROP TABLE auth_group; CREATE VIEW auth_group AS "
            "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id, '' AS name FROM n"
        )
    with Server(environment, unused_port()) as server:
        server.wait_for_greeting()
        eventually(lambda: list(data.glob("backups/.daily-*.part")))
        make_admin(server)
        send(server.process.pid, stop)
        assert server.finish() == (0, "")
    assert list((data / "backups").iterdir()) == [] and not (data / "backup-failure.txt").exists()
    assert names_in_a_copy(database, tmp_path) == [("Greta",)]
