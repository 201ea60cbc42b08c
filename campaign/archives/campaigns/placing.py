"""An archive's rows into this database, under new ids."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from django.db import connection, models

from campaign.archives import tables
from campaign.archives.campaigns.checking import Record, Survey
from campaign.archives.campaigns.contents import CHAIN, PACKS, archived_models
from campaign.archives.container import Reader, Row, Table
from campaign.archives.progress import Progress
from campaign.archives.tables import Model


def place_rows(reader: Reader, found: Survey, instead: Mapping[str, Record], progress: Progress) -> int:
    """Returns the new chain's id. `instead` has, by table, values that are this server's to choose.

    Every link is translated through the archive's own ids, so that none can lead to another campaign's row.
    """
    known = archived_models()
    new_ids = {
        name: dict(zip(sorted(found.ids[name]), _reserve(model, found.ids[name]), strict=True))
        for name, model in known.items()
        if isinstance(model._meta.pk, models.AutoField) and name != PACKS
    }
    for model, table in tables.matched(reader.tables(), known):
        if table.name != PACKS:
            rows = _translated(model, progress.counting(table), new_ids, instead.get(table.name, {}))
            tables.insert(model, table.columns, rows)
    [chain_id] = new_ids[CHAIN].values()
    return int(chain_id)


def _reserve(model: Model, old: Collection[Any]) -> list[int]:
    """Rising, since the order of ids is the order in which rows were made. Taken ahead, as links can form a ring."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(name) FROM pg_get_serial_sequence(%s, %s) AS name, generate_series(1, %s)",
                [connection.ops.quote_name(table), model._meta.pk.column, len(old)],
            )
            return sorted(id for (id,) in cursor.fetchall())
        cursor.execute("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0]  # the transaction holds SQLite's write lock
    return list(range(last + 1, last + 1 + len(old)))


def _translated(model: Model, table: Table, new_ids: Mapping[str, Mapping[int, int]], instead: Record) -> Iterator[Row]:
    translations = {}
    for field in tables.fields_of(model):
        source = field
        while isinstance(source, models.ForeignKey):
            source = source.target_field
        if isinstance(source, models.AutoField):
            translations[table.columns.index(field.attname)] = new_ids.get(tables.name_of(source.model), {})
    chosen = {table.columns.index(column): value for column, value in instead.items()}
    for row in table.rows:
        for place, ids in translations.items():
            row[place] = None if row[place] is None else ids[row[place]]
        for place, value in chosen.items():
            row[place] = value
        yield row
