"""Bringing an installation up to date before it is used."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from campaign import schemas
from campaign.engine.errors import Refused
from campaign.saving import new_file, safety_path


def prepare_database() -> None:
    """Create or upgrade the tables, quietly. The packs load at the end of every migration."""
    check_database()
    applied = schemas.applied()
    _refuse_newer(applied)
    if applied and schemas.keys_of(applied) != schemas.keys_of(schemas.released()):
        kept = f" A copy of it as it was is in {_copy_sqlite()}" if connection.vendor == "sqlite" else ""
        print(f"Upgrading the database for this release.{kept}", file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _refuse_newer(applied: schemas.Migrations) -> None:
    if unknown := schemas.unknown_among(applied):
        way_back = "move it out of the data folder" if connection.vendor == "sqlite" else "use an empty database"
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} was last used by a newer release of Wyrdledger: "
            f"this one lacks its migration {unknown}. Nothing was changed.\n"
            f"Install that release again. Or, to stay with this one, {way_back} "
            "and `wyrdledger restore` a backup from before the upgrade."
        )


def _copy_sqlite() -> Path:
    """Page for page, so that the release before can run on it as it is."""
    try:
        path = safety_path("before-upgrade", ".sqlite3")
        with new_file(path) as draft, closing(sqlite3.connect(draft.name)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no -wal beside it
    except (sqlite3.Error, Refused) as error:
        raise CommandError(f"The database is due an upgrade, and could not be backed up first. {error}") from error
    return path


def check_database() -> None:
    if connection.vendor == "postgresql":
        import psycopg  # here, so that SQLite users do not wait for it

        # Connect past the pool, which would retry for a while and then report a timeout in place of the cause.
        try:
            psycopg.connect(**{"connect_timeout": 10, **connection.get_connection_params()}).close()
        except psycopg.Error as error:
            raise CommandError(f"Cannot use the PostgreSQL database in DATABASE_URL: {error}") from error
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise CommandError(f"Cannot open the database {connection.settings_dict['NAME']}: {error}.") from error


def collect_static_files() -> None:
    """Put hashed, compressed copies of the styles and scripts in the data folder."""
    # django-htmx ships several releases and extensions. Compressing those that no page loads takes seconds.
    unused = ["htmax-*", "htmx-4*", "htmx-2.js", "ext"]
    unused += ["select2", "gis", "jquery.js", "xregexp.js"]  # likewise the admin's
    try:
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.STATIC_ROOT}: {error.strerror}.") from error
