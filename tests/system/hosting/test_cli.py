import json
import socket

import pytest


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_help_is_short_and_creates_nothing(wyrdledger, data, arguments):
    result = wyrdledger(*arguments)
    assert result.returncode == 0
    assert all(word in result.stdout for word in ("serve", "demo", "verify", "WYRDLEDGER_DATA"))
    assert len(result.stdout.splitlines()) < 24
    assert not data.exists()


def test_rehearse_leaves_the_users_data_and_database_alone(wyrdledger, data):
    result = wyrdledger("rehearse", DATABASE_URL="not even a URL")
    assert (result.returncode, result.stderr) == (0, "")
    assert not data.exists()


def refusal(result):
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


def test_an_unusable_data_folder_is_named(wyrdledger, data):
    data.touch()
    assert f"Cannot write to the data folder {data}: it is a file" in refusal(wyrdledger("serve"))


def test_a_damaged_database_is_named(wyrdledger, data, free_port):
    data.mkdir()
    (data / "wyrdledger.sqlite3").write_text("This is no database. " * 50)
    assert "file is not a database" in refusal(wyrdledger("serve", "--port", str(free_port)))


def test_a_postgresql_that_is_not_running_is_named(wyrdledger, free_port):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgres://greta@127.0.0.1:{silent.getsockname()[1]}/league"
        result = wyrdledger("serve", "--port", str(free_port), DATABASE_URL=url)
    assert "Cannot use the PostgreSQL database in DATABASE_URL" in refusal(result)


def test_a_port_in_use_is_named_even_if_its_holder_would_share_it(wyrdledger):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as holder:
        port = holder.getsockname()[1]
        assert f"Port {port} is in use" in refusal(wyrdledger("serve", "--port", str(port)))


def settings_under(wyrdledger, names, **variables):
    code = f"import json; from django.conf import settings as s; print(json.dumps([getattr(s, n) for n in {names}]))"
    return json.loads(wyrdledger("shell", "--no-imports", "-c", code, **variables).stdout)


def test_by_default_only_loopback_names_are_served(wyrdledger):
    found = settings_under(wyrdledger, ["DEBUG", "ALLOWED_HOSTS", "LAN_URL", "SECURE_PROXY_SSL_HEADER"])
    assert found == [False, ["localhost", "127.0.0.1", "[::1]"], "", None]


def test_lan_addresses_reach_the_workers_settings(wyrdledger):
    urls = "http://192.168.1.20:8000 http://10.0.0.5:8000"
    hosts, url = settings_under(wyrdledger, ["ALLOWED_HOSTS", "LAN_URL"], WYRDLEDGER_LAN_URLS=urls)
    assert {"192.168.1.20", "10.0.0.5"} < set(hosts)
    assert url == "http://192.168.1.20:8000"


def test_an_https_address_passes_djangos_deployment_checks(wyrdledger):
    public = {"WYRDLEDGER_URL": "https://League.example.org/"}
    result = wyrdledger("check", "--deploy", "--fail-level", "WARNING", **public)
    assert result.returncode == 0, result.stderr
    assert "league.example.org" in settings_under(wyrdledger, ["ALLOWED_HOSTS"], **public)[0]
