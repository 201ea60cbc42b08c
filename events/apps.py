from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        from campaign.leagues import games
        from events import league, oversight, rewinding  # noqa: F401  (they register)
        from events.rules import registering  # noqa: F401
        from events.simulation import bench, demo, season

        games.NEW_ENTRANT["map"] = "new-realm"
        games.SELF_RUN["map"] = games.SelfRun(
            tab="Map",
            home="map",
            desk="turn-desk",
            battle="map-battle",
            report="turn-report",
            rated_for=league.HOLDINGS,
        )
        games.SIMULATIONS["map"], games.DEMOS[demo.SETTING] = season.simulate, demo.make_demo
        games.BENCHMARKS["map"] = bench.bench
