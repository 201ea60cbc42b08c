"""Work that no request waits for. Every worker does it, so each chore claims its rows before it acts on them."""

import logging
import threading
import time

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

SECONDS_BETWEEN, SECONDS_AFTER_A_FAULT = 2, 60

logger = logging.getLogger(__name__)


def start() -> None:
    for path in settings.CHORES:
        threading.Thread(target=_repeat, args=(path,), daemon=True).start()


def _repeat(path: str) -> None:
    chore, wait = import_string(path), SECONDS_BETWEEN
    while True:
        time.sleep(wait)
        wait = SECONDS_BETWEEN
        try:
            chore()
        except DatabaseError:  # the pages report an outage already
            pass
        except Exception:
            logger.exception("The chore %s failed, and will be tried again.", path)
            wait = SECONDS_AFTER_A_FAULT
        finally:
            connection.close()
