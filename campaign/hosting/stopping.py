"""Leaving an SQLite database whole in its one file, which is all that most people think to copy."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection


@contextmanager
def leaving_one_file() -> Iterator[None]:
    try:
        yield
    finally:
        if settings.configured and connection.vendor == "sqlite":
            connection.close()
            _fold_in_log(Path(connection.settings_dict["NAME"]))


def _fold_in_log(database: Path) -> None:
    """SQLite does this as its last connection closes, but a worker ends without closing its threads' connections."""
    log = Path(f"{database}-wal")
    if not (database.exists() and log.exists()):
        return
    try:
        with closing(sqlite3.connect(database)) as last:
            last.execute("PRAGMA fullfsync=ON")
            last.execute("PRAGMA wal_checkpoint(PASSIVE)")  # holds up no server that is still running
    except sqlite3.Error as error:
        print(f"The latest changes are still in {log} ({error}). Keep it with {database.name}.", file=sys.stderr)
