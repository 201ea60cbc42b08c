from django.apps import AppConfig


class ExpeditionsConfig(AppConfig):
    name = "exploration.expeditions"
    label = "expeditions"

    def ready(self) -> None:
        # Importing registers them.
        from exploration.expeditions import editing, league, printing, rewinding, rulebook, simulation, verbs  # noqa: F401
