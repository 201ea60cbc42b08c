from typing import Any

from django.apps import AppConfig
from django.core.signals import request_started
from django.db.models.signals import pre_migrate


def _forget_content_types(**signal: Any) -> None:
    """They are the one thing that a worker remembers by row id, and a restore can renumber them under it."""
    from django.contrib.contenttypes.models import ContentType

    ContentType.objects.clear_cache()


def _back_up_first(plan: list[Any], **signal: Any) -> None:
    """By a signal, so that Django's own `migrate` makes the copy too. A release may bring only new rules."""
    from campaign.hosting import migration_state
    from campaign.packs.store import unpublished_shipped

    applied = migration_state.applied()
    if applied and (plan or (applied == migration_state.released() and unpublished_shipped())):
        from campaign.archives.backups.before_upgrade import back_up_before_upgrade

        back_up_before_upgrade()


class ArchivesConfig(AppConfig):
    name = "campaign.archives"

    def ready(self) -> None:
        request_started.connect(_forget_content_types)
        pre_migrate.connect(_back_up_first, sender=self)
