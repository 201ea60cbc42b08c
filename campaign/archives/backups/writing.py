"""A backup: every table as of one moment, less the rows that have to do with signing in."""

from pathlib import Path

from django.db import connection

from campaign.archives import container, tables
from campaign.archives.container import BACKUP, UPGRADE, Header
from campaign.archives.tables import Model, name_of
from campaign.engine.errors import Refused
from campaign.hosting import migration_state
from campaign.hosting.files import new_file
from campaign.hosting.progress import Progress
from campaign.ledger.reading import snapshot


def back_up(path: Path, progress: Progress, *, replace: bool = False, doing: str = "Saving") -> dict[str, int]:
    """Returns the number of rows in each table. The database is left as it is, even if an upgrade is due."""
    with new_file(path, replace=replace) as out, snapshot():
        migrations = migration_state.applied()
        if not migrations:
            raise Refused(
                "This database is empty, so there is nothing to save. Check WYRDLEDGER_DATA and DATABASE_URL."
            )
        if unknown := migration_state.unknown_among(migrations):
            raise Refused(f"The database is from a newer release: this one lacks the migration {unknown}. {UPGRADE}")
        models = tables.stored_models(migration_state.models_after(migrations))
        kept = {
            name: model._base_manager.none() if is_left_empty(model) else model._base_manager.all()
            for name, model in models.items()
        }
        counts = {name: rows.count() for name, rows in kept.items()}
        progress.stage(doing, sum(counts.values()))
        every = map(tables.table_of, kept.values())
        container.write(out, Header(BACKUP, migrations, {"database": connection.vendor}), every, progress)
    return counts


# A session's key signs its holder in, and the name typed at a failed sign-in is often a password.
APPS_LEFT_EMPTY = {"sessions", "axes"}
LEFT_EMPTY = {"accounts.firstadminlink", "accounts.usage", "archives.latestbackup"}


def is_left_empty(model: Model) -> bool:
    return model._meta.app_label in APPS_LEFT_EMPTY or name_of(model) in LEFT_EMPTY
