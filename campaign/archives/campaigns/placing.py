"""An archive's rows into this database, under new ids."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from django.db import models

from campaign.archives import tables
from campaign.archives.campaigns.checking import Record, Survey
from campaign.archives.campaigns.contents import CHAIN, PACKS, archived_models
from campaign.archives.campaigns.ids import Ids
from campaign.archives.container import Reader, Row, Table
from campaign.archives.tables import Model
from campaign.hosting.progress import Progress

Renumbering = Callable[[int], int]


def place_rows(reader: Reader, found: Survey, instead: Mapping[str, Record], progress: Progress) -> int:
    """Returns the new chain's id. `instead` has, by table, values that are this server's to choose.

    Every link is translated through the archive's own ids, so that none can lead to another campaign's row.
    """
    known = archived_models()
    new_ids = {
        name: _renumbering(found.ids[name], tables.reserve_ids(model, len(found.ids[name])))
        for name, model in known.items()
        if isinstance(model._meta.pk, models.AutoField) and name != PACKS
    }
    for model, table in tables.matched(reader.tables(), known):
        if table.name != PACKS:
            rows = _translated(model, table, new_ids, instead.get(table.name, {}))
            tables.insert(model, table.columns, progress.counting(rows))
    return new_ids[CHAIN](found.kept[CHAIN][0]["id"])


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
