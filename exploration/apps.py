from django.apps import AppConfig


class ExplorationConfig(AppConfig):
    name = "exploration"

    def ready(self) -> None:
        # Importing registers them.
        from exploration import by_hand, league, pack_checks, pool, reminders, rewinding, trials, verbs  # noqa: F401, I001
        from exploration import engagements, late_dice  # noqa: F401
        from rosters.holds import StoredSheet

        StoredSheet.find_engagement = engagements.engagement_of
