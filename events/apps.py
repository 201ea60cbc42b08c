from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        from campaign.leagues import games
        from events import league, oversight, rewinding  # noqa: F401  (they register)
        from events.rules import registering  # noqa: F401

        games.NEW_ENTRANT["map"] = "new-realm"
        games.SELF_RUN["map"] = games.SelfRun(
            tab="Map",
            home="map",
            desk="turn-desk",
            battle="map-battle",
            report="turn-report",
            rated_for=league.HOLDINGS,
        )
