"""Going through a whole chain in flat memory, without the cost of a model for each entry."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from campaign.ledger.models import Entry
from campaign.speed.raw_rows import Columns, moment

_uuid = lru_cache(maxsize=1024)(UUID)  # the same few people write every entry


class EntryRow(NamedTuple):
    at: datetime
    actor: UUID | None
    audience: UUID | None
    id: int
    number: int
    action: int
    kind: str
    app_dice: int
    table_dice: int
    flagged: int
    payload: str
    previous: str
    hash: str


def batches(chain_id: int, last: int, size: int) -> Iterator[list[EntryRow]]:
    """Oldest first, up to the entry numbered `last`. No cursor stays open between batches."""
    entries = Entry.objects.filter(chain_id=chain_id, number__lte=last).order_by("number")
    rows, done = entries.values_list(*Columns(Entry, *EntryRow._fields).selected()), -1
    while batch := [
        EntryRow(moment(at), actor and _uuid(actor), audience and _uuid(audience), *rest)
        for at, actor, audience, *rest in rows.filter(number__gt=done)[:size]
    ]:
        yield batch
        done = batch[-1].number
