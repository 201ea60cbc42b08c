"""Which of an address's connections are taken for the stalled one. test_outages.py has the real server."""

import socket
import sys
from contextlib import ExitStack
from select import select
from types import SimpleNamespace

import pytest

from campaign.faults import stalls
from campaign.faults.stalls import PIECE, Traffic

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells a connection's traffic.")


@pytest.fixture
def club():
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))

        def connect():
            phone = stack.enter_context(socket.create_connection(listener.getsockname()))
            line = SimpleNamespace(phone=phone, server=stack.enter_context(listener.accept()[0]))
            carry(line.phone, line.server)
            return line

        yield SimpleNamespace(connect=connect, port=listener.getsockname()[1])


def carry(sender, receiver, size=100):
    for _ in range(size // 100):
        sender.sendall(bytes(100))
        receiver.recv(100, socket.MSG_WAITALL)


def watch(club, *waits):
    """Each of `waits` stands for a stretch of time, and says whether the piece arrived in it."""
    waits = iter(waits)
    stalls.watch("127.0.0.1", club.port, SimpleNamespace(wait=lambda _: next(waits)()))


def dropped(line):
    return bool(select([line.server], [], [], 0)[0])


def test_only_the_stalled_connection_is_dropped(club):
    stalled, trickling, served, uploading = lines = [club.connect() for _ in range(4)]

    def meanwhile():
        carry(trickling.phone, trickling.server)
        carry(served.server, served.phone)
        carry(served.phone, served.server)
        carry(uploading.phone, uploading.server, 2 * PIECE)
        lines.append(club.connect())

    watch(club, lambda: False, meanwhile, lambda: dropped(stalled))
    assert [dropped(line) for line in lines] == [True, True, False, False, False]


def test_one_that_was_idle_or_downloading_is_not_taken_for_it():
    answered = Traffic(since_sent=3000, since_received=3020, sent=4000, received=500)
    asking = Traffic(since_sent=3000, since_received=1000, sent=4000, received=900)
    later = Traffic(since_sent=22_000, since_received=20_000, sent=4000, received=900)
    assert (later.stalled_since(answered), later.stalled_since(asking)) == (False, True)


def test_nobody_is_dropped_if_the_piece_comes_in_time(club):
    slow = club.connect()
    watch(club, lambda: False, lambda: True)
    assert not dropped(slow)


def test_the_thread_is_freed_even_if_its_connection_cannot_be_told_apart(club, monkeypatch):
    monkeypatch.setattr(stalls, "traffic_from", lambda *_: {})
    stalled = club.connect()
    watch(club, lambda: False, lambda: False)
    assert dropped(stalled)
