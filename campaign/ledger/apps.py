from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate


def _install_triggers(using: str, **signal: Any) -> None:
    from campaign.ledger import triggers

    triggers.install(connections[using])


class LedgerConfig(AppConfig):
    name = "campaign.ledger"

    def ready(self) -> None:
        post_migrate.connect(_install_triggers, sender=self)
