"""The real server, in a process of its own on loopback, as a newcomer meets it."""

import gzip
import os
import re
import signal
import sqlite3
from contextlib import ExitStack, closing
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from campaign.hosting import network
from tests.support.servers import Server


@pytest.fixture
def start(environment, free_port):
    with ExitStack() as servers:
        yield lambda *options: servers.enter_context(Server(environment, free_port, *options)).wait_for_greeting()


@pytest.fixture
def visitor():
    return build_opener(ProxyHandler({}), HTTPCookieProcessor())


def test_from_an_empty_folder_to_an_admin_who_stays_signed_in_over_a_restart(own_database, start, visitor):
    server = start("--workers", "2")
    assert f"running at {server.url}/" in server.greeting
    link = re.search(r"http\S+/first-admin/\S+", server.greeting)[0]

    response = visitor.open(Request(link, headers={"Accept-Encoding": "gzip"}))
    page = gzip.decompress(response.read()).decode()
    style = re.search(r"/static/css/site\.[0-9a-f]{12}\.css", page)[0]
    headers = visitor.open(Request(server.url + style, headers={"Accept-Encoding": "br"})).headers
    assert headers["Content-Encoding"] == "br"
    assert "immutable" in headers["Cache-Control"]

    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    form = {"csrfmiddlewaretoken": token, "username": "Greta", "password": "warpstone token"}
    assert visitor.open(link, urlencode(form).encode()).url == f"{server.url}/"
    os.killpg(server.process.pid, signal.SIGINT)  # as Ctrl+C does
    assert server.finish() == (0, "")

    server = start()
    assert "first-admin" not in server.greeting
    assert "site admin" in visitor.open(f"{server.url}/accounts/").read().decode()
    server.process.terminate()
    assert server.finish() == (0, "")


def test_a_fault_is_logged_but_not_shown_and_a_killed_server_frees_its_port(start, visitor, data, free_port):
    server = start()
    with closing(sqlite3.connect(data / "wyrdledger.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        database.execute("DROP TABLE accounts_firstadminlink")
    with pytest.raises(HTTPError, match="500") as fault:
        visitor.open(f"{server.url}/accounts/first-admin/any/")
    page = fault.value.read().decode()
    assert "Something went wrong" in page
    assert "no such table" not in page

    server.process.kill()
    assert "no such table" in server.finish()[1]
    network.require_free_port(network.LOOPBACK, free_port)


@pytest.mark.parametrize(("options", "debugs"), [(["--dev"], True), ([], False)])
def test_only_dev_turns_debug_on(own_database, environment, start, visitor, options, debugs):
    environment["WYRDLEDGER_DEV"] = "on"  # which is ours to set, and no user's
    server = start(*options)
    page = visitor.open(f"{server.url}/accounts/login/").read().decode()
    style = re.search(r"/static/css/site\.[0-9a-f.]*css", page)[0]
    assert visitor.open(server.url + style).read()
    with pytest.raises(HTTPError) as missing:
        visitor.open(f"{server.url}/nowhere/")
    assert ("DEBUG = True" in missing.value.read().decode()) == debugs
