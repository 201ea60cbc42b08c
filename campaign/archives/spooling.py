"""Sending a file while it is still being written."""

import os
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from typing import IO, cast

from django.db import connection

HEAD_START = 1_000_000
PIECE = 65_536


class Abandoned(Exception):
    """Nobody waits for the rest."""


class Spool:
    """`job` writes to the disk in a thread of its own, so a slow phone holds no transaction open.

    Making one waits for the first `HEAD_START` bytes, and raises what the job has raised by then: until they are
    sent, a page can still say what went wrong. `length` is known if that was all of it.
    """

    def __init__(self, job: Callable[[IO[bytes]], None]) -> None:
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._changed = threading.Condition()
        self._written, self._ended, self._abandoned = 0, False, False
        self._error: BaseException | None = None
        if connection.in_atomic_block:  # no other thread would see what this transaction sees
            self._run(job)
        else:
            connection.close()  # a pool has one for each request, and the job needs it
            threading.Thread(target=self._run_apart, args=[job], daemon=True).start()
        with self._changed:
            self._changed.wait_for(lambda: self._ended or self._written >= HEAD_START)
            error, self.length = self._error, self._written if self._ended else None
        if error:
            self.close()
            raise error

    def __iter__(self) -> Iterator[bytes]:
        sent = 0
        while waiting := self._written_past(sent):
            yield (piece := os.pread(self._file.fileno(), min(PIECE, waiting), sent))
            sent += len(piece)
        if self._error:
            raise self._error

    def close(self) -> None:
        """Stops the job, at its next write."""
        with self._changed:
            self._abandoned = True
            self._changed.wait_for(lambda: self._ended)
        self._file.close()

    def write(self, data: bytes) -> int:
        if self._abandoned:
            raise Abandoned
        left = memoryview(data)
        while left:  # a disk that is nearly full takes only part
            left = left[self._file.write(left) :]
        with self._changed:
            self._written += len(data)
            self._changed.notify_all()
        return len(data)

    def _written_past(self, sent: int) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self._ended or self._written > sent)
            return self._written - sent

    def _run_apart(self, job: Callable[[IO[bytes]], None]) -> None:
        def and_disconnect(out: IO[bytes]) -> None:
            try:
                job(out)
            except BaseException as error:
                traceback.clear_frames(error.__traceback__)  # their cursors must go before the connection does
                raise
            finally:
                connection.close()

        self._run(and_disconnect)

    def _run(self, job: Callable[[IO[bytes]], None]) -> None:
        try:
            job(cast(IO[bytes], self))
        except BaseException as error:
            self._error = error
        with self._changed:
            self._ended = True
            self._changed.notify_all()
