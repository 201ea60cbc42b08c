"""Reading what an older release wrote.

Its rows go into a scratch database that has the schema they came from, and the migrations bring them forward as they
would a site. That happens in a process of its own, so that no migration can reach the real database by mistake.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from campaign.archives import container, tables
from campaign.archives.campaigns.contents import archived_models, archived_schema
from campaign.archives.container import ARCHIVE, BACKUP, UPGRADE, Header, Reader
from campaign.engine.errors import Refused
from campaign.hosting import migration_state

SQLITE_FILE = b"SQLite format 3\0"
REFUSED = 3  # the exit status that goes with a message for the user
SOURCE, DATABASE, RESULT = "source", "wyrdledger.sqlite3", "result"


def is_database(stream: IO[bytes]) -> bool:
    stream.seek(0)
    return stream.read(len(SQLITE_FILE)) == SQLITE_FILE


def is_older(header: Header) -> bool:
    """Refuses a newer file."""
    if unknown := migration_state.unknown_among(header.migrations):
        raise Refused(
            f"That file is from a newer release of Wyrdledger ({header.release}): "
            f"this one lacks the migration {unknown}. {UPGRADE}"
        )
    return migration_state.keys_of(header.migrations) != migration_state.keys_of(_schema_of(header.format))


def _schema_of(format: str) -> migration_state.Migrations:
    return archived_schema() if format == ARCHIVE else migration_state.released()


@contextmanager
def upgraded(stream: IO[bytes], format: str, seconds: int | None = None) -> Iterator[IO[bytes]]:
    """The file as this release would have written it. For a backup, it may also be an SQLite database."""
    with tempfile.TemporaryDirectory(prefix="wyrdledger-") as name:
        folder = Path(name)
        with (folder / (DATABASE if format == BACKUP and is_database(stream) else SOURCE)).open("wb") as copy:
            stream.seek(0)
            shutil.copyfileobj(stream, copy)
        if (folder / DATABASE).exists() and (latest_writes := Path(f"{stream.name}-wal")).is_file():
            shutil.copyfile(latest_writes, folder / f"{DATABASE}-wal")
        scratch = {"WYRDLEDGER_DATA": name, "DATABASE_URL": "", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        command = [sys.executable, "-P", "-m", "campaign.archives.scratch", format]
        try:
            ended = subprocess.run(command, env=os.environ | scratch, capture_output=True, text=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise Refused(f"That file is from an older release, and took over {seconds} s to bring forward.") from None
        if ended.returncode:
            cause = ended.stderr.strip().rpartition("\n")[2][:500]
            raise Refused(cause if ended.returncode == REFUSED else f"The file cannot be brought up to date: {cause}")
        with (folder / RESULT).open("rb") as result:
            yield result


def upgrade_here(folder: Path, format: str) -> None:
    """The scratch process's work. Unlike `migrate`, an executor adds no packs or triggers of its own."""
    header = _load(folder / SOURCE, format) if (folder / SOURCE).exists() else _inspect_database()
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    kept = archived_models() if format == ARCHIVE else tables.stored_models(apps)
    header = replace(header, migrations=_schema_of(format))
    with (folder / RESULT).open("wb") as out:
        container.write(out, header, (tables.table_of(model._base_manager.all()) for model in kept.values()))


def _load(path: Path, format: str) -> Header:
    with path.open("rb") as stream:
        reader = Reader(stream, format)
        executor = MigrationExecutor(connection)
        wanted, graph = migration_state.keys_of(reader.header.migrations), executor.loader.graph
        order = dict.fromkeys(key for target in sorted(wanted) for key in graph.forwards_plan(target))
        state = executor.migrate(list(order), plan=[(graph.nodes[key], False) for key in order])
        then = archived_models(state.apps) if format == ARCHIVE else tables.stored_models(state.apps)
        with transaction.atomic():
            for model, table in tables.matched(reader.tables(), then):
                connection.cursor().execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
                tables.insert(model, table.columns, table.rows)
            tables.check_links()
    return reader.header


def _inspect_database() -> Header:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)")
        if (verdict := cursor.fetchone()[0]) != "ok":
            raise container.damaged(" ".join(verdict.split()))
    header = Header(BACKUP, migration_state.applied(), release="unknown", made="")
    if not {"ledger", "leagues"} <= header.migrations.keys():
        raise Refused("That SQLite database is not one of Wyrdledger's.")
    is_older(header)
    return header
