"""Reading much at once: as of one moment, and in flat memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import connection, transaction

from campaign.ledger.models import Entry


class EntryRow(NamedTuple):
    at: datetime
    actor: UUID | None
    audience: UUID | None
    id: int
    number: int
    action: int
    kind: str
    app_dice: bool
    table_dice: bool
    flagged: bool
    payload: str
    previous: str
    hash: str


@contextmanager
def snapshot() -> Iterator[None]:
    """Everything read inside is as of one moment, and no writer has to wait."""
    if connection.in_atomic_block:
        yield
        return
    if connection.vendor == "sqlite":
        # `atomic` would take the write lock as it begins.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
        return
    with transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def batches(chain_id: int, last: int, size: int) -> Iterator[list[EntryRow]]:
    """Oldest first, up to the entry numbered `last`. No cursor stays open between batches."""
    entries = Entry.objects.filter(chain_id=chain_id, number__lte=last).order_by("number")
    rows, done = entries.values_list(*EntryRow._fields), -1
    while batch := [EntryRow(*row) for row in rows.filter(number__gt=done)[:size]]:
        yield batch
        done = batch[-1].number
