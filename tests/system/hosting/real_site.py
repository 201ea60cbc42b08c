"""For tests of the real commands, in processes of their own."""

import resource
import sqlite3
import subprocess
import time
from contextlib import closing

from tests.support.servers import COMMAND

SMALL_FILES = (50_000, resource.RLIM_INFINITY)


def query(database, sql):
    with closing(sqlite3.connect(database)) as opened:
        return opened.execute(sql).fetchall()


def limited(environment, *arguments):
    """Run a command that may write no file as large as a backup."""
    return subprocess.run(
        [*COMMAND, *arguments],
        env=environment,
        capture_output=True,
        text=True,
        timeout=300,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, SMALL_FILES),
    )


def eventually(look):
    for _ in range(2400):
        if found := look():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")
