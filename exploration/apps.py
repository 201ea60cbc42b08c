from django.apps import AppConfig


class ExplorationConfig(AppConfig):
    name = "exploration"

    def ready(self) -> None:
        from exploration import by_hand, league, reminders, rewinding, verbs  # noqa: F401  (importing registers them)
