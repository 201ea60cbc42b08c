"""The verb that pays what a scenario gives."""

from typing import Annotated, Literal

from campaign.engine.expressions.parsing import Expression
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.prose.steps import Words
from rosters.rules import facts
from rosters.rules.scene import RosterScene, RosterStep
from rosters.schema.battles import BattleScenario
from rosters.schema.districts import District
from rosters.schema.labels import SEQUENCE_STEPS
from rosters.verbs.belongings import GainItem, Gold, gain


class ScenarioRewards(RosterStep, verb="scenario_rewards"):
    """Pay the scenario's `winnings` to a winner. With `all`, first pay the gold and items that were typed in, and take
    the steps of each objective that was tapped.

    An objective's experience and treasure are in the battle's record already. On the city map it also takes the toll,
    and pays the district's winner.
    """

    scenario_rewards: Annotated[Literal["all", "winnings"], Label("Which")]

    menu = [MenuItem("Pay a scenario's rewards", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        battle = scene.surroundings.battle
        scenario = scene.rules.scenario_named(battle.get("scenario", ""))
        if self.scenario_rewards == "all":
            scene.do([Gold(gold=Expression(str(battle["gold"])))] if battle.get("gold") else [])
            scene.do([GainItem(item=id) for id in battle.get("items", ())])
            if scenario:
                self._objectives(scene, scenario)
        if scenario and battle.get("won"):
            scene.do(scenario.winnings)
        if district := scene.rules.districts.get(battle.get("district_id", "")):
            self._on_the_map(scene, district)

    def _on_the_map(self, scene: RosterScene, district: District) -> None:
        battle, city = scene.surroundings.battle, scene.rules.city_map
        if self.scenario_rewards == "all" and battle["toll"]:
            scene.say(f"The toll at the gate, on the way to {district.name}.")
            gain(scene, "gold", -battle["toll"])
        if battle.get("won"):
            scene.do([*district.winnings, *city.defended * battle["defending"], *city.contested * battle["contested"]])

    def _objectives(self, scene: RosterScene, scenario: BattleScenario) -> None:
        for id, whose, times in scene.surroundings.battle.get("objectives", ()):
            warrior = scene.roster.warrior(whose)
            if (objective := scenario.objectives.get(id)) and objective.do:
                scene.say(f"{warrior.name + ': ' if warrior else ''}{objective.name}{f' ×{times}' * (times > 1)}")
                with scene.given(times=times, warrior=facts.about(scene.sheet, warrior or scene.roster.leader)):
                    scene.do(objective.do)

    def describe(self, words: Words) -> str:
        if self.scenario_rewards == "winnings":
            return "The winner takes what the scenario gives him."
        return "Take what the scenario gives for its objectives, and to the winner."
