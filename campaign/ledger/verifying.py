"""Checking a chain's hashes, and that the stored rows are what its entries add up to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from campaign.engine.changes import Change, Records
from campaign.ledger.hashing import entry_hash
from campaign.ledger.models import Cancellation, Chain, Entry, Mention, recorded_models
from campaign.ledger.replaying import Fault, Replay

BATCH = 500


@dataclass(frozen=True)
class _Snapshot:
    chain: Chain
    last_number: int
    rows: Records


@dataclass(frozen=True)
class _Indexed:
    """An entry, and what the indexes say of it. `cancels` holds the chain and the number of each entry."""

    entry: Entry
    subjects: list[str]
    cancels: list[tuple[int, int]]


def verify_chain(chain: Chain) -> Fault | None:
    """The first fault, or None. Afterwards `chain` has the length and head that were checked.

    Writers wait only while the rows are read. Entries never change, so those up to that moment need no lock.
    """
    snapshot = _snapshot(chain)
    chain.length, chain.head = snapshot.chain.length, snapshot.chain.head
    replay, length, head = Replay(), 0, ""
    for indexed in _entries(chain, snapshot.last_number):
        if fault := _link_fault(indexed.entry, length + 1, head) or _content_fault(indexed, replay):
            return fault
        length, head = length + 1, indexed.entry.hash
    if length != chain.length:
        problem = "it is missing" if length < chain.length else "it lies past the end of the chain"
        return Fault(min(length, chain.length) + 1, f"{problem}: the chain's recorded length is {chain.length}")
    if head != chain.head:
        return Fault(length or None, "the last entry's hash is not the one recorded as the chain's head")
    return min(replay.disagreements(snapshot.rows), key=lambda fault: fault.number or length + 1, default=None)


def _snapshot(chain: Chain) -> _Snapshot:
    with transaction.atomic():
        locked = Chain.objects.select_for_update().get(pk=chain.pk)
        rows = {
            (model.record_kind, id): record
            for model in recorded_models()
            for id, record in model.records(**{model.chain_field: chain.pk}).items()
        }
        return _Snapshot(locked, locked.entries.aggregate(last=Max("number"))["last"] or 0, rows)


def _entries(chain: Chain, last_number: int) -> Iterator[_Indexed]:
    remaining = chain.entries.filter(number__lte=last_number).order_by("number")
    done = -1
    while batch := list(remaining.filter(number__gt=done)[:BATCH]):
        ids = [entry.pk for entry in batch]
        subjects, cancels = defaultdict(list), defaultdict(list)
        for id, subject in Mention.objects.filter(entry__in=ids).values_list("entry", "subject"):
            subjects[id].append(str(subject))
        cancellations = Cancellation.objects.filter(by__in=ids)
        for id, chain_id, number in cancellations.values_list("by", "entry__chain", "entry__number"):
            cancels[id].append((chain_id, number))
        yield from (_Indexed(entry, subjects[entry.pk], cancels[entry.pk]) for entry in batch)
        done = batch[-1].number


def _link_fault(entry: Entry, number: int, previous: str) -> Fault | None:
    if entry.number != number:
        return Fault(number, f"it is missing: entry {entry.number} stands in its place")
    if entry_hash(entry) != entry.hash:
        return Fault(number, "it does not match its hash, so it was altered after it was written")
    if entry.previous != previous:
        return Fault(number, "it does not carry the hash of the entry before it, so one of the two was rewritten")
    return None


def _content_fault(indexed: _Indexed, replay: Replay) -> Fault | None:
    entry = indexed.entry
    try:
        if sorted(indexed.subjects) != sorted(entry.content["about"]):
            return Fault(entry.number, "the index of what it mentions does not match it")
        if set(indexed.cancels) != {(entry.chain_id, number) for number in entry.content["cancels"]}:
            return Fault(entry.number, "the index of the entries that it cancels does not match it")
        sources = {line.source for line in entry.lines}
        marked = (entry.app_dice, entry.table_dice, entry.flagged)
        if marked != ("app" in sources, "table" in sources, entry.content["flagged"]):
            return Fault(entry.number, "the index of its dice and overrides does not match it")
        for change in entry.content["changes"]:
            if fault := replay.apply(entry.number, Change(**change)):
                return fault
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        return Fault(entry.number, f"its payload cannot be read ({error!r})")
    return None
