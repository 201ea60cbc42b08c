"""Hanging up on a request whose body has stalled, and on nobody else at the same club.

Granian tells us a request's address, but not its socket or port, so the socket is known by its traffic. Leaving the
read to a spare thread is no way out: the whole worker hangs if a request ends while its body is being read.
"""

import socket
import struct
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

SECONDS_OF_SILENCE = 20
SECONDS_TO_SUSPECT = 1
SECONDS_TO_WAKE = 5
PIECE = 32_768
_TCP_INFO = struct.Struct("44x I 4x I 64x Q Q")  # the four fields of `Traffic`, as Linux lays them out


@dataclass(frozen=True)
class Traffic:
    """Of one connection. The times are in milliseconds, and the rest in bytes."""

    since_sent: int
    since_received: int
    sent: int
    received: int

    @property
    def unanswered(self) -> bool:
        return self.sent <= 1 or self.since_received < self.since_sent  # the handshake may count as a byte

    def stalled_since(self, earlier: "Traffic") -> bool:
        return earlier.unanswered and self.sent == earlier.sent and self.received - earlier.received < PIECE


def watch(address: str, port: int, arrived: threading.Event) -> None:
    """Unless the next piece from `address` arrives in time, make the read that waits for it end."""
    if arrived.wait(SECONDS_TO_SUSPECT):
        return
    before = traffic_from(address, port)
    if arrived.wait(SECONDS_OF_SILENCE - SECONDS_TO_SUSPECT):
        return
    now = traffic_from(address, port)
    if stalled := {peer for peer in now.keys() & before.keys() if now[peer].stalled_since(before[peer])}:
        _stop_listening_to(address, port, stalled)
        if arrived.wait(SECONDS_TO_WAKE):
            return
    # It could not be told from the others. Their pages offer a retry, which applies once.
    _stop_listening_to(address, port)


def traffic_from(address: str, port: int) -> dict[int, Traffic]:
    """By the port at the far end. Only Linux says."""
    found = {}
    if sys.platform == "linux":
        for peer, connection in _connections(address, port):
            with suppress(OSError, struct.error):
                told = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
                found[peer] = Traffic(*_TCP_INFO.unpack(told))
    return found


def _stop_listening_to(address: str, port: int, only: set[int] | None = None) -> None:
    for peer, connection in _connections(address, port):
        if only is None or peer in only:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RD)


def _connections(address: str, port: int) -> Iterator[tuple[int, socket.socket]]:
    for file in Path("/dev/fd").iterdir():
        with suppress(OSError):
            found = socket.socket(fileno=int(file.name))
            try:
                to_our_port = found.family == socket.AF_INET and found.getsockname()[1] == port
                if to_our_port and (peer := found.getpeername())[0] == address:
                    yield peer[1], found
            finally:
                found.detach()  # it is not ours to close
