import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.db import IntegrityError, connection, transaction

from campaign.ledger import triggers
from campaign.ledger.models import Entry

TABLES = ["ledger_entry", "ledger_mention", "ledger_cancellation"]


def assert_refused(statement):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("statement", ["UPDATE {} SET id = id", "DELETE FROM {}"])
def test_rows_cannot_be_changed_or_deleted(club, table, statement):
    club.log(club.organiser, "Taken back", cancels=[3])
    assert_refused(statement.format(table))


@pytest.mark.parametrize("table", TABLES)
def test_tables_cannot_be_emptied_at_a_stroke(club, table):
    club.log(club.organiser, "Taken back", cancels=[3])
    connection.check_constraints()  # PostgreSQL will not truncate with deferred checks waiting
    assert_refused(f"TRUNCATE {table} CASCADE" if connection.vendor == "postgresql" else f"DELETE FROM {table}")


def test_migrating_puts_lost_triggers_back(club):
    connection.check_constraints()
    triggers.remove(connection)
    assert Entry.objects.filter(number=1).update(kind="forged") == 1
    connection.check_constraints()
    emit_post_migrate_signal(0, False, connection.alias)
    assert_refused("UPDATE ledger_entry SET kind = 'forged'")


def test_installing_twice_is_harmless(club):
    connection.check_constraints()
    triggers.install(connection)
    assert club.log(club.player, "Still appends").number == 4
    assert_refused("DELETE FROM ledger_entry")
