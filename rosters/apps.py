from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "rosters"

    def ready(self) -> None:
        from rosters import editing, league, needs, rulebook, undo_outlook, verbs  # noqa: F401  (importing registers them)
