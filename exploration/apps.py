from functools import partial

from django.apps import AppConfig


class ExplorationConfig(AppConfig):
    name = "exploration"

    def ready(self) -> None:
        from campaign.leagues.games import DEMOS, SIMULATIONS
        from exploration import by_hand, league, needs, pool, reminders, rewinding, trials, verbs  # noqa: F401  (they register)
        from exploration.simulation import demo, season

        SIMULATIONS["warband"] = season.simulate
        DEMOS.update({setting: partial(demo.make_demo, setting) for setting in demo.CASTS})
