from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "rosters"

    def ready(self) -> None:
        # Importing registers them.
        from rosters import editing, league, pack_checks, rule_changes, rulebook, undo_outlook, verbs  # noqa: F401
