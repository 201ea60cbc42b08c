from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "rosters"

    def ready(self) -> None:
        from rosters import league, verbs  # noqa: F401  (importing registers them, and no pack loads without its verbs)
