"""Archives and backups, read and rewritten from docs/archives.md alone, and campaigns to put in them."""

import gzip
import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO

from django.apps import apps
from django.db import connection, transaction

from campaign.accounts.models import User
from campaign.archives.campaigns.contents import archived_models
from campaign.archives.campaigns.exporting import export_campaign, rows_in
from campaign.archives.campaigns.importing import import_campaign


class Unpacked:
    def __init__(self, content):
        self.header, *lines, _ = map(json.loads, gzip.decompress(content).splitlines())
        self.tables, self.columns = {}, {}
        for line in lines:
            if isinstance(line, dict):
                rows = self.tables[line["table"]] = []
                columns = self.columns[line["table"]] = line["columns"]
            else:
                rows.append(dict(zip(columns, line, strict=True)))

    def packed(self):
        """With a checksum that fits, as a careful forger would leave it."""
        lines = [self.header]
        for name, rows in self.tables.items():
            columns = self.columns[name]
            lines += [{"table": name, "columns": columns}, *([row[each] for each in columns] for row in rows)]
        body = "".join(json.dumps(line) + "\n" for line in lines).encode()
        return gzip.compress(body + json.dumps({"sha256": hashlib.sha256(body).hexdigest()}).encode() + b"\n", 1)


def archive_of(organiser):
    out = BytesIO()
    export_campaign(organiser.campaign, out, organiser)
    return out.getvalue()


def take_in(content, username="importer", **options):
    return import_campaign(BytesIO(content), User.objects.get_or_create(username=username)[0], **options)


@contextmanager
def another_site():
    """Whatever is made inside is gone afterwards."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def picture(campaign):
    """Every row of a campaign, each id replaced by the row's place in its table."""
    models = {name: model for name, model in archived_models().items() if name != "packs.packversion"}
    rows = {name: list(rows_in(campaign.pk, model).order_by("pk").values()) for name, model in models.items()}
    places = {name: {row[models[name]._meta.pk.attname]: at for at, row in enumerate(rows[name])} for name in rows}
    for name, model in models.items():
        for field in model._meta.concrete_fields:
            other = field.related_model._meta.label_lower if field.is_relation else field.primary_key and name
            for row in rows[name] if other in places else ():
                row[field.attname] = row[field.attname] and places[other][row[field.attname]]
    return rows


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: list(model._base_manager.order_by("pk").values()) for model in models}


def in_another_thread(work):
    def apart():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as threads:
        return threads.submit(apart).result(timeout=60)
