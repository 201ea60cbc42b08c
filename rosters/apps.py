from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "rosters"

    def ready(self) -> None:
        from rosters import verbs  # noqa: F401  (packs cannot be read until their verbs are registered)
