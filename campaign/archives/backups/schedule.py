"""Making a backup each day while the site is served.

The work is done in a process of its own, so that it takes no worker's thread or memory. The server's main process only
watches the clock and the folder.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from campaign.archives.backups import folder
from campaign.engine.errors import Refused

# In seconds. The first look waits for the workers to start; a try that leaves a backup due doubles the next wait.
FIRST_LOOK, BETWEEN_LOOKS, LONGEST_WAIT = 3, 60, 3600
STOPPED = {-signal.SIGINT, -signal.SIGTERM, -signal.SIGHUP}

logger = logging.getLogger(__name__)


def _is_owed() -> bool:
    return folder.is_due() or bool(folder.lacks_a_copy())


class Schedule:
    def __init__(self) -> None:
        self._stopping, self._starting = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._process: subprocess.Popen[str] | None = None

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """A backup under way is given up, and leaves nothing behind. The next start makes it."""
        with self._starting:
            self._stopping.set()
            if self._process:
                self._process.terminate()
        if self._thread.is_alive():
            self._thread.join()

    def _watch(self) -> None:
        wait, retry = FIRST_LOOK, BETWEEN_LOOKS
        while not self._stopping.wait(wait):
            if (_is_owed() or folder.failure()) and (cause := self._back_up()):
                folder.note_failure(cause)
                logger.error("The daily backup failed, and will be tried again. %s", cause)
            wait, retry = (retry, min(2 * retry, LONGEST_WAIT)) if _is_owed() else (BETWEEN_LOOKS, BETWEEN_LOOKS)

    def _back_up(self) -> str:
        """Returns why it failed, if it did."""
        command = [sys.executable, "-P", "-m", "campaign.archives.backups"]
        variables = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        with self._starting:
            if self._stopping.is_set():
                return ""
            try:
                self._process = subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, errors="replace")
            except OSError as error:
                return f"It could not be started: {error.strerror}."
        said = self._process.communicate()[1].strip().rpartition("\n")[2]
        status = self._process.returncode
        if status < 0:
            with suppress(Refused), folder.turn(wait=False):
                pass  # taking the turn removes the half-written file
        if status == 0 or status in STOPPED:
            return ""
        return said or "The system ended it, perhaps for lack of memory."
