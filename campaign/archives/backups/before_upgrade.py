"""The copy that is made before a release changes what an older one stored."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from campaign.archives import tables
from campaign.archives.backups import folder
from campaign.archives.backups.writing import back_up, is_left_empty
from campaign.archives.container import SUFFIX
from campaign.engine.errors import Refused
from campaign.hosting import migration_state
from campaign.hosting.files import new_file, safety_path
from campaign.hosting.progress import Progress


def back_up_before_upgrade() -> None:
    """Stops the upgrade if it cannot."""
    sqlite = connection.vendor == "sqlite"
    try:
        with folder.turn(wait=True):
            file, made = safety_path(folder.BEFORE_UPGRADE, ".sqlite3" if sqlite else SUFFIX), timezone.now()
            if sqlite:
                _copy_sqlite(file)
            else:
                back_up(file, Progress())
            folder.add(file, folder.BEFORE_UPGRADE, made)
    except (sqlite3.Error, DatabaseError, Refused) as error:
        cause = error if isinstance(error, Refused) else f"Is there room for a copy in {folder.path()}? ({error})"
        raise CommandError(
            f"The database is due an upgrade, and could not be backed up first, so it was left as it is.\n{cause}"
        ) from error
    print(f"Upgrading the database for this release. A copy of it as it was is in {file}", file=sys.stderr)


def _copy_sqlite(file: Path) -> None:
    """As a database, so that the release before can run on it as it is."""
    models = tables.stored_models(migration_state.models_after(migration_state.applied())).values()
    with new_file(file) as draft:
        # Unlike a copy of each page, this leaves behind the free ones, where deleted sessions can still be read.
        connection.connection.execute("VACUUM INTO ?", [draft.name])
        with closing(sqlite3.connect(draft.name, isolation_level=None)) as copy:
            copy.executescript("PRAGMA journal_mode=OFF; PRAGMA secure_delete=ON")
            for model in filter(is_left_empty, models):
                copy.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
