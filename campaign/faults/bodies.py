"""Reading a request's body from a phone that may walk out of range halfway."""

import io
import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

SECONDS_OF_SILENCE = 20
PIECE = 32_768

Application = Callable[..., Iterable[bytes]]


class WholeBody(io.IOBase):
    """Raises `OSError` if the body stalls or ends early. Django asks for no more than `Content-Length`.

    Granian would wait for ever, which takes one of a worker's few threads, and would hand over half a form as if it
    were whole: `pick=12` as `pick=1`.
    """

    def __init__(self, environ: dict[str, Any]) -> None:
        self.stream = environ["wsgi.input"]
        self.address, self.port = environ.get("REMOTE_ADDR", ""), environ["SERVER_PORT"]

    def read(self, size: int) -> bytes:
        body = bytearray()
        while len(body) < size:
            if not (piece := self._next(min(PIECE, size - len(body)))):
                raise ConnectionError("The request's body ended early.")
            body += piece
        return bytes(body)

    def _next(self, size: int) -> bytes:
        if settings.BEHIND_PROXY:  # everyone then has the proxy's address, and it has time limits of its own
            return bytes(self.stream.read(size))
        watch = threading.Timer(SECONDS_OF_SILENCE, _stop_listening_to, [self.address, int(self.port)])
        watch.daemon = True
        watch.start()
        try:
            return bytes(self.stream.read(size))
        finally:
            watch.cancel()


def _stop_listening_to(address: str, port: int) -> None:
    """Granian does not give us a request's socket, so look among the open files for that phone's connections.

    Others from the same address go too. They get no answer, so their pages offer a retry, which applies once.
    """
    for file in Path("/dev/fd").iterdir():
        with suppress(OSError):
            found = socket.socket(fileno=int(file.name))
            try:
                to_our_port = found.family == socket.AF_INET and found.getsockname()[1] == port
                if to_our_port and found.getpeername()[0] == address:
                    found.shutdown(socket.SHUT_RD)
            finally:
                found.detach()  # it is not ours to close


def with_whole_bodies(application: Application) -> Application:
    def guarded(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        environ["wsgi.input"] = WholeBody(environ)
        return application(environ, start_response)

    return guarded
