"""Bringing an installation up to date before it is used."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection


def prepare_database() -> None:
    """Create or upgrade the tables, quietly. The packs load at the end of every migration."""
    check_database()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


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
