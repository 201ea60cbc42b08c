from typing import Any

from django.apps import AppConfig
from django.core.signals import request_started


def _forget_content_types(**signal: Any) -> None:
    """They are the one thing that a worker remembers by row id, and a restore can renumber them under it."""
    from django.contrib.contenttypes.models import ContentType

    ContentType.objects.clear_cache()


class ArchivesConfig(AppConfig):
    name = "campaign.archives"

    def ready(self) -> None:
        request_started.connect(_forget_content_types)
