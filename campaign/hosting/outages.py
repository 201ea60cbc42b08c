"""Faults that pass without a change to the program: a full disk, and a database that is lost or busy."""

import errno
import logging
import sqlite3
from dataclasses import dataclass

from django.db import InterfaceError, OperationalError

SAID = "wyrdledger.outage"  # in a request's META: what to log of it


@dataclass(frozen=True)
class Outage:
    title: str
    cause: str  # goes in a header too, so it is ASCII
    remedy: str


FULL = Outage(
    "The server has no room",
    "The server's disk is full or cannot be written to.",
    "Tell whoever runs it to free some space.",
)
LOST = Outage(
    "The database is not answering",
    "The server cannot reach its database.",
    "If this lasts more than a minute, tell whoever runs it.",
)
BUSY = Outage(
    "The server is busy",
    "The database is busy with a long job, such as an import.",
    "That seldom takes more than a minute.",
)

NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS}
SQLITE_CODES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: FULL,
    sqlite3.SQLITE_IOERR_WRITE: FULL,  # a quota or a file size limit
    sqlite3.SQLITE_IOERR_SHMSIZE: FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: LOST,
    sqlite3.SQLITE_IOERR: LOST,
    sqlite3.SQLITE_READONLY_DBMOVED: LOST,
}
POSTGRESQL_STATES = {
    "53100": FULL,  # disk_full
    "25006": FULL,  # read_only_sql_transaction, which is how hosted databases report a full disk
    "40P01": BUSY,  # deadlock_detected
    "55P03": BUSY,  # lock_not_available
    "57014": BUSY,  # query_canceled, by statement_timeout
    "08": LOST,  # the class of connection exceptions
    "57": LOST,  # shutting down or starting up
}


def outage_behind(error: BaseException | None) -> Outage | None:
    """Looks down the chain, as a failed rollback or a session's save puts its own error on top."""
    while error is not None:
        if outage := _outage_of(error):
            return outage
        error = error.__cause__ or error.__context__
    return None


def _outage_of(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        return FULL if error.errno in NO_ROOM else None
    if isinstance(error, OperationalError | InterfaceError):
        # Only psycopg's errors have a state. It is None when the server said nothing at all.
        return LOST if getattr(error.__cause__, "sqlstate", "") is None else None
    if code := getattr(error, "sqlite_errorcode", None):
        return SQLITE_CODES.get(code) or SQLITE_CODES.get(code & 0xFF)
    if state := getattr(error, "sqlstate", None):
        return POSTGRESQL_STATES.get(state) or POSTGRESQL_STATES.get(state[:2])
    return None


class InOneLine(logging.Filter):
    """Logs an outage without its traceback, which would help to fill the disk."""

    def filter(self, record: logging.LogRecord) -> bool:
        if said := getattr(getattr(record, "request", None), "META", {}).get(SAID):
            record.msg, record.args, record.exc_info = said, (), None
        return True
