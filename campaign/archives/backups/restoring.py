"""Putting a backup in place of everything, in one transaction that a running server sees whole or not at all."""

import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.apps import apps
from django.db import OperationalError, connection, transaction
from django.template.defaultfilters import pluralize

from campaign.archives import tables
from campaign.archives.backups.writing import back_up, is_left_empty
from campaign.archives.container import BACKUP, SUFFIX, Header, Reader
from campaign.archives.tables import Model
from campaign.archives.upgrading import is_database, is_older, upgraded
from campaign.engine.errors import Refused
from campaign.hosting.files import safety_path
from campaign.hosting.progress import Progress
from campaign.ledger import triggers
from campaign.packs.store import publish_shipped

LOCK_TRIES = 40
# What makes a site worth keeping: a table's name, a word for its rows, and which of them count.
_WORK = [
    ("accounts_user", "account", "TRUE"),
    ("ledger_chain", "campaign", "TRUE"),
    ("packs_packversion", "uploaded or edited pack", "NOT shipped"),
]


@dataclass(frozen=True)
class Restored:
    header: Header
    counts: Mapping[str, int]
    safety_copy: Path | None


def restore(stream: IO[bytes], progress: Progress, *, replace: bool, prepare: Callable[[], None]) -> Restored:
    """`prepare` makes or upgrades the tables. It is called once the file is known to be sound."""
    known = tables.stored_models(apps)
    with ExitStack() as files:
        if is_database(stream) or is_older(Reader(stream, BACKUP).header):
            progress.stage("Bringing it up to this release")
            stream = files.enter_context(upgraded(stream, BACKUP))
        reader = Reader(stream, BACKUP)
        reader.report_to(progress, "Checking the file")
        counts = {table.name: sum(1 for _ in table.rows) for _, table in tables.matched(reader.tables(), known)}
        _require_leave(replace)
        progress.stage("Preparing the database")
        prepare()
        with transaction.atomic():
            _lock(known.values())
            # Asked again, and saved, under the lock: nothing that anyone wrote in the meantime is lost.
            safety_copy = safety_path("before-restore", SUFFIX) if _require_leave(replace) else None
            if safety_copy:
                back_up(safety_copy, progress, doing=f"Saving what is here now to {safety_copy}")
            progress.stage("Restoring", sum(counts.values()))
            _replace_rows(Reader(stream, BACKUP), known, progress)
    return Restored(reader.header, counts, safety_copy)


def _require_leave(replace: bool) -> bool:
    """Whether the database holds anyone's work. In plain SQL, as its tables may be missing or out of date."""
    existing, held = connection.introspection.table_names(), []
    with connection.cursor() as cursor:
        for table, word, which in _WORK:
            if table in existing:
                cursor.execute(f"SELECT COUNT(*) FROM {table} WHERE {which}")
                if count := cursor.fetchone()[0]:
                    held.append(f"{count:,} {word}{pluralize(count)}")
    if held and not replace:
        raise Refused(
            f"This site already has {' and '.join(held)}, so nothing was restored. "
            "Add --replace to put the backup in place of all of it; a safety copy is made first."
        )
    return bool(held)


def _lock(locked: Collection[Model]) -> None:
    """On SQLite, beginning the transaction did it."""
    if connection.vendor != "postgresql":
        return
    names = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in locked)
    for _ in range(LOCK_TRIES):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                # Sooner than PostgreSQL looks for a deadlock, so that it is we who give way, not someone's request.
                cursor.execute("SET LOCAL lock_timeout = '400ms'")
                cursor.execute(f"LOCK TABLE {names} IN ACCESS EXCLUSIVE MODE")
                cursor.execute("SET LOCAL lock_timeout = DEFAULT")
            return
        except OperationalError:
            time.sleep(0.3)
    raise Refused("The database stayed busy, perhaps with a backup, so nothing was restored. Try again.")


def _replace_rows(reader: Reader, known: Mapping[str, Model], progress: Progress) -> None:
    triggers.remove(connection)
    with connection.cursor() as cursor:
        for model in known.values():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
    for model, table in tables.matched(reader.tables(), known):
        if not is_left_empty(model):  # a backup from 0.1.0, or a copy of a database, has such rows
            tables.insert(model, table.columns, progress.counting(table.rows))
    tables.check_links()
    for model in known.values():
        tables.advance_sequence(model)
    triggers.install(connection)
    publish_shipped()  # this release's packs, if the backup is from an earlier one
