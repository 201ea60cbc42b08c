"""The one way to change game state."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaign.engine.changes import Change, compare
from campaign.engine.errors import Refused
from campaign.engine.expressions.values import UNSTORABLE
from campaign.engine.story import Line
from campaign.ledger.hashing import canonical, entry_hash
from campaign.ledger.models import Cancellation, Chain, Entry, Mention, Receipt, Recorded, secret_kinds


class AlreadyDone(Exception):
    """This form was applied before. `location` is where it led."""

    def __init__(self, location: str) -> None:
        self.location = location


def _require_storable(value: object) -> None:
    """A warband that held a control character could be exported, but never imported again."""
    if isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            _require_storable(each)
    elif isinstance(value, str) and (found := UNSTORABLE.search(value)):
        before = value[: found.start()][-20:]
        where = f"after “{before}”" if before else "at its start"
        raise Refused(f"That text has an invisible control character {where}. Delete it, or type the text afresh.")


class Writer:
    """Changes rows and appends entries, while the chain is locked. Each change goes into the next entry."""

    def __init__(self, chain: Chain, actor: UUID | None) -> None:
        self.chain = chain
        self.actor = actor
        self.location = ""
        self.unlogged: list[Change] = []
        self.action = chain.length + 1

    def save(self, row: Recorded) -> None:
        self.save_all(type(row), [row])

    def save_all(self, model: type[Recorded], rows: Sequence[Recorded]) -> None:
        stored = [row.pk for row in rows if not row._state.adding]
        before = model.records(pk__in=stored) if stored else {}
        for row in rows:
            row.save()
        after = model.records(pk__in=[row.pk for row in rows])
        for id in (str(row.uuid) for row in rows):
            if change := compare(model.record_kind, id, before.get(id), after[id]):
                self.unlogged.append(change)

    def delete(self, row: Recorded) -> None:
        id = str(row.uuid)
        self.unlogged.append(Change(row.record_kind, id, row.records(pk=row.pk)[id], None))
        row.delete()

    def delete_all(self, model: type[Recorded], keys: Sequence[int]) -> None:
        for id, record in sorted(model.records(pk__in=keys).items()):
            self.unlogged.append(Change(model.record_kind, id, record, None))
        model._default_manager.filter(pk__in=keys).delete()

    def log(
        self,
        kind: str,
        sentence: str,
        *,
        about: Iterable[UUID | str] = (),
        lines: Iterable[Line] = (),
        packs: Sequence[str] = (),
        cancels: Sequence[int] = (),
        flagged: bool = False,
        audience: UUID | None = None,
    ) -> Entry:
        """Append an entry. `sentence` must not name a person: an account can be deleted, and an entry cannot."""
        if audience is None and (hidden := secret_kinds().intersection(change.kind for change in self.unlogged)):
            raise RuntimeError(f"A public entry would give away a change to a secret row: {min(hidden)}")
        _require_storable([change.after for change in self.unlogged])
        subjects = list(dict.fromkeys(map(str, about)))
        lines = list(lines)
        payload = {
            "sentence": sentence,
            "lines": [line.plain() for line in lines],
            "changes": [vars(change) for change in self.unlogged],
            "about": subjects,
            "packs": list(packs),
            "cancels": list(cancels),
            "flagged": flagged,
            "salt": secrets.token_hex(16),
        }
        entry = Entry(
            chain=self.chain,
            number=self.chain.length + 1,
            at=timezone.now(),
            actor=self.actor,
            action=self.action,
            kind=kind,
            audience=audience,
            app_dice=any(line.source == "app" for line in lines),
            table_dice=any(line.source == "table" for line in lines),
            flagged=flagged,
            payload=canonical(payload),
            previous=self.chain.head,
        )
        entry.hash = entry_hash(entry)
        entry.save()
        Mention.objects.bulk_create(Mention(entry=entry, subject=subject) for subject in subjects)
        if cancels:
            cancelled = self.chain.entries.filter(number__in=cancels)
            Cancellation.objects.bulk_create(Cancellation(entry=earlier, by=entry) for earlier in cancelled)
        self.chain.length, self.chain.head = entry.number, entry.hash
        self.unlogged = []
        return entry


@contextmanager
def writing(chain_id: int, actor: UUID | None, key: str = "") -> Iterator[Writer]:
    """One transaction with the chain locked. A `key` that was used before raises `AlreadyDone`."""
    with transaction.atomic():
        chain = Chain.objects.select_for_update().get(pk=chain_id)
        if key and (earlier := Receipt.objects.filter(chain_id=chain_id, key=key)):
            raise AlreadyDone(earlier[0].location)
        writer, length = Writer(chain, actor), chain.length
        yield writer
        if writer.unlogged:
            raise RuntimeError(f"An operation changed state without logging it: {writer.unlogged[0]}")
        if chain.length != length:
            chain.save(update_fields=["length", "head"])
        if key:
            Receipt.objects.create(chain=chain, key=key, location=writer.location)
