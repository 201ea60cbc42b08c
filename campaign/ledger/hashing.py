"""What the hash chain covers.

An entry's hash covers a header, and the header holds the hash of the salted payload. A copy of the chain with
secret payloads left out can therefore still be checked.
"""

import hashlib
import json
from datetime import UTC
from typing import Any

from campaign.ledger.models import Entry
from campaign.ledger.reading import EntryRow

FORMAT = 1
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def canonical(value: Any) -> str:
    return _CANONICAL.encode(value)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def entry_header(entry: Entry | EntryRow) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "number": entry.number,
        "at": entry.at.astimezone(UTC).isoformat(timespec="microseconds"),
        "actor": entry.actor and str(entry.actor),
        "action": entry.action,
        "kind": entry.kind,
        "audience": entry.audience and str(entry.audience),
        "payload": digest(entry.payload),
        "previous": entry.previous,
    }


def entry_hash(entry: Entry | EntryRow) -> str:
    return digest(canonical(entry_header(entry)))
