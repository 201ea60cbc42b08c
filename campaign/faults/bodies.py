"""Reading a request's body from a phone that may walk out of range halfway."""

import io
import threading
from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings

from campaign.faults.stalls import PIECE, watch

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
        arrived = threading.Event()
        threading.Thread(target=watch, args=[self.address, int(self.port), arrived], daemon=True).start()
        try:
            return bytes(self.stream.read(size))
        finally:
            arrived.set()


def with_whole_bodies(application: Application) -> Application:
    def guarded(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        environ["wsgi.input"] = WholeBody(environ)
        return application(environ, start_response)

    return guarded
