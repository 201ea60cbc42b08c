"""Verbs that pick out armies and units, which their steps then know as `army` and `unit`."""

from typing import Annotated

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Fact
from campaign.engine.packs.labels import COMMON, Label, MenuItem
from campaign.engine.packs.steps import Steps
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from events.rules.labels import ARMIES, ARMY_STEPS
from events.rules.scene import MapScene
from events.rules.state import Army
from events.rules.things import ArmyThing, UnitThing
from events.rules.verbs.step import MapStep
from events.terrain.hexes import distance


def _armies(scene: MapScene, among: Expression, where: Expression | None) -> list[Army]:
    armies = []
    for thing in scene.things(among):
        if not isinstance(thing, ArmyThing):
            raise RuleError(f"“{among}” is not a list of armies.")
        with scene.about(thing.army):
            armies += [thing.army] * scene.holds(where)
    return armies


class EachArmy(MapStep, verb="each_army"):
    """Take steps for every army that meets `where`. Only its own realm is told what happens to it."""

    each_army: Annotated[Fact, Label("Among", suggests=ARMIES)]
    where: Fact | None = None
    do: Steps = []

    usual = ["where", "do"]
    menu = [MenuItem("Do something to each army", COMMON, {"each_army": "armies"})]

    def act(self, scene: MapScene) -> None:
        for army in _armies(scene, self.each_army, self.where):
            with scene.about(army):
                scene.do(self.do)

    def describe(self, words: Words) -> list[Point]:
        return words.branch(f"For each of {words.value(self.each_army)}{words.where(self.where)}", self.do)


class EachUnit(MapStep, verb="each_unit"):
    """Take steps for every unit of the army that can fight."""

    each_unit: Annotated[Steps, Label("What happens")]

    menu = [MenuItem("Do something to each unit", ARMY_STEPS)]

    def act(self, scene: MapScene) -> None:
        army = self.army(scene, anyones=True)
        for unit in army.standing:
            with scene.given(unit=UnitThing(army, unit)):
                scene.do(self.each_unit)

    def describe(self, words: Words) -> list[Point]:
        return words.branch("For each of its units", self.each_unit)


class Nearest(MapStep, verb="nearest"):
    """Take steps for the army nearest to the event that meets `where`. A tie is rolled for, unless `all_tied`."""

    nearest: Annotated[Fact, Label("Among", suggests=ARMIES)]
    where: Fact | None = None
    all_tied: Annotated[bool, Label("A tie takes them all")] = False
    do: Steps = []

    usual = ["where", "do"]
    menu = [MenuItem("Do something to the nearest army", COMMON, {"nearest": "armies"})]

    def act(self, scene: MapScene) -> None:
        place, armies = scene.place, _armies(scene, self.nearest, self.where)
        least = min((distance(army.at, place) for army in armies), default=0)
        tied = [army for army in armies if distance(army.at, place) == least]
        for army in [scene.draw_unseen("Which of the nearest armies", tied)] if tied and not self.all_tied else tied:
            with scene.about(army):
                scene.do(self.do)

    def describe(self, words: Words) -> Point:
        text = f"Of {words.value(self.nearest)}{words.where(self.where)}, take the nearest to the event:"
        return Point(
            text, words.steps(self.do), aside="A tie takes them all." if self.all_tied else "A tie is rolled for."
        )
