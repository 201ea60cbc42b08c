"""Checking a chain's hashes, and that the stored rows are what its entries add up to."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import NamedTuple

from django.db.models import Max

from campaign.engine.changes import Change, Records
from campaign.engine.story import Line
from campaign.hosting.progress import Progress
from campaign.ledger.hashing import entry_hash
from campaign.ledger.models import Cancellation, Chain, Mention, recorded_models
from campaign.ledger.reading import EntryRow, batches, snapshot
from campaign.ledger.replaying import Fault, Replay

BATCH = 500
_PARTS_OF_A_LINE = frozenset(field.name for field in fields(Line))


@dataclass(frozen=True)
class _Stored:
    chain: Chain
    last_number: int
    rows: Records


class _Indexed(NamedTuple):
    """An entry, and what the indexes say of it. `cancels` holds the chain and the number of each entry."""

    entry: EntryRow
    subjects: list[str]
    cancels: list[tuple[int, int]]


def verify_chain(chain: Chain, progress: Progress | None = None) -> Fault | None:
    """The first fault, or None. Afterwards `chain` has the length and head that were checked.

    No writer waits. The rows are read as of one moment, and the entries up to that moment never change.
    """
    stored = _stored(chain)
    chain.length, chain.head = stored.chain.length, stored.chain.head
    replay, length, head, last_id = Replay(), 0, "", 0
    for indexed in (progress or Progress()).counting(_entries(chain, stored.last_number)):
        entry = indexed.entry
        if fault := _link_fault(entry, length + 1, head) or _content_fault(chain, indexed, replay):
            return fault
        if entry.id < last_id:
            return Fault(entry.number, "it is stored out of its order, which would hide it from a subject's history")
        length, head, last_id = length + 1, entry.hash, entry.id
    if length != chain.length:
        problem = "it is missing" if length < chain.length else "it lies past the end of the chain"
        return Fault(min(length, chain.length) + 1, f"{problem}: the chain's recorded length is {chain.length}")
    if head != chain.head:
        return Fault(length or None, "the last entry's hash is not the one recorded as the chain's head")
    return min(replay.disagreements(stored.rows), key=lambda fault: fault.number or length + 1, default=None)


def _stored(chain: Chain) -> _Stored:
    with snapshot():
        current = Chain.objects.get(pk=chain.pk)
        rows = {
            (model.record_kind, id): record
            for model in recorded_models()
            for id, record in model.records(**{model.chain_field: chain.pk}).items()
        }
        return _Stored(current, current.entries.aggregate(last=Max("number"))["last"] or 0, rows)


def _entries(chain: Chain, last_number: int) -> Iterator[_Indexed]:
    for batch in batches(chain.pk, last_number, BATCH):
        numbers, subjects, cancels = (batch[0].number, batch[-1].number), defaultdict(list), defaultdict(list)
        mentions = Mention.objects.filter(entry__chain=chain, entry__number__range=numbers)
        for id, subject in mentions.values_list("entry_id", "subject"):
            subjects[id].append(str(subject))
        cancellations = Cancellation.objects.filter(by__chain=chain, by__number__range=numbers)
        for id, chain_id, number in cancellations.values_list("by", "entry__chain", "entry__number"):
            cancels[id].append((chain_id, number))
        yield from (_Indexed(entry, subjects[entry.id], cancels[entry.id]) for entry in batch)


def _link_fault(entry: EntryRow, number: int, previous: str) -> Fault | None:
    if entry.number != number:
        return Fault(number, f"it is missing: entry {entry.number} stands in its place")
    if entry_hash(entry) != entry.hash:
        return Fault(number, "it does not match its hash, so it was altered after it was written")
    if entry.previous != previous:
        return Fault(number, "it does not carry the hash of the entry before it, so one of the two was rewritten")
    return None


def _content_fault(chain: Chain, indexed: _Indexed, replay: Replay) -> Fault | None:
    entry = indexed.entry
    try:
        content = json.loads(entry.payload)
        if sorted(indexed.subjects) != sorted(content["about"]):
            return Fault(entry.number, "the index of what it mentions does not match it")
        if set(indexed.cancels) != {(chain.pk, number) for number in content["cancels"]}:
            return Fault(entry.number, "the index of the entries that it cancels does not match it")
        if not all(line["kind"] and line.keys() <= _PARTS_OF_A_LINE for line in content["lines"]):
            raise ValueError("a line has no kind, or an unknown part")
        sources = {line.get("source") for line in content["lines"]}
        marked = (entry.app_dice, entry.table_dice, entry.flagged)
        if marked != ("app" in sources, "table" in sources, content["flagged"]):
            return Fault(entry.number, "the index of its dice and overrides does not match it")
        for change in content["changes"]:
            if fault := replay.apply(entry.number, Change(**change)):
                return fault
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        return Fault(entry.number, f"its payload cannot be read ({error!r})")
    return None
