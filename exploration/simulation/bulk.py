"""Rows and entries by the thousand, for a benchmark's throwaway database. Nothing that serves a campaign uses this."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Max
from django.utils import timezone

from campaign.accounts.models import User
from campaign.archives import tables
from campaign.archives.campaigns.contents import PACKS, archived_models
from campaign.archives.tables import Model
from campaign.engine.changes import Change, Record
from campaign.ledger.hashing import canonical, entry_hash
from campaign.ledger.models import Cancellation, Chain, Entry, Mention, Recorded, plain

SALT, BATTLE = "SALT-TO-COME", "BATTLE-TO-COME"


@dataclass(frozen=True)
class Draft:
    """An entry that can be appended again and again. Each time it gets a salt, and a battle for `BATTLE`."""

    kind: str
    payload: str
    about: Sequence[str]
    cancels: Sequence[int]
    app_dice: bool
    table_dice: bool
    flagged: bool


def draft(
    kind: str,
    sentence: str,
    *,
    about: Iterable[UUID | str] = (),
    changes: Iterable[Change] = (),
    lines: Sequence[Mapping[str, Any]] = (),
    packs: Sequence[str] = (),
    cancels: Sequence[int] = (),
    flagged: bool = False,
) -> Draft:
    subjects, sources = list(dict.fromkeys(map(str, about))), {line.get("source") for line in lines}
    payload = {
        "sentence": sentence,
        "lines": lines,
        "changes": [vars(change) for change in changes],
        "about": subjects,
        "packs": packs,
        "cancels": cancels,
        "flagged": flagged,
        "salt": SALT,
    }
    return Draft(kind, canonical(payload), subjects, cancels, "app" in sources, "table" in sources, flagged)


def record_of(row: Recorded) -> Record:
    """What `Recorded.records` would read back."""
    values = {name: getattr(row, name) for name in row.record_columns()}
    return {name: plain(value.uuid if isinstance(value, Recorded) else value) for name, value in values.items()}


def creation(row: Recorded, **at_first: Any) -> Change:
    return Change(row.record_kind, str(row.uuid), None, record_of(row) | at_first)


def store(rows: Sequence[Any]) -> None:
    """Insert rows of one model, and give each its id. It is several times quicker than `bulk_create`."""
    if rows:
        model = type(rows[0])
        for row, id in zip(rows, tables.reserve_ids(model, len(rows)), strict=True):
            row.pk, row._state.adding = id, False
        columns = tables.columns_of(model)
        tables.insert(model, columns, ([getattr(row, column) for column in columns] for row in rows))


def last_ids() -> dict[Model, int]:
    """Of the accounts, and of every table that belongs to a campaign."""
    kept: list[Model] = [User, *(model for name, model in archived_models().items() if name != PACKS)]
    return {model: model._base_manager.aggregate(last=Max("pk"))["last"] or 0 for model in kept}


def repeat(before: Mapping[Model, int], after: Mapping[Model, int], nth: int) -> None:
    """Add the `nth` copy of the campaigns and accounts that were made between two `last_ids`.

    A hash covers no id, so a copy verifies. Call `tables.advance_sequence` for each model afterwards.
    """
    quote = connection.ops.quote_name
    new_uuid = "gen_random_uuid()" if connection.vendor == "postgresql" else "lower(hex(randomblob(16)))"
    unique = {"ledger.chain.uuid": new_uuid, "leagues.campaign.slug": f"slug || '-{nth}'"}
    unique["accounts.user.username"] = f"username || '-{nth}'"
    for model in (model for model in before if after[model] > before[model]):
        values = {}
        for field in tables.fields_of(model):
            column, of = quote(str(field.column)), field.related_model or (model if field.primary_key else None)
            shifted = f"{column} + {nth * (after[of] - before[of])}" if isinstance(of, type) else column
            values[column] = unique.get(f"{tables.name_of(model)}.{field.name}", shifted)
        table, key = quote(model._meta.db_table), quote(str(model._meta.pk.column))
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} FROM {table} "
                f"WHERE {key} > {before[model]} AND {key} <= {after[model]}"
            )


class BulkLedger:
    """Appends to a chain that nobody else is writing to. Nothing is stored until `flush`."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self._waiting: list[tuple[Entry, list[str], Sequence[int]]] = []

    def append(self, drafted: Draft, actor: UUID, battle: str = "") -> int:
        """Returns the entry's number."""
        chain, number = self.chain, self.chain.length + 1
        entry = Entry(
            chain_id=chain.pk,
            number=number,
            at=timezone.now(),
            actor=actor,
            action=number,
            kind=drafted.kind,
            app_dice=drafted.app_dice,
            table_dice=drafted.table_dice,
            flagged=drafted.flagged,
            payload=drafted.payload.replace(BATTLE, battle).replace(SALT, secrets.token_hex(16)),
            previous=chain.head,
        )
        chain.length = number
        chain.head = entry.hash = entry_hash(entry)
        self._waiting.append((entry, [battle if id == BATTLE else id for id in drafted.about], drafted.cancels))
        return number

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        store([entry for entry, _, _ in waiting])
        tables.insert(Mention, ["entry_id", "subject"], ([entry.pk, id] for entry, about, _ in waiting for id in about))
        for entry, _, cancels in waiting:
            if cancels:
                store([Cancellation(entry=each, by=entry) for each in self.chain.entries.filter(number__in=cancels)])
        self.chain.save(update_fields=["length", "head"])
