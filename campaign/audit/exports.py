"""The log as a file. A file gets passed round, so it holds no secret, not even the downloader's own."""

import csv
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.engine.story import Line
from campaign.leagues.log import LogEntry, log_entries, names_of
from campaign.leagues.models import Campaign, Member
from campaign.ledger.hashing import entry_header
from campaign.ledger.models import Chain, Entry
from campaign.spreadsheets import csv_cells

VERSION = 1
BATCH = 500
COLUMNS = (
    "Entry",
    "Time",
    "Person",
    "Kind",
    "What happened",
    "About",
    "Rolls",
    "Dice",
    "Witness",
    "Details",
    "Override",
    "Undone by",
    "Hash",
)


def as_csv(campaign: Campaign, entries: QuerySet[Entry]) -> Iterator[str]:
    # Without the byte order mark, Excel misreads accented names.
    yield "\ufeff" + _csv([COLUMNS])
    names: dict[str, str] = {}
    asked: set[str] = set()
    for batch in _batches(campaign, entries, Chain.objects.get(pk=campaign.pk).length):
        if new := {id for shown in batch for id in shown.entry.content["about"]} - asked:
            names |= names_of(campaign, list(new))
            asked |= new
        yield _csv([_row(shown, names) for shown in batch])


def as_json(campaign: Campaign, entries: QuerySet[Entry], filters: Mapping[str, Any]) -> Iterator[str]:
    """Each payload is the very string that was hashed."""
    chain = Chain.objects.get(pk=campaign.pk)
    members = Member.objects.filter(campaign=campaign).select_related("user")
    opening = {
        "format": "wyrdledger-log",
        "version": VERSION,
        "campaign": {"id": str(campaign.uuid), "name": campaign.name, "time_zone": campaign.time_zone},
        "length": chain.length,
        "head": chain.head,
        "filters": {name: value if isinstance(value, bool) else str(value) for name, value in filters.items()},
        "people": {str(member.uuid): str(member) for member in members},
    }
    yield json.dumps(opening, ensure_ascii=False).removesuffix("}") + ', "entries": ['
    between = "\n"
    for batch in _batches(campaign, entries, chain.length):
        yield between + ",\n".join(json.dumps(_record(shown), ensure_ascii=False) for shown in batch)
        between = ",\n"
    yield "\n]}\n"


def _batches(campaign: Campaign, entries: QuerySet[Entry], last: int) -> Iterator[list[LogEntry]]:
    """Oldest first. No cursor stays open while a slow phone downloads."""
    entries, done = entries.filter(number__lte=last).order_by("number"), 0
    people = list(Member.objects.filter(campaign=campaign).select_related("user"))
    while batch := log_entries(campaign, entries.filter(number__gt=done), BATCH, people):
        yield batch
        done = batch[-1].number


def _record(shown: LogEntry) -> dict[str, Any]:
    entry = shown.entry
    return {
        "header": entry_header(entry),
        "hash": entry.hash,
        "payload": None if entry.audience else entry.payload,
        "undone_by": shown.cancelled_by,
        "witness": shown.witness,
    }


def _row(shown: LogEntry, names: Mapping[str, str]) -> list[str | int]:
    entry = shown.entry
    told = {"Person": shown.who, "Kind": entry.kind, "What happened": "A secret entry", "Hash": entry.hash}
    if not entry.audience:
        told |= {
            "What happened": shown.sentence,
            "About": ", ".join(names[id] for id in entry.content["about"] if id in names),
            "Rolls": "\n".join(_roll(line) for line in shown.lines if line.kind == "roll"),
            "Dice": " and ".join(sorted({line.source for line in shown.lines if line.source})),
            "Witness": shown.witness,
            "Details": "\n".join(_detail(line) for line in shown.lines if line.kind not in ("roll", "dice")),
            "Override": "yes" if entry.flagged else "",
        }
    cells: dict[str, str | int] = {name: csv_cells.as_text(text) for name, text in told.items()}
    cells |= {"Entry": entry.number, "Time": f"{shown.at:%Y-%m-%d %H:%M:%S}", "Undone by": shown.cancelled_by or ""}
    return [cells.get(column, "") for column in COLUMNS]


def _roll(line: Line) -> str:
    total = "" if line.total is None else f", total {line.total}"
    return f"{line.text or 'Roll'} ({line.expression}, {line.source}): {' '.join(map(str, line.faces))}{total}"


def _detail(line: Line) -> str:
    return f"{line.detail} {line.text}".strip() if line.kind == "choice" else line.text


def _csv(rows: Sequence[Sequence[str | int]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
