"""A whole club plays its post-battles at once, on wifi that repeats requests and reorders them."""

from collections import Counter
from contextlib import ExitStack
from functools import partial

import pytest
from django.db import connection

from tests.support.servers import Server, unused_port
from tests.system.faults.league import League
from tests.system.faults.players import at_once

PLAYERS = 40


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("servers", [1, 2] if connection.vendor == "postgresql" else [1])
def test_nothing_is_lost_or_applied_twice(data, servers):
    league = League(data, PLAYERS, unruly=True)
    with ExitStack() as stack:
        running = [stack.enter_context(Server(league.environment, unused_port())) for _ in range(servers)]
        league.wifi.switch(*(server.wait_for_greeting().port for server in running))
        at_once(*(partial(league.fight, seat) for seat in league.seats))
        league.settle_captives()
        assert [server.kill() for server in running] == [""] * servers
    answers = league.audit(league.seats)
    mischief = sum((seat.player.mischief for seat in league.seats), Counter())
    print(f"{answers} answers, with {dict(mischief)}")
    assert answers >= 3 * PLAYERS
    assert min(mischief[kind] for kind in ("doubled", "raced", "overtaken", "replayed")) >= 3
