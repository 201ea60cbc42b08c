"""One real server meets a full disk, a lost database and a busy one, and is never restarted."""

import socket
import sqlite3
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from select import select
from urllib.parse import urlencode, urlsplit

import psycopg
import pytest
from django.urls import reverse

from campaign.hosting.environment import THREADS
from tests.system.hosting.outages import ON_POSTGRESQL, full_disk, lost_database, served_site

site = pytest.fixture(served_site, scope="module", name="site")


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
    (broken, send), *stalled = [all_but_the_end(site, "Halfway") for _ in range(2 * THREADS + 1)]
    neighbour = HTTPConnection(urlsplit(site.server.url).netloc, timeout=120)  # at the same address
    send()
    assert_served(neighbour)
    neighbour.auto_open = False
    broken.sock.shutdown(socket.SHUT_WR)
    for _, send in stalled:
        send()
    assert_served(neighbour)
    assert not select([phone.sock for phone, _ in stalled], [], [], 0)[0], "It was served while they still stall."
    for phone, _ in stalled:
        while not select([phone.sock], [], [], 1)[0]:  # the server hangs up on one that falls idle
            assert_served(neighbour)
        with closing(phone):
            response = phone.getresponse()
            assert (response.status, "did not all arrive" in response.read().decode()) == (408, True)
    broken.close()
    with closing(neighbour):
        assert_served(neighbour)
    assert campaigns_called(site, "Half") == campaigns_called(site, "Halfway") == 0
