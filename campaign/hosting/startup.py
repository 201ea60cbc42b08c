"""Bringing an installation up to date before it is used."""

import fcntl
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from campaign.hosting import migration_state
from campaign.hosting.outages import outage_behind
from campaign.hosting.static_files import write_bundles

UPGRADE_LOCK = int.from_bytes(b"wyrd")


def prepare_database() -> None:
    """Create or upgrade the tables, quietly. The packs load at the end of every migration."""
    try:
        with _alone_in_folder():
            check_database()
            with _alone_in_postgresql():
                _upgrade()
    except (DatabaseError, OSError) as error:
        if outage := outage_behind(error):
            raise CommandError(f"{outage.cause} ({error})") from error
        raise


@contextmanager
def _alone_in_folder() -> Iterator[None]:
    """Servers that start at once take turns. The lock goes with its process, so a crash leaves none behind."""
    path = Path(settings.DATA, "start.lock")
    try:
        file = path.open("a")
    except OSError as error:
        raise CommandError(f"Cannot write to {path}: {error.strerror}.") from error
    with file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def _alone_in_postgresql() -> Iterator[None]:
    """Likewise for servers that share a database and no folder."""
    if connection.vendor != "postgresql":
        yield
        return
    with psycopg.connect(**connection.get_connection_params()) as holder:
        # Both last for this transaction only, as PgBouncer hands the connection on afterwards.
        holder.execute("SET LOCAL lock_timeout = 0")  # the other's upgrade may be a long one
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [UPGRADE_LOCK])
        yield


def _upgrade() -> None:
    _refuse_newer(migration_state.applied())
    # Before any migration, `campaign.archives` makes a backup.
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _refuse_newer(applied: migration_state.Migrations) -> None:
    if unknown := migration_state.unknown_among(applied):
        way_back = "move it out of the data folder" if connection.vendor == "sqlite" else "use an empty database"
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} was last used by a newer release of Wyrdledger: "
            f"this one lacks its migration {unknown}. Nothing was changed.\n"
            f"Install that release again. Or, to stay with this one, {way_back} "
            "and `wyrdledger restore` a backup from before the upgrade."
        )


def check_database() -> None:
    if connection.vendor == "postgresql":
        # Connect past the pool, which would retry for a while and then report a timeout in place of the cause.
        try:
            psycopg.connect(**connection.get_connection_params()).close()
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
    stamp = Path(settings.STATIC_ROOT, ".collected")
    try:
        with _alone_in_folder():
            write_bundles()
            # Collecting again would rewrite the files under another server that is serving them.
            sources = _fingerprint()
            if not stamp.exists() or stamp.read_text() != sources:
                stamp.unlink(missing_ok=True)
                call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
                stamp.write_text(sources)
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.STATIC_ROOT}: {error.strerror}.") from error


def _fingerprint() -> str:
    own = sorted(path for path in Path(settings.ASSETS, "static").rglob("*") if path.is_file())
    libraries = " ".join(map(version, ["django", "django-htmx"])).encode()
    return hashlib.sha256(b"\0".join([libraries, *(bytes(path) + path.read_bytes() for path in own)])).hexdigest()
