"""Checking a hash that someone kept against the chain as it is now."""

import re
from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.ledger.hashing import entry_hash
from campaign.ledger.models import Chain, Entry
from campaign.ledger.reading import batches
from campaign.ledger.replaying import Fault

WHOLE = 64
# Forging a chain to match 20 hex digits takes about 2^80 tries.
SHORTEST = 20
BATCH = 1000


@dataclass(frozen=True)
class Finding:
    """`entry` is None if none has the hash. `length` is how far the chain was followed."""

    entry: Entry | None
    length: int
    fault: Fault | None = None


def read_hash(typed: str) -> str:
    """A hash or its beginning, as typed from a printout."""
    digits = re.sub(r"[\s-]", "", typed).lower()
    if stray := re.search(r"[^0-9a-f]", digits):
        raise Refused(f"A hash has only the digits 0 to 9 and the letters a to f, and this has “{stray[0]}”.")
    if not SHORTEST <= len(digits) <= WHOLE:
        raise Refused(f"Type from {SHORTEST} to {WHOLE} characters of the hash. This has {len(digits)}.")
    return digits


def check_hash(chain_id: int, digits: str) -> Finding:
    """Find the entry, and recompute every hash from the first entry, through that one, to the head."""
    chain = Chain.objects.get(pk=chain_id)
    entry = chain.entries.filter(number__lte=chain.length, hash__startswith=digits).order_by("number").first()
    return Finding(entry, chain.length, _first_fault(chain) if entry else None)


def _first_fault(chain: Chain) -> Fault | None:
    done, head = 0, ""
    for batch in batches(chain.pk, chain.length, BATCH):
        for entry in batch:
            done += 1
            if entry.number != done:
                return Fault(done, "it is missing")
            if entry_hash(entry) != entry.hash:
                return Fault(done, "it does not match its hash, so it was altered after it was written")
            if entry.previous != head:
                return Fault(done, "it does not carry the hash of the entry before it")
            head = entry.hash
    if done != chain.length:
        return Fault(done + 1, "it is missing")
    return None if head == chain.head else Fault(done, "its hash is not the one recorded as the chain's latest")
