"""The verbs of a map pack. Those that are about an army or a unit act on the one known as `army` or `unit`."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.engine.errors import RuleError
from campaign.engine.expressions import Expression, Fact
from campaign.engine.phrasing import listed
from campaign.engine.references import ProcedureId
from campaign.engine.scene import Scene
from campaign.engine.steps import Step, Steps
from campaign.engine.wording import Point, Words
from events.land.hexes import distance
from events.rules import cults, finds, hordes, reinforcements, skirmishes, stashes
from events.rules.game import Game
from events.rules.locating import roll_location
from events.rules.losses import clear_the_dead
from events.rules.schema import (
    ArmyListId,
    Count,
    CultId,
    FindId,
    MapRules,
    Name,
    Positive,
    SkirmishId,
    TermsId,
    TierId,
    TroopId,
    WeatherId,
)
from events.rules.state import Army, Marker
from events.rules.things import ArmyThing, RealmThing, UnitThing
from events.rules.units import MOST_MODELS, counted, described, from_troop, kill


class MapStep(Step):
    games = ("map",)

    def perform(self, scene: Scene) -> None:
        if not isinstance(scene, Game):
            raise RuleError(f"“{self.verb}” is a step for the map campaign.")
        # An earlier step may have wiped out the army that this one is about.
        army = scene.variables.get("army")
        if not isinstance(army, ArmyThing) or army.id in scene.world.armies:
            self.act(scene)

    def act(self, game: Game) -> None:
        raise NotImplementedError

    def army(self, game: Game, anyones: bool = False) -> Army:
        thing = game.variables.get("army")
        if not isinstance(thing, ArmyThing):
            raise RuleError(f"“{self.verb}” needs an army. Put it inside “each_army” or “nearest”.")
        if not (anyones or thing.army.realm):
            raise RuleError(f"“{self.verb}” is for a realm's army, so go through “armies” and not “all_armies”.")
        return thing.army


def rules_of(words: Words) -> MapRules:
    if not isinstance(words.pack, MapRules):
        raise RuleError("This is a step for the map campaign.")
    return words.pack


def _armies(game: Game, among: Expression, where: Expression | None) -> list[Army]:
    armies = []
    for thing in game.things(among):
        if not isinstance(thing, ArmyThing):
            raise RuleError(f"“{among}” is not a list of armies.")
        with game.about(thing.army):
            armies += [thing.army] * game.holds(where)
    return armies


class EachArmy(MapStep, verb="each_army"):
    """Take steps for every army that meets `where`. Only its own realm is told what happens to it."""

    each_army: Fact
    where: Fact | None = None
    do: Steps = []

    def act(self, game: Game) -> None:
        for army in _armies(game, self.each_army, self.where):
            with game.about(army):
                game.do(self.do)

    def describe(self, words: Words) -> list[Point]:
        return words.branch(f"For each of {words.value(self.each_army)}{words.where(self.where)}", self.do)


class EachUnit(MapStep, verb="each_unit"):
    """Take steps for every unit of the army that can fight."""

    each_unit: Steps

    def act(self, game: Game) -> None:
        army = self.army(game, anyones=True)
        for unit in army.standing:
            with game.given(unit=UnitThing(army, unit)):
                game.do(self.each_unit)

    def describe(self, words: Words) -> list[Point]:
        return words.branch("For each of its units", self.each_unit)


class Nearest(MapStep, verb="nearest"):
    """Take steps for the army nearest to the event that meets `where`. A tie is rolled for, unless `all_tied`."""

    nearest: Fact
    where: Fact | None = None
    all_tied: bool = False
    do: Steps = []

    def act(self, game: Game) -> None:
        place, armies = game.place, _armies(game, self.nearest, self.where)
        least = min((distance(army.at, place) for army in armies), default=0)
        tied = [army for army in armies if distance(army.at, place) == least]
        for army in [game.draw_unseen("Which of the nearest armies", tied)] if tied and not self.all_tied else tied:
            with game.about(army):
                game.do(self.do)

    def describe(self, words: Words) -> Point:
        text = f"For the nearest to the event of {words.value(self.nearest)}{words.where(self.where)}:"
        return Point(text, words.steps(self.do), aside="All that tie." if self.all_tied else "A tie is rolled for.")


class WoundUnit(MapStep, verb="wound_unit"):
    """The unit takes wounds, and the models that they remove are dead. Wounds short of a whole model heal."""

    wound_unit: Expression

    amounts = ("wound_unit",)

    def act(self, game: Game) -> None:
        thing = game.variables.get("unit")
        if not isinstance(thing, UnitThing):
            raise RuleError("“wound_unit” needs a unit. Put it inside “each_unit”.")
        army, unit = thing.army, thing.unit
        wounds = game.amount(self.wound_unit, f"Wounds on {unit.name}")
        dead = kill(game, army, unit, wounds // unit.wounds)
        game.say(f"{army.name}, {unit.name}: {counted(dead, 'model')} dead.", "bad" if dead else "plain")
        clear_the_dead(game, army)

    def describe(self, words: Words) -> str:
        return f"The unit takes {words.so_many(words.value(self.wound_unit), 'wounds')}. Models removed are dead."


class FightSkirmish(MapStep, verb="fight_skirmish"):
    """The army must fight a skirmish on the table before the turn ends."""

    fight_skirmish: SkirmishId

    def act(self, game: Game) -> None:
        skirmishes.set_up(game, self.fight_skirmish, [self.army(game)])

    def describe(self, words: Words) -> Point:
        skirmish = rules_of(words).skirmishes[self.fight_skirmish]
        text = f"“{skirmish.name}” follows the next battle." if skirmish.after_battle else ""
        return Point(text or f"The army fights “{skirmish.name}”.", link=("skirmishes", self.fight_skirmish))


class SkirmishAmong(MapStep, verb="skirmish_among"):
    """One of these skirmishes befalls one army that meets its criteria, at random. If none does, `otherwise`."""

    skirmish_among: Annotated[list[SkirmishId], Field(min_length=1)]
    otherwise: Steps = []

    def act(self, game: Game) -> None:
        if not skirmishes.choose_by_criteria(game, self.skirmish_among):
            game.do(self.otherwise)

    def describe(self, words: Words) -> list[Point]:
        known = rules_of(words).skirmishes
        each = [Point(f"{known[id].name}.", link=("skirmishes", id)) for id in self.skirmish_among]
        text = "One of these is fought, drawn by lot among the armies and battles that meet its criteria:"
        return [Point(text, each), *words.branch("If none does", self.otherwise)]


class AfterMovement(MapStep, verb="after_movement"):
    """Follow a procedure once the armies have moved and this turn's battles are known."""

    after_movement: ProcedureId

    def act(self, game: Game) -> None:
        name = game.rules.procedures[self.after_movement].name
        marker = Marker(game.new_id(), "later", self.after_movement, name, game.place)
        game.world.markers[marker.id] = marker

    def describe(self, words: Words) -> list[Point]:
        return words.call(self.after_movement, {}, "Once the armies have moved, follow")


class PlaceFind(MapStep, verb="place_find"):
    """Put a find on the open hex nearest to the event. Its own steps know what was rolled here as `worth`."""

    place_find: FindId
    worth: Expression = Expression("0")

    amounts = ("worth",)

    def act(self, game: Game) -> None:
        finds.place(game, self.place_find, game.amount(self.worth, "What it is worth"))

    def describe(self, words: Words) -> Point:
        worth = "" if self.worth.constant == 0 else f", worth {words.so_many(words.value(self.worth), 'points')}"
        name = rules_of(words).finds[self.place_find].name
        return Point(f"Mark “{name}” on the map{worth}.", link=("finds", self.place_find))


class Hirelings(MapStep, verb="hirelings"):
    """A unit joins the army for nothing, on `terms` if it has any."""

    hirelings: TroopId
    models: Expression = Expression("1")
    terms: TermsId | None = None

    amounts = ("models",)

    def act(self, game: Game) -> None:
        army, models = self.army(game), game.amount(self.models, "How many")
        unit = from_troop(game, self.hirelings, min(max(models, 1), MOST_MODELS))
        unit.terms = self.terms or ""
        army.units.append(unit)
        terms = game.rules.terms[self.terms].text if self.terms else ""
        game.say(f"{army.name} is joined by {described([unit])}. {terms}".strip(), "good")

    def describe(self, words: Words) -> Point:
        rules = rules_of(words)
        number = "" if self.models.constant == 1 else f"{words.value(self.models)} "
        text = f"The army is joined by: {number}{rules.troops[self.hirelings].name}."
        return Point(text, aside=rules.terms[self.terms].text if self.terms else "")


class GrantPoints(MapStep, verb="grant_points"):
    """The realm, or the army's realm, gains points to spend on troops."""

    grant_points: Expression

    amounts = ("grant_points",)

    def act(self, game: Game) -> None:
        thing = game.variables.get("realm")
        realm = thing.realm if isinstance(thing, RealmThing) else game.world.realms[self.army(game).realm]
        with game.telling([realm.id]):
            points = max(game.amount(self.grant_points, "Points"), -realm.points)
            realm.points += points
            game.say(f"{realm.name} gains {counted(points, 'point')} to spend.", "good" if points > 0 else "bad")

    def describe(self, words: Words) -> str:
        return f"The realm gains {words.so_many(words.value(self.grant_points), 'points')}, to spend on troops."


class GrantEquipment(MapStep, verb="grant_equipment"):
    """One unit of up to so many `models` may take this many points of equipment a model, now or later."""

    grant_equipment: Positive
    models: Positive

    def act(self, game: Game) -> None:
        stashes.equipment(game, self.army(game), self.grant_equipment, self.models)

    def describe(self, words: Words) -> str:
        points = counted(self.grant_equipment, "point")
        return f"One unit of up to {self.models} models may take up to {points} of equipment a model, now or later."


class GrantPrize(MapStep, verb="grant_prize"):
    """The army gains something at random. An uncommon item is named by its player, and is then unique."""

    grant_prize: Literal["war machine", "common item", "uncommon item"]

    def act(self, game: Game) -> None:
        prizes = {"war machine": stashes.war_machine, "common item": stashes.common_item}
        prizes.get(self.grant_prize, stashes.uncommon_item)(game, self.army(game))

    def describe(self, words: Words) -> str:
        return {
            "war machine": "The army gains a random war machine from a random army list that has any.",
            "common item": "The army gains a random common magic item.",
            "uncommon item": "Roll an army list and a category. The player rolls an item of it that nobody has, and "
            "that they can use. It is then the only one in the campaign.",
        }[self.grant_prize]


class RaiseHorde(MapStep, verb="raise_horde"):
    """A horde of this name gathers. Each player rolls a `share` of points, and the highest adds `characters`."""

    raise_horde: Name
    army_list: ArmyListId
    share: Expression
    tiers: Annotated[list[TierId], Field(min_length=1)]
    characters: Annotated[Count, Field(le=10)] = 0

    amounts = ("share",)

    def act(self, game: Game) -> None:
        hordes.gather(game, self.raise_horde, self.army_list, self.share, self.tiers, self.characters)

    def describe(self, words: Words) -> list[Point]:
        rules = rules_of(words)
        kinds = listed([rules.tiers[tier].name.lower() for tier in self.tiers])
        points = words.so_many(words.value(self.share), "points")
        share = f"Each player chooses {points} of {kinds} units from the {rules.army_lists[self.army_list].name} list."
        leaders = f"The highest roller may add {counted(self.characters, 'character')}." if self.characters else ""
        life = f"Together they are the {self.raise_horde}, which wanders and attacks what it sights until it is beaten."
        return [Point(share, aside=leaders), Point(life)]


class Reinforce(MapStep, verb="reinforce"):
    """Every realm gains the same points of reinforcements, at its army nearest to a location roll of its own."""

    reinforce: Expression

    amounts = ("reinforce",)

    def act(self, game: Game) -> None:
        points = game.amount(self.reinforce, "Points for each realm")
        for realm in game.world.realms if points > 0 else ():
            with game.telling([realm]):
                reinforcements.send(game, realm, points, roll_location(game))

    def describe(self, words: Words) -> Point:
        points = words.so_many(words.value(self.reinforce), "points")
        text = f"Every realm gains {points}, rolled once for all, to replace losses or to raise one new army."
        return Point(text, aside="Each rolls a location, and they come to its army nearest to that.")


class BringWeather(MapStep, verb="bring_weather"):
    """Weather covers the event's hex and those within `radius`, which later steps know by that name."""

    bring_weather: WeatherId
    radius: Expression

    amounts = ("radius",)

    def act(self, game: Game) -> None:
        weather = game.rules.weather[self.bring_weather]
        radius = game.variables["radius"] = max(0, game.amount(self.radius, "How far it reaches"))
        until = game.world.turn + weather.turns - 1
        marker = Marker(game.new_id(), "weather", self.bring_weather, weather.name, game.place, radius, until)
        game.world.markers[marker.id] = marker
        hexes = "1 hex" if radius == 1 else f"{radius} hexes"
        game.say(f"{weather.name} within {hexes} of {game.where(game.place)}. {weather.text}".strip(), "bad")

    def describe(self, words: Words) -> Point:
        weather = rules_of(words).weather[self.bring_weather]
        text = f"{weather.name} covers a radius of {words.so_many(words.value(self.radius), 'hexes')}."
        return Point(text, aside=weather.text, link=("weather", self.bring_weather))


class LoseWay(MapStep, verb="lose_way"):
    """The army is lost, or with false finds its way. A lost army has no supply or orders, and drifts."""

    lose_way: bool

    def act(self, game: Game) -> None:
        army = self.army(game)
        if self.lose_way:
            game.say(f"{army.name} is {'still ' * bool(army.lost)}lost.", "bad")
            army.lost, army.route, army.attack = army.lost or game.world.turn, [], False
        else:
            game.say(f"{army.name} {'finds' if army.lost else 'keeps'} its way.", "good")
            army.lost = 0

    def describe(self, words: Words) -> str:
        lost = "The army is lost: it has no supply, takes no orders, and from the next turn drifts by the scatter die."
        return lost if self.lose_way else "The army is not lost."


class RaiseCult(MapStep, verb="raise_cult"):
    """A cult rises in the settlement nearest to the event that is no realm's starting landmark."""

    raise_cult: CultId

    def act(self, game: Game) -> None:
        cults.rise(game, self.raise_cult)

    def describe(self, words: Words) -> Point:
        name = rules_of(words).cults[self.raise_cult].name
        text = f"The {name} rises in the nearest settlement that no realm started with."
        return Point(text, link=("cults", self.raise_cult))
