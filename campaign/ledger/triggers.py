"""Database triggers that keep the ledger append-only."""

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from campaign.ledger.models import Cancellation, Entry, Mention

REFUSAL = "The ledger is append-only: entries cannot be changed or deleted."
_FUNCTION = "ledger_refuse"
_SQLITE_VERBS = ("update", "delete")


def install(connection: BaseDatabaseWrapper) -> None:
    """Safe to call again. SQLite drops a table's triggers whenever a migration rebuilds it."""
    if connection.vendor == "postgresql":
        statements = [
            f"CREATE OR REPLACE FUNCTION {_FUNCTION}() RETURNS trigger LANGUAGE plpgsql AS $$ "
            f"BEGIN RAISE EXCEPTION '{REFUSAL}' USING ERRCODE = 'integrity_constraint_violation'; END $$",
            *(
                f"CREATE OR REPLACE TRIGGER {table}_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
                f"FOR EACH STATEMENT EXECUTE FUNCTION {_FUNCTION}()"
                for table in _tables(connection)
            ),
        ]
    else:
        statements = [
            f"CREATE TRIGGER IF NOT EXISTS {table}_no_{verb} BEFORE {verb} ON {table} "
            f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
            for table in _tables(connection)
            for verb in _SQLITE_VERBS
        ]
    _execute(connection, statements)


def remove(connection: BaseDatabaseWrapper) -> None:
    """For a restore, and for discarding a failed import. Install them again in the same transaction."""
    if connection.vendor == "postgresql":
        statements = [f"DROP FUNCTION IF EXISTS {_FUNCTION}() CASCADE"]
    else:
        names = [f"{table}_no_{verb}" for table in _tables(connection) for verb in _SQLITE_VERBS]
        statements = [f"DROP TRIGGER IF EXISTS {name}" for name in names]
    _execute(connection, statements)


def _tables(connection: BaseDatabaseWrapper) -> list[str]:
    existing = connection.introspection.table_names()
    return [table for model in (Entry, Mention, Cancellation) if (table := model._meta.db_table) in existing]


def _execute(connection: BaseDatabaseWrapper, statements: list[str]) -> None:
    with transaction.atomic(using=connection.alias), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
