from django.apps import AppConfig


class ExplorationConfig(AppConfig):
    name = "exploration"

    def ready(self) -> None:
        # Importing registers them.
        from exploration import by_hand, league, pack_checks, pool, reminders, rewinding, trials, verbs  # noqa: F401
