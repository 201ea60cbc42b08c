"""Putting rows back as they were before some entries. Each row is written once, however often it changed."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from graphlib import TopologicalSorter
from typing import Any

from django.db.models import ProtectedError

from campaign.engine.changes import Record
from campaign.engine.errors import Refused
from campaign.ledger.models import Entry, Recorded, recorded_models
from campaign.ledger.undoing import changes_of
from campaign.ledger.writing import Writer

Model = type[Recorded]


class _Past:
    """Of one model's rows, by UUID: the values to put back, or None for a row that was never there."""

    def __init__(self) -> None:
        self.values: dict[str, Record | None] = {}
        self.absent: set[str] = set()  # deleted since


def reverse(writer: Writer, entries: Sequence[Entry]) -> None:
    """The caller works out derived fields again, and logs the entry."""
    pasts, models = _pasts(entries), recorded_models()
    parents = {model: [each for each in models if each in _linked(model)] for model in models}
    order = [model for model in TopologicalSorter(parents).static_order() if model in pasts]
    linked_to = {each for model in models for each in parents[model]}
    # What nothing links to goes first, to free its unique values. The rest goes once nothing links to it any more.
    for model in order:
        if model not in linked_to:
            _remove(writer, model, pasts[model])
    for model in order:
        _restore(writer, model, pasts[model])
    for model in reversed(order):
        if model in linked_to:
            _remove(writer, model, pasts[model])


def _linked(model: Model) -> list[Any]:
    """The models that its recorded fields link to."""
    return [model._meta.get_field(name).related_model for name in model.record_columns()]


def _pasts(entries: Sequence[Entry]) -> Mapping[Model, _Past]:
    models, pasts = {model.record_kind: model for model in recorded_models()}, defaultdict[Model, _Past](_Past)
    for entry in reversed(entries):
        for change in reversed(changes_of(entry)):
            past, derived = pasts[models[change.kind]], models[change.kind].derived
            if change.after is None and change.id not in past.values:
                past.absent.add(change.id)
            if change.before is None or change.after is None:
                past.values[change.id] = change.before
            else:
                changed = {name: value for name, value in change.before.items() if name not in derived}
                past.values[change.id] = (past.values.get(change.id) or {}) | changed
    return pasts


def _find(model: Model, writer: Writer, ids: Collection[str]) -> dict[str, Recorded]:
    rows = model._default_manager.filter(**{model.chain_field: writer.chain.pk}, uuid__in=ids)
    found = {str(row.uuid): row for row in rows}
    if len(found) < len(ids):
        raise Refused(f"That cannot be undone: a {model._meta.verbose_name} that it needs is gone.")
    return found


def _remove(writer: Writer, model: Model, past: _Past) -> None:
    if ids := {id for id, values in past.values.items() if values is None} - past.absent:
        try:
            writer.delete_all(model, [row.pk for row in _find(model, writer, ids).values()])
        except ProtectedError:
            name = model._meta.verbose_name
            raise Refused(f"That cannot be undone: something else still rests on a {name} that it made.") from None


def _restore(writer: Writer, model: Model, past: _Past) -> None:
    wanted = {id: values for id, values in past.values.items() if values is not None}
    rows = _find(model, writer, wanted.keys() - past.absent)
    rows |= {id: model(**{model.chain_field: writer.chain.pk}, uuid=id) for id in wanted.keys() & past.absent}
    for name in {name for values in wanted.values() for name in values}:
        field: Any = model._meta.get_field(name)
        given = {id: values[name] for id, values in wanted.items() if name in values}
        targets = _find(field.related_model, writer, set(filter(None, given.values()))) if field.is_relation else {}
        for id, value in given.items():
            setattr(rows[id], name, targets.get(value) if field.is_relation else field.to_python(value))
    writer.save_all(model, [rows[id] for id in wanted])
