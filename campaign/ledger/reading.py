"""Going through a whole chain in flat memory, without the cost of a model for each entry."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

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


def batches(chain_id: int, last: int, size: int) -> Iterator[list[EntryRow]]:
    """Oldest first, up to the entry numbered `last`. No cursor stays open between batches."""
    entries = Entry.objects.filter(chain_id=chain_id, number__lte=last).order_by("number")
    rows, done = entries.values_list(*EntryRow._fields), -1
    while batch := [EntryRow(*row) for row in rows.filter(number__gt=done)[:size]]:
        yield batch
        done = batch[-1].number
