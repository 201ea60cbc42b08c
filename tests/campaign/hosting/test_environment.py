import sqlite3
import stat
from contextlib import closing

import pytest

from campaign.hosting import environment
from campaign.hosting.environment import CannotStart


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key
    (file,) = tmp_path.iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.unlink()
    assert environment.secret_key(tmp_path) != key


def test_an_emptied_key_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(CannotStart, match="is empty"):
        environment.secret_key(tmp_path)


def test_a_given_key_is_used_and_not_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("WYRDLEDGER_SECRET_KEY", "given")
    assert environment.secret_key(tmp_path) == "given"
    assert not list(tmp_path.iterdir())


def test_sqlite_is_the_default_and_its_writers_queue(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    database = environment.database(tmp_path)
    assert database["NAME"].parent == tmp_path
    assert database["OPTIONS"]["transaction_mode"] == "IMMEDIATE"
    assert database["OPTIONS"]["timeout"] >= 20


def test_sqlite_flushes_each_commit_to_the_disk(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    database = environment.database(tmp_path)
    with closing(sqlite3.connect(database["NAME"])) as opened:
        opened.executescript(f"PRAGMA synchronous=OFF; {database['OPTIONS']['init_command']}")
        assert opened.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_postgresql_is_pooled_and_keeps_the_options_in_its_url(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://greta@127.0.0.1/league?sslmode=require")
    database = environment.database(tmp_path)
    assert (database["NAME"], database["OPTIONS"]["sslmode"]) == ("league", "require")
    assert database["OPTIONS"]["pool"]["max_size"] >= environment.THREADS
    assert database["OPTIONS"]["options"] == "-c lock_timeout=20s -c jit=off"


@pytest.mark.parametrize("url", ["hunter2", "mysql://greta:hunter2@127.0.0.1/x", "postgres://g:hunter2@127.0.0.1:x/y"])
def test_another_database_url_is_refused_without_showing_its_password(tmp_path, monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(CannotStart, match="should look like postgres://") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://example.org/x", "https://example.org:x"])
def test_a_public_address_must_be_an_origin(monkeypatch, url):
    monkeypatch.setenv("WYRDLEDGER_URL", url)
    with pytest.raises(CannotStart, match="WYRDLEDGER_URL should look like"):
        environment.public_url()
