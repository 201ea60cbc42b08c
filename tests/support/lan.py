"""`serve` with no real server and no real network."""

from io import StringIO
from unittest.mock import Mock

import ifaddr
import pytest
from django.core.management import call_command

from campaign.hosting import network, server, startup
from campaign.management.commands import serve


@pytest.fixture
def interfaces(monkeypatch):
    def connect(**addresses):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return connect


@pytest.fixture
def granian(monkeypatch, db):
    stand_in = Mock(side_effect=lambda *_, when_ready, reload: when_ready())
    monkeypatch.setattr(server, "serve", stand_in)
    monkeypatch.setattr(network, "require_free_port", Mock())
    monkeypatch.setattr(startup, "prepare_database", Mock())
    monkeypatch.setattr(startup, "collect_static_files", Mock())
    monkeypatch.setattr(serve, "connection", Mock())
    monkeypatch.setattr(serve, "Schedule", Mock())
    monkeypatch.setenv("WYRDLEDGER_LAN_URLS", "")
    monkeypatch.setenv("WYRDLEDGER_DEV", "")
    return stand_in


def printed_by(*arguments):
    output = StringIO()
    call_command("serve", *arguments, stdout=output)
    return output.getvalue()
