"""One real server meets a full disk, a lost database and a busy one, and is never restarted."""

import re
import resource
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from select import select
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import psycopg
import pytest
from django.db import connection
from django.urls import reverse

from campaign.hosting.environment import THREADS
from tests.project.servers import Relay, Server, Visitor, empty_database, shell, unused_port

ON_POSTGRESQL = connection.vendor == "postgresql"
ON_LINUX = sys.platform == "linux"
NO_ROOM = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON ledger_entry EXECUTE FUNCTION no_room()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("outages")
    site = SimpleNamespace(file=data / "wyrdledger.sqlite3")
    with ExitStack() as stack:
        site.database = stack.enter_context(empty_database())
        url = f"sqlite:///{site.file}?timeout=1"
        if ON_POSTGRESQL:
            site.relay = stack.enter_context(closing(Relay(site.database)))
            url = site.relay.url + "?connect_timeout=3&sslmode=disable&options=-c%20lock_timeout%3D1s"
        site.server = stack.enter_context(Server(shell(data) | {"DATABASE_URL": url}, unused_port()))
        link = re.search(r"/accounts/first-admin/\S+", site.server.wait_for_greeting().greeting)[0]
        site.visitor = Visitor(site.server.url)
        site.ask = site.visitor.ask
        site.ask(link, site.ask(link).hidden | {"username": "Greta", "password": "warpstone token"})
        yield site


@contextmanager
def full_disk(site):
    if ON_POSTGRESQL:
        with psycopg.connect(site.database, autocommit=True) as database:
            database.execute(NO_ROOM)
            yield
            database.execute("DROP FUNCTION no_room CASCADE")
        return
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the size of another process's files.")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for id in site.server.processes():
        resource.prlimit(id, resource.RLIMIT_FSIZE, (1, usual[1]))
    yield
    for id in site.server.processes():
        resource.prlimit(id, resource.RLIMIT_FSIZE, usual)


@contextmanager
def lost_database(site):
    if ON_POSTGRESQL:
        site.relay.cut()
        yield
        site.relay.mend()
        return
    away = site.file.rename(site.file.with_name("away"))
    yield
    assert not site.file.exists()
    away.rename(site.file)


@contextmanager
def busy_database(site):
    if ON_POSTGRESQL:
        with psycopg.connect(site.database) as database:
            database.execute("LOCK ledger_entry IN EXCLUSIVE MODE")
            yield
        return
    with closing(sqlite3.connect(site.file)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


def new_campaign(site, name):
    path = reverse("new-campaign")
    return path, site.ask(path).hidden | {"name": name, "setting": "mordheim", "dice": "app", "time_zone": "UTC"}


def campaigns_called(site, name):
    with closing(psycopg.connect(site.database) if ON_POSTGRESQL else sqlite3.connect(site.file)) as database:
        return [row[0] for row in database.execute("SELECT name FROM leagues_campaign")].count(name)


@pytest.mark.parametrize(
    ("fault", "cause", "readable"),
    [(full_disk, "disk is full", True), (lost_database, "cannot reach", False), (busy_database, "is busy", True)],
)
def test_a_form_is_kept_through_a_fault_and_then_counts_once(site, fault, cause, readable):
    name = f'"<{fault.__name__}>" & Sons'
    path, form = new_campaign(site, name)
    with fault(site):
        refused, in_background = site.ask(path, form), site.ask(path, form, **{"HX-Request": "true"})
        home, health = site.ask("/"), site.ask("/health/")
    assert (refused.status, in_background.status) == (503, 503)
    assert cause in refused.text and cause in in_background.headers["Wyrdledger-Cause"]
    assert refused.hidden == form
    assert home.status == (200 if readable else 503)
    assert (health.status, health.text) == ((200, "ok\n") if readable else (503, "unavailable\n"))
    assert campaigns_called(site, name) == 0

    assert [site.ask(path, refused.hidden).status for _ in range(2)] == [200, 200]
    assert campaigns_called(site, name) == 1
    assert site.ask("/health/").text == "ok\n"


@pytest.mark.skipif(not ON_POSTGRESQL, reason="SQLite has no connection to lose.")
def test_a_commit_whose_answer_was_lost_is_not_applied_again(site):
    path, form = new_campaign(site, "In doubt")
    site.relay.cut_after = b"COMMIT"
    refused = site.ask(path, form)
    site.relay.mend()
    assert (refused.status, campaigns_called(site, "In doubt")) == (503, 1)
    assert site.ask(path, refused.hidden).status == 200
    assert campaigns_called(site, "In doubt") == 1


def test_a_huge_request_is_refused_before_its_body_is_sent(site):
    with closing(HTTPConnection(urlsplit(site.server.url).netloc, timeout=60)) as browser:
        browser.request("POST", reverse("login"), headers={"Content-Length": "10000001"})
        response = browser.getresponse()
        assert (response.status, "over 10 MB" in response.read().decode()) == (413, True)


def all_but_the_end(site, name):
    """A connection that has sent a new campaign's form, less the last three letters of its name."""
    path, form = new_campaign(site, name)
    body = urlencode({field: value for field, value in form.items() if field != "name"} | {"name": name}).encode()
    phone = HTTPConnection(urlsplit(site.server.url).netloc, timeout=120)
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": str(len(body))}
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in site.visitor.cookies)
    return phone, lambda: phone.request("POST", path, body[:-3], headers | {"Cookie": cookies})


def assert_served(phone):
    phone.request("GET", "/health/")
    assert phone.getresponse().read() == b"ok\n"


def test_forms_that_stall_or_break_halfway_change_nothing_and_cost_nobody_else_a_thread_or_a_connection(site):
    (broken, send), *stalled = [all_but_the_end(site, "Halfway") for _ in range(THREADS)]
    neighbour = HTTPConnection(urlsplit(site.server.url).netloc, timeout=120)  # at the same address
    send()
    assert_served(neighbour)
    neighbour.auto_open = False
    broken.sock.shutdown(socket.SHUT_WR)
    for _, send in stalled:
        send()
    for phone, _ in stalled:
        while ON_LINUX and not select([phone.sock], [], [], 1)[0]:  # the server hangs up on one that falls idle
            assert_served(neighbour)
        with closing(phone):
            response = phone.getresponse()
            assert (response.status, "did not all arrive" in response.read().decode()) == (408, True)
    broken.close()
    with closing(neighbour):
        if ON_LINUX:  # elsewhere it is dropped too
            assert_served(neighbour)
    assert site.ask("/health/").text == "ok\n"
    assert campaigns_called(site, "Half") == campaigns_called(site, "Halfway") == 0
