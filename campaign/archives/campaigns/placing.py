"""An archive's rows into this database, under new ids."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from django.db import models, transaction

from campaign.archives import tables
from campaign.archives.campaigns.checking import Record, Survey
from campaign.archives.campaigns.contents import CHAIN, PACKS, archived_models, in_order_of_need
from campaign.archives.campaigns.ids import Ids
from campaign.archives.campaigns.staging import UNDER_WAY, Staging
from campaign.archives.container import MEGABYTE, Reader, Row, Table
from campaign.archives.tables import Model
from campaign.engine.errors import Refused
from campaign.hosting.progress import Progress
from campaign.ledger.models import Chain

Renumbering = Callable[[int], int]
Link = tuple[Model, int, str, int]  # a row, one of its columns, and the id that belongs there


def place_rows(
    reader: Reader, found: Survey, instead: Mapping[str, Record], staging: Staging, progress: Progress
) -> int:
    """Returns the new chain's id. `instead` has, by table, values that are this server's to choose.

    Every link is translated through the archive's own ids, so that none can lead to another campaign's row.
    No stage leaves a link to a row that is yet to come, so a backup that is made between two is sound.
    """
    order = in_order_of_need()
    new_ids = _begin(found, order, staging)
    with ExitStack() as files:
        spools, links = {}, list[Link]()
        for model, table in tables.matched(reader.tables(), archived_models()):
            if table.name not in (CHAIN, PACKS):
                rows = _translated(model, table, new_ids, instead.get(table.name, {}))
                spools[model] = table.columns, _spooled(_holding_back(rows, model, table, order, links), files)
        for model in order[1:]:
            columns, spool = spools[model]
            while lines := spool.readlines(2 * MEGABYTE):
                tables.insert(model, columns, progress.counting(map(json.loads, lines)), staging.stage)
    for start in range(0, len(links), tables.BATCH):
        with staging.stage():
            for model, id, column, value in links[start : start + tables.BATCH]:
                model._base_manager.filter(pk=id).update(**{column: value})
    return new_ids[CHAIN](found.kept[CHAIN][0]["id"])


@transaction.atomic
def _begin(found: Survey, order: Sequence[Model], staging: Staging) -> dict[str, Renumbering]:
    if Chain.objects.filter(uuid=staging.chain).exists():
        raise Refused(UNDER_WAY)
    old = {model: found.ids[tables.name_of(model)] for model in order if isinstance(model._meta.pk, models.AutoField)}
    new_ids = {
        tables.name_of(model): _renumbering(ids, tables.reserve_ids(model, len(ids))) for model, ids in old.items()
    }
    theirs = found.kept[CHAIN][0]
    chain = Chain.objects.create(**theirs | {"id": new_ids[CHAIN](theirs["id"]), "uuid": staging.chain})
    staging.begin(chain.pk)
    return new_ids


def _spooled(rows: Iterable[Row], files: ExitStack) -> IO[str]:
    spool = files.enter_context(TemporaryFile("w+", encoding="ascii"))  # noqa: SIM115
    spool.writelines(f"{json.dumps(row)}\n" for row in rows)
    spool.seek(0)
    return spool


def _holding_back(
    rows: Iterable[Row], model: Model, table: Table, order: Sequence[Model], links: list[Link]
) -> Iterator[Row]:
    """Moves to `links` each link to a table that is stored no earlier than this one."""
    later, key = order[order.index(model) :], table.columns.index(model._meta.pk.attname)
    places = [table.columns.index(field.attname) for field in tables.fields_of(model) if field.related_model in later]
    for row in rows:
        for place in places:
            if row[place] is not None:
                links.append((model, row[key], table.columns[place], row[place]))
                row[place] = None
        yield row


def _renumbering(old: Ids, new: Sequence[int]) -> Renumbering:
    def renumber(id: int) -> int:
        if (place := old.place_of(id)) is None:
            raise LookupError(id)
        return new[place]

    return renumber


def _translated(model: Model, table: Table, new_ids: Mapping[str, Renumbering], instead: Record) -> Iterator[Row]:
    translations = {}
    for field in tables.fields_of(model):
        source = field
        while isinstance(source, models.ForeignKey):
            source = source.target_field
        if isinstance(source, models.AutoField):
            translations[table.columns.index(field.attname)] = new_ids.get(
                tables.name_of(source.model), _renumbering(Ids(), ())
            )
    chosen = {table.columns.index(column): value for column, value in instead.items()}
    for row in table.rows:
        for place, renumber in translations.items():
            row[place] = None if row[place] is None else renumber(row[place])
        for place, value in chosen.items():
            row[place] = value
        yield row
