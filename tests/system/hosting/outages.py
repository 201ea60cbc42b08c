"""Taking the disk or the database away from a running server."""

import re
import resource
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import psycopg
import pytest
from django.db import connection

from tests.support.servers import Relay, Server, Visitor, empty_database, shell, unused_port

ON_POSTGRESQL = connection.vendor == "postgresql"
NO_ROOM = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON ledger_entry EXECUTE FUNCTION no_room()
"""


def served_site(tmp_path_factory):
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
