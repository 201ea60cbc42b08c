"""Taking in a request's body on the event loop, where a phone that stalls halfway holds up nobody."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

PIECE, SECONDS_FOR_A_PIECE = 32_768, 20
IN_MEMORY = 262_144
MOST_ON_DISK = 8  # so that strangers cannot fill it. More wait their turn.


def largest_body(path: str) -> int:
    limits = (largest for ending, largest in settings.LARGEST_REQUESTS.items() if path.endswith(ending))
    return next(limits, settings.LARGEST_REQUEST)


class WholeRequests:
    """A body that is late, cut short or too large is one that Django cannot read, and it answers accordingly."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self.room_on_disk = asyncio.Semaphore(MOST_ON_DISK)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # WSGI spells X_Forwarded_For as it does X-Forwarded-For, which would let a visitor speak for the proxy.
        scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        length = int(dict(scope["headers"]).get(b"content-length", 0))
        wanted = length if length and length <= largest_body(scope["path"]) else 0
        async with self.room_on_disk if wanted > IN_MEMORY else nullcontext():
            with SpooledTemporaryFile(IN_MEMORY) as body:
                with suppress(OSError):  # it timed out, or the disk is full
                    await _take_in(receive, body, wanted)
                whole = body.tell() == length
                body.seek(0)

                async def replay() -> Message:
                    if not whole:
                        raise ConnectionError("The request's body did not all arrive.")
                    return {"type": "http.request", "body": body.read(IN_MEMORY), "more_body": body.tell() < length}

                await self.application(scope, replay, send)


async def _take_in(receive: Receive, body: IO[bytes], length: int) -> None:
    while body.tell() < length:
        goal = min(body.tell() + PIECE, length)
        async with asyncio.timeout(SECONDS_FOR_A_PIECE):
            while body.tell() < goal:
                message = await receive()
                body.write(message.get("body", b""))
                if not message.get("more_body"):
                    return
