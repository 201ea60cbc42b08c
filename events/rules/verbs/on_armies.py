"""Verbs that act on the army or unit in question."""

from typing import Annotated, Literal

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from events.rules.combat import skirmishes
from events.rules.combat.losses import clear_the_dead
from events.rules.forces.units import MOST_MODELS, counted, described, from_troop, kill
from events.rules.labels import ARMY_STEPS
from events.rules.random_events import stashes
from events.rules.scene import MapScene
from events.rules.schema import (
    Positive,
    SkirmishId,
    TermsId,
    TroopId,
)
from events.rules.things import RealmThing, UnitThing
from events.rules.verbs.step import MapStep, rules_of


class WoundUnit(MapStep, verb="wound_unit"):
    """The unit takes wounds, and the models that they remove are dead. Wounds short of a whole model heal."""

    wound_unit: Annotated[Expression, Label("Wounds")]

    amounts = ("wound_unit",)
    menu = [MenuItem("Wound the unit", ARMY_STEPS)]

    def act(self, scene: MapScene) -> None:
        thing = scene.variables.get("unit")
        if not isinstance(thing, UnitThing):
            raise RuleError("“wound_unit” needs a unit. Put it inside “each_unit”.")
        army, unit = thing.army, thing.unit
        wounds = scene.amount(self.wound_unit, f"Wounds on {unit.name}")
        dead = kill(scene, army, unit, wounds // unit.wounds)
        scene.say(f"{army.name}, {unit.name}: {counted(dead, 'model')} dead.", "bad" if dead else "plain")
        clear_the_dead(scene, army)

    def describe(self, words: Words) -> str:
        return f"The unit takes {words.so_many(words.value(self.wound_unit), 'wounds')}. Models removed are dead."


class FightSkirmish(MapStep, verb="fight_skirmish"):
    """The army must fight a skirmish on the table before the turn ends."""

    fight_skirmish: Annotated[SkirmishId, Label("Skirmish")]

    menu = [MenuItem("Fight a skirmish", ARMY_STEPS)]

    def act(self, scene: MapScene) -> None:
        skirmishes.set_up(scene, self.fight_skirmish, [self.army(scene)])

    def describe(self, words: Words) -> Point:
        skirmish = rules_of(words).skirmishes[self.fight_skirmish]
        text = f"“{skirmish.name}” follows the next battle." if skirmish.after_battle else ""
        return Point(text or f"The army fights “{skirmish.name}”.", link=("skirmishes", self.fight_skirmish))


class Hirelings(MapStep, verb="hirelings"):
    """A unit joins the army for nothing, on `terms` if it has any."""

    hirelings: Annotated[TroopId, Label("Troop")]
    models: Expression = Expression("1")
    terms: Annotated[TermsId | None, Label("Terms of service")] = None

    amounts = ("models",)
    usual = ["models", "terms"]
    menu = [MenuItem("Gain a unit", ARMY_STEPS)]

    def act(self, scene: MapScene) -> None:
        army, models = self.army(scene), scene.amount(self.models, "How many")
        unit = from_troop(scene, self.hirelings, min(max(models, 1), MOST_MODELS))
        unit.terms = self.terms or ""
        army.units.append(unit)
        terms = scene.rules.terms_[self.terms].text if self.terms else ""
        scene.say(f"{army.name} is joined by {described([unit])}. {terms}".strip(), "good")

    def describe(self, words: Words) -> Point:
        rules = rules_of(words)
        number = "" if self.models.constant == 1 else f"{words.value(self.models)} "
        text = f"The army is joined by: {number}{rules.troops[self.hirelings].name}."
        return Point(text, aside=rules.terms_[self.terms].text if self.terms else "")


class GrantPoints(MapStep, verb="grant_points"):
    """The realm, or the army's realm, gains points to spend on troops."""

    grant_points: Annotated[Expression, Label("Points")]

    amounts = ("grant_points",)
    menu = [MenuItem("Gain points to spend", ARMY_STEPS)]

    def act(self, scene: MapScene) -> None:
        thing = scene.variables.get("realm")
        realm = thing.realm if isinstance(thing, RealmThing) else scene.world.realms[self.army(scene).realm]
        with scene.telling([realm.id]):
            points = max(scene.amount(self.grant_points, "Points"), -realm.points)
            realm.points += points
            scene.say(f"{realm.name} gains {counted(points, 'point')} to spend.", "good" if points > 0 else "bad")

    def describe(self, words: Words) -> str:
        return f"The realm gains {words.so_many(words.value(self.grant_points), 'points')}, to spend on troops."


class GrantEquipment(MapStep, verb="grant_equipment"):
    """One unit of up to so many `models` may take this many points of equipment a model, now or later."""

    grant_equipment: Annotated[Positive, Label("Points a model")]
    models: Annotated[Positive, Label("Largest unit")]

    menu = [MenuItem("Gain equipment", ARMY_STEPS)]

    def act(self, scene: MapScene) -> None:
        stashes.equipment(scene, self.army(scene), self.grant_equipment, self.models)

    def describe(self, words: Words) -> str:
        points = counted(self.grant_equipment, "point")
        return f"One unit of up to {self.models} models may take up to {points} of equipment a model, now or later."


class GrantPrize(MapStep, verb="grant_prize"):
    """The army gains something at random. An uncommon item is named by its player, and is then unique."""

    grant_prize: Annotated[Literal["war machine", "common item", "uncommon item"], Label("Prize")]

    menu = [MenuItem("Gain a war machine or magic item", ARMY_STEPS)]

    def act(self, scene: MapScene) -> None:
        prizes = {"war machine": stashes.war_machine, "common item": stashes.common_item}
        prizes.get(self.grant_prize, stashes.uncommon_item)(scene, self.army(scene))

    def describe(self, words: Words) -> str:
        return {
            "war machine": "The army gains a random war machine from a random army list that has any.",
            "common item": "The army gains a random common magic item.",
            "uncommon item": "Roll an army list and a category. The player rolls an item of it that nobody has, and "
            "that they can use. It is then the only one in the campaign.",
        }[self.grant_prize]


class LoseWay(MapStep, verb="lose_way"):
    """The army is lost, or with false finds its way. A lost army has no supply or orders, and drifts."""

    lose_way: Annotated[bool, Label("The army is lost")]

    menu = [MenuItem("Lose or find the way", ARMY_STEPS, {"lose_way": "true"})]

    def act(self, scene: MapScene) -> None:
        army = self.army(scene)
        if self.lose_way:
            scene.say(f"{army.name} is {'still ' * bool(army.lost)}lost.", "bad")
            army.lost, army.route, army.attack = army.lost or scene.world.turn, [], False
        else:
            scene.say(f"{army.name} {'finds' if army.lost else 'keeps'} its way.", "good")
            army.lost = 0

    def describe(self, words: Words) -> str:
        lost = "The army is lost: it has no supply, takes no orders, and from the next turn drifts by the scatter die."
        return lost if self.lose_way else "The army is not lost."
