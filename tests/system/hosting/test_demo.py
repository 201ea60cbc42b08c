"""The demo keeps out of the real site. `--lan` meets a stand-in for the server, so nothing listens on the network."""

import sqlite3
from contextlib import closing

import pytest

from campaign.hosting import demo_site
from campaign.hosting.environment import CannotStart
from tests.factories import AdminFactory
from tests.support.lan import printed_by
from tests.support.servers import Server, Visitor


@pytest.fixture
def home(environment, tmp_path):
    """A user who has set no data folder."""
    del environment["WYRDLEDGER_DATA"]
    environment.update(HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path))
    return tmp_path


def test_the_demo_has_a_folder_and_a_database_of_its_own(home, environment, wyrdledger, free_port):
    environment.update(DATABASE_URL=f"sqlite:///{home}/real.sqlite3", WYRDLEDGER_URL="https://league.example.org")
    assert "There is no demo in" in wyrdledger("serve", "--demo", "--port", str(free_port)).stderr
    made = wyrdledger("demo", "--password", "demo", "--packs", "map-campaign")
    assert made.returncode == 0 and "./run --demo" in made.stdout, made.stderr
    assert "has a demo already" in wyrdledger("demo").stderr
    with Server(environment, free_port, "--demo") as server:
        assert "This is the demo" in server.wait_for_greeting().greeting
        visitor = Visitor(server.url)
        form = visitor.ask("/accounts/login/").hidden | {"username": "admin", "password": "demo"}
        assert "Run the site" in visitor.ask("/accounts/login/", form).text
    assert [each.name for each in home.iterdir()] == ["wyrdledger-demo"]


def test_the_real_folder_is_refused_under_any_name(home, wyrdledger):
    (home / "link").symlink_to(home / "wyrdledger")
    for name in ("wyrdledger", "link"):
        assert "is the real site's data folder" in wyrdledger("demo", WYRDLEDGER_DATA=str(home / name)).stderr
    assert not (home / "wyrdledger").exists()


def test_a_site_that_awaits_its_first_admin_is_refused_and_not_even_upgraded(wyrdledger, data, tmp_path):
    with closing(sqlite3.connect(tmp_path / "real.sqlite3")) as real:
        real.executescript("CREATE TABLE accounts_firstadminlink (id); INSERT INTO accounts_firstadminlink VALUES (1)")
        refused = wyrdledger("demo", DATABASE_URL=f"sqlite:///{tmp_path}/real.sqlite3")
        assert refused.returncode == 1 and "in use already" in refused.stderr
        assert real.execute("SELECT name FROM sqlite_master").fetchall() == [("accounts_firstadminlink",)]
    assert not demo_site.is_in(data)


@pytest.fixture
def demo_admin(granian, interfaces, settings, tmp_path):
    settings.DATA = tmp_path
    interfaces(wlan0="192.168.1.20")
    return AdminFactory(username="admin", password="demo")


@pytest.mark.parametrize(
    ("url", "options"),
    [("", ["--lan"]), ("http://league.example.org", ["--listen", "0.0.0.0"]), ("https://league.example.org", [])],
)
def test_a_real_site_with_the_demos_admin_is_offered_to_no_other_device(demo_admin, granian, settings, url, options):
    settings.PUBLIC_URL = url
    with pytest.raises(CannotStart, match="changepassword admin"):
        printed_by(*options)
    assert not granian.called
    demo_admin.set_password("warpstone token")
    demo_admin.save()
    assert "is running" in printed_by(*options)


def test_it_is_still_served_to_its_own_computer_and_a_demo_to_the_wifi(demo_admin, tmp_path):
    assert "Only this computer" in printed_by()
    demo_site.mark(tmp_path)
    assert "Phones on the same wifi" in printed_by("--lan", "--demo")
