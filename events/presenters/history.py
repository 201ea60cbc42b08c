"""The map as it stood in an earlier turn, found by reading the ledger backwards from the next snapshot."""

import json

from campaign.engine.changes import Record
from campaign.leagues.models import Campaign, Round
from campaign.ledger.models import Chain, Entry
from campaign.ledger.undoing import changes_of
from events.models import Board, Patch, Piece, Snapshot
from events.rules.state import World
from events.store import land_from, stored_rows, world_from
from events.terrain.land import Land


def as_it_was(campaign: Campaign, turn: int) -> tuple[Land, World] | None:
    """After that turn's battles, just before the organiser ended it. None if it has not ended."""
    entries = Entry.objects.filter(chain_id=campaign.pk)
    following = Round.objects.filter(campaign=campaign, number=turn + 1).values("uuid")
    ending = entries.filter(kind="round", mentions__subject__in=following).values_list("action", flat=True).first()
    if ending is None or turn < 1:
        return None
    return before_entry(campaign, ending)


def before_entry(campaign: Campaign, number: int) -> tuple[Land, World]:
    snapshot = Snapshot.objects.filter(campaign=campaign, entry__gte=number - 1).order_by("entry").first()
    length, rows = (snapshot.entry, json.loads(snapshot.rows)) if snapshot else _now(campaign)
    entries = Entry.objects.filter(chain_id=campaign.pk, number__range=(number, length))
    changing = entries.exclude(payload__contains='"changes":[]')
    for entry in changing.order_by("-number").only("payload"):
        for change in reversed(changes_of(entry)):
            if (table := rows.get(change.kind)) is None:
                continue
            if change.before is None:
                del table[change.id]
            else:
                table[change.id] = table.get(change.id, {}) | change.before
    [board] = rows[Board.record_kind].values()
    return land_from(board, rows[Patch.record_kind].values()), world_from(rows[Piece.record_kind])


def _now(campaign: Campaign) -> tuple[int, dict[str, dict[str, Record]]]:
    """The rows, and the entry that they are as of. A reader takes no lock, so it reads again if anyone wrote."""
    lengths = Chain.objects.values_list("length", flat=True)
    while True:
        length = lengths.get(pk=campaign.pk)
        rows = stored_rows(campaign)
        if lengths.get(pk=campaign.pk) == length:
            return length, rows
