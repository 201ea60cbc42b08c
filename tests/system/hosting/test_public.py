"""The site as it is set up behind a proxy that speaks HTTPS."""

import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from tests.support.servers import HiddenFields, Server, Visitor, empty_database, unused_port

PUBLIC = "https://league.example.org"
PROXIED = {"Host": "league.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}


@pytest.fixture
def database_url():
    with empty_database() as url:
        yield url


def ask(server, path, form=None, **headers):
    """Follows no redirect, as those lead to the public name."""
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as proxy:
        headers |= {"Content-Type": "application/x-www-form-urlencoded"}
        proxy.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = proxy.getresponse()
        response.text = response.read().decode()
        return response


def test_two_servers_start_at_once_on_an_empty_database_and_act_as_one(database_url, environment, tmp_path):
    environment.update(WYRDLEDGER_URL=PUBLIC, DATABASE_URL=database_url)
    other = environment
    if database_url:  # as on two machines, where only the database can make them take turns
        environment["WYRDLEDGER_SECRET_KEY"] = "shared"
        other = environment | {"WYRDLEDGER_DATA": str(tmp_path / "other")}
    with Server(environment, unused_port()) as first, Server(other, unused_port()) as second:
        greetings = first.wait_for_greeting().greeting + second.wait_for_greeting().greeting
        assert Visitor(first.url).ask("/health/").text == Visitor(second.url).ask("/health/").text == "ok\n"
        assert ask(first, "/accounts/login/").headers["Location"] == f"{PUBLIC}/accounts/login/"

        links = re.findall(r"/accounts/first-admin/\S+", greetings)
        (link,) = [link for link in links if ask(first, link, **PROXIED).status == 200]
        page = ask(first, link, **PROXIED)
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        form = HiddenFields(page.text).found | {"username": "Greta", "password": "warpstone token"}
        made = ask(second, link, form, Origin=PUBLIC, Cookie=page.headers["Set-Cookie"].split(";")[0], **PROXIED)
        cookies = made.headers.get_all("Set-Cookie")
        assert all(re.fullmatch("__Host-.*HttpOnly.*Secure", cookie) for cookie in cookies) and len(cookies) == 2
        signed_in = "; ".join(cookie.split(";")[0] for cookie in cookies)
        assert "site admin" in ask(first, "/accounts/", Cookie=signed_in, **PROXIED).text

        headers = PROXIED | {"Cookie": signed_in, "Origin": PUBLIC}
        form = HiddenFields(ask(first, "/import-campaign/", **headers).text).found
        tries = [ask(server, "/import-campaign/", form, **headers).status for server in [first, second] * 11]
        assert tries == [200] * 20 + [429] * 2

        for server in (first, second):
            server.process.terminate()
            assert server.finish() == (0, "")


def test_behind_a_tunnel_that_adds_to_the_visitors_own_headers(environment):
    """Cloudflare's passes on whatever X-Forwarded-For the visitor sent, and ends it with the true address."""
    environment.update(WYRDLEDGER_URL=PUBLIC)
    with Server(environment, unused_port()) as server:
        server.wait_for_greeting()
        page = ask(server, "/accounts/login/", **PROXIED)
        form = HiddenFields(page.text).found | {"username": "Greta", "password": "a guess"}

        def guess(forwarded):
            headers = PROXIED | {"X-Forwarded-For": forwarded, "Cf-Visitor": '{"scheme":"https"}', "Origin": PUBLIC}
            return ask(server, "/accounts/login/", form, Cookie=page.headers["Set-Cookie"].split(";")[0], **headers)

        assert [guess(f"198.51.100.{made_up},192.0.2.1").status for made_up in range(8)] == [200] * 7 + [429]
        assert guess("2001:db8::7").status == 200
