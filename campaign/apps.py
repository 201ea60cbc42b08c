from django.apps import AppConfig
from django.core import checks

from campaign import games


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        games.all_games()  # no pack can be read until its game's schema and verbs are defined
        checks.register(games.check_games)
