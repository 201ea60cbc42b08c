"""A game with no rosters and no verbs of its own, to try the engine and the league by themselves."""

from campaign.engine.packs.schema import Pack
from campaign.games import Game
from exploration.views.battle import battle_page


class SkirmishRules(Pack, game="skirmish"):
    pass


class SkirmishGame(Game):
    schema = SkirmishRules
    new_entrant_route = "new-warband"

    def battle_page(self, request, battle):
        return battle_page(request, battle, table_route="battle")
