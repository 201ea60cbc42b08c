"""The server is killed again and again in the middle of writes, while players go on with their post-battles."""

import signal
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from random import Random
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test import RequestFactory

from campaign.leagues.access import form_key
from campaign.ledger.models import Receipt
from tests.support.servers import unused_port
from tests.system.faults.launcher import Launcher
from tests.system.faults.league import League
from tests.system.faults.players import at_once

KILLS = 50
TABLES_AT_ONCE = 2
TABLES_WAITING = 5  # so that play never runs out before a kill
UNCOMMITTED_ENTRY = """
    SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid
    WHERE datname = current_database() AND relation = 'ledger_entry'::regclass AND mode = 'RowExclusiveLock'
"""


def forms_applied():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT COUNT(*) FROM ledger_receipt").fetchone()[0]


def is_writing():
    """Whether a transaction is open: on PostgreSQL one that has written an entry, on SQLite one with the lock."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            return bool(cursor.execute(UNCOMMITTED_ENTRY).fetchone())
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as database:
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return True
    return False


class Killer:
    """Aims in turn at an open transaction, and at one that has just committed. A kill counts if it hits."""

    def __init__(self, league, tables):
        self.league, self.tables, self.chance = league, tables, Random(1)
        self.hits, self.cut_off, self.kills = Counter(before=0, after=0), Counter(), 0

    def next_aim(self):
        aim = min(self.hits, key=self.hits.get)
        return aim if self.hits[aim] < KILLS / 2 else None

    def strike(self, server, aim):
        wifi, goal = self.league.wifi, forms_applied() + self.chance.randint(1, 3)
        wifi.switch(server.port)
        self._wait_until(lambda: forms_applied() >= goal)
        if aim == "before":
            self._wait_until(lambda: is_writing() and self._freeze_in_transaction(server))
        else:
            server.signal(signal.SIGSTOP)
        wifi.switch()
        connection.close()  # so that it falls to the next server to recover SQLite's log
        server.kill()
        wifi.wait_for_silence()
        self.kills += 1

    def _wait_until(self, ready):
        while not ready():
            done = [table.result() for table in self.tables if table.done()]  # raises what a player met
            assert len(done) < len(self.tables), f"The players finished first, after {self.hits}."
            time.sleep(self.chance.uniform(0.001, 0.006))

    def _freeze_in_transaction(self, server):
        server.signal(signal.SIGSTOP)
        if not (caught := is_writing()):
            server.signal(signal.SIGCONT)
        return caught

    def score(self, aim):
        """Once a new server is up, and before any phone tries again: which forms were cut off, and when."""
        users = {seat.player.phone: seat.member.user for seat in self.league.seats}
        cut_off = Counter()
        while self.league.wifi.cut_off:
            phone, tap = self.league.wifi.cut_off.pop()
            request = RequestFactory().post(tap.path, urlencode(tap.fields), "application/x-www-form-urlencoded")
            request.user = users[phone]
            cut_off["after" if Receipt.objects.filter(key=form_key(request)).exists() else "before"] += 1
        self.cut_off += cut_off
        self.hits[aim] += bool(cut_off[aim])


@pytest.mark.django_db(transaction=True)
def test_every_acknowledged_answer_survives_and_every_sequence_resumes(data):
    league, tables, pool = League(data, 0, unruly=False), {}, ThreadPoolExecutor(TABLES_AT_ONCE)
    killer = Killer(league, tables)
    with ExitStack() as stack:
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(league.wifi.close)
        server = stack.enter_context(closing(Launcher(league.environment)))
        server.start(unused_port())
        while aim := killer.next_aim():
            while sum(not table.done() for table in tables) < TABLES_AT_ONCE + TABLES_WAITING:
                pair = league.add_table()
                tables[pool.submit(at_once, *(partial(league.fight, seat) for seat in pair))] = pair
            killer.strike(server, aim)
            server.start(unused_port())
            killer.score(aim)
        begun = {table: pair for table, pair in tables.items() if not table.cancel()}
        league.wifi.switch(server.port)
        for table in begun:
            table.result()
        league.settle_captives()
        server.kill()
        assert server.errors() == ""
    answers = league.audit([seat for pair in begun.values() for seat in pair])
    print(f"{killer.kills} kills, {dict(killer.hits)} the commit; cut off {dict(killer.cut_off)}; {answers} answers")
    assert answers >= KILLS / 2
