from django.apps import AppConfig


class ExpeditionsConfig(AppConfig):
    name = "exploration.expeditions"
    label = "expeditions"

    def ready(self) -> None:
        # Importing registers them.
        from exploration.expeditions import editing, league, printing, rewinding, rulebook, verbs  # noqa: F401
