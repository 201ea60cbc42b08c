from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate


def _publish_shipped(**signal: Any) -> None:
    from campaign.packs.models import PackVersion
    from campaign.packs.store import publish_shipped

    if PackVersion._meta.db_table in connection.introspection.table_names():
        publish_shipped()


class PacksConfig(AppConfig):
    name = "campaign.packs"

    def ready(self) -> None:
        post_migrate.connect(_publish_shipped, sender=self)
