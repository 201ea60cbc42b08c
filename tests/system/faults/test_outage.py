"""The disk fills, and the database goes, at the moment when a player answers."""

from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection

from tests.support.servers import Relay, Server, unused_port
from tests.system.faults.league import League
from tests.system.hosting.outages import full_disk, lost_database


@pytest.mark.django_db(transaction=True)
def test_an_answer_is_kept_on_the_page_and_counts_once_afterwards(data, monkeypatch):
    league = League(data, 2, unruly=False)
    site = SimpleNamespace(file=Path(connection.settings_dict["NAME"]), database=league.environment["DATABASE_URL"])
    faults, met = cycle([(full_disk, "disk is full"), (lost_database, "cannot reach its database")]), []

    def through_a_fault(phone):
        def send(tap, *server):
            if tap["position"] and len(met) < 4:
                (fault, cause), entries = next(faults), league.campaign.chain.entries.count()
                with fault(site):
                    page = phone.turned_away(tap)
                assert cause in page.alerts[0] and league.campaign.chain.entries.count() == entries
                assert sorted(page.forms["again"].tap().fields) == sorted(tap.fields)
                met.append(cause)
            return type(phone).send(phone, tap, *server)

        return send

    with ExitStack() as stack:
        environment = league.environment
        if connection.vendor == "postgresql":
            site.relay = stack.enter_context(closing(Relay(site.database)))
            environment = environment | {"DATABASE_URL": site.relay.url + "?connect_timeout=5"}
        site.server = stack.enter_context(Server(environment, unused_port())).wait_for_greeting()
        league.wifi.switch(site.server.port)
        for seat in league.seats:
            monkeypatch.setattr(seat.player.phone, "send", through_a_fault(seat.player.phone))
            league.fight(seat)
        league.settle_captives()
        assert "Traceback" not in site.server.kill()
    assert league.audit(league.seats) >= len(met) >= 2
