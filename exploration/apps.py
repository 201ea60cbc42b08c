from django.apps import AppConfig


class ExplorationConfig(AppConfig):
    name = "exploration"

    def ready(self) -> None:
        from exploration import by_hand, league, needs, reminders, rewinding, trials, verbs  # noqa: F401  (they register)
