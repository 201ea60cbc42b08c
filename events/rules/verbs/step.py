"""What all of the map's verbs share."""

from campaign.engine.errors import RuleError
from campaign.engine.packs.steps import Step
from campaign.engine.prose.steps import Words
from campaign.engine.scene import Scene
from events.rules.scene import MapScene
from events.rules.schema import (
    MapRules,
)
from events.rules.state import Army
from events.rules.things import ArmyThing


class MapStep(Step):
    games = ("map",)

    def perform(self, scene: Scene) -> None:
        if not isinstance(scene, MapScene):
            raise RuleError(f"“{self.verb}” is a step for the map campaign.")
        # An earlier step may have wiped out the army that this one is about.
        army = scene.variables.get("army")
        if not isinstance(army, ArmyThing) or army.id in scene.world.armies:
            self.act(scene)

    def act(self, scene: MapScene) -> None:
        raise NotImplementedError

    def army(self, scene: MapScene, anyones: bool = False) -> Army:
        thing = scene.variables.get("army")
        if not isinstance(thing, ArmyThing):
            raise RuleError(f"“{self.verb}” needs an army. Put it inside “each_army” or “nearest”.")
        if not (anyones or thing.army.realm):
            raise RuleError(f"“{self.verb}” is for a realm's army, so go through “armies” and not “all_armies”.")
        return thing.army


def rules_of(words: Words) -> MapRules:
    if not isinstance(words.pack, MapRules):
        raise RuleError("This is a step for the map campaign.")
    return words.pack
