"""Verbs that act on the map, at the event's hex."""

from typing import Annotated

from pydantic import Field

from campaign.engine.expressions.parsing import Expression
from campaign.engine.packs.labels import COMMON, Label, MenuItem
from campaign.engine.packs.references import ProcedureId
from campaign.engine.packs.steps import Steps
from campaign.engine.prose.expressions import listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from events.rules.combat import skirmishes
from events.rules.forces import reinforcements
from events.rules.forces.units import counted
from events.rules.labels import MAP_STEPS
from events.rules.random_events import cults, finds, hordes
from events.rules.random_events.locating import roll_location
from events.rules.scene import MapScene
from events.rules.schema import (
    ArmyListId,
    Count,
    CultId,
    FindId,
    Name,
    SkirmishId,
    TierId,
    WeatherId,
)
from events.rules.state import Marker
from events.rules.verbs.step import MapStep, rules_of


class SkirmishAmong(MapStep, verb="skirmish_among"):
    """One of these skirmishes befalls one army that meets its criteria, at random. If none does, `otherwise`."""

    skirmish_among: Annotated[list[SkirmishId], Field(min_length=1), Label("Skirmishes")]
    otherwise: Annotated[Steps, Label("If no criteria are met")] = []

    usual = ["otherwise"]
    menu = [MenuItem("Choose a skirmish by its criteria", MAP_STEPS)]

    def act(self, scene: MapScene) -> None:
        if not skirmishes.choose_by_criteria(scene, self.skirmish_among):
            scene.do(self.otherwise)

    def describe(self, words: Words) -> list[Point]:
        known = rules_of(words).skirmishes
        each = [Point(f"{known[id].name}.", link=("skirmishes", id)) for id in self.skirmish_among]
        text = "One of these is fought, drawn by lot among the armies and battles that meet its criteria:"
        return [Point(text, each), *words.branch("If none does", self.otherwise)]


class AfterMovement(MapStep, verb="after_movement"):
    """Follow a procedure once the armies have moved and this turn's battles are known."""

    after_movement: Annotated[ProcedureId, Label("Procedure")]

    menu = [MenuItem("Follow a procedure after movement", MAP_STEPS)]

    def act(self, scene: MapScene) -> None:
        name = scene.rules.procedures[self.after_movement].name
        marker = Marker(scene.new_id(), "later", self.after_movement, name, scene.place)
        scene.world.markers[marker.id] = marker

    def describe(self, words: Words) -> list[Point]:
        return words.call(self.after_movement, {}, "Once the armies have moved, follow")


class PlaceFind(MapStep, verb="place_find"):
    """Put a find on the open hex nearest to the event. Its own steps know what was rolled here as `worth`."""

    place_find: Annotated[FindId, Label("Find")]
    worth: Annotated[Expression, Label("Points that it is worth")] = Expression("0")

    amounts = ("worth",)
    menu = [MenuItem("Put a find on the map", COMMON)]

    def act(self, scene: MapScene) -> None:
        finds.place(scene, self.place_find, scene.amount(self.worth, "What it is worth"))

    def describe(self, words: Words) -> Point:
        worth = "" if self.worth.constant == 0 else f", worth {words.so_many(words.value(self.worth), 'points')}"
        name = rules_of(words).finds[self.place_find].name
        return Point(f"Mark “{name}” on the map{worth}.", link=("finds", self.place_find))


class RaiseHorde(MapStep, verb="raise_horde"):
    """A horde of this name gathers. Each player rolls a `share` of points, and the highest adds `characters`."""

    raise_horde: Annotated[Name, Label("Name")]
    army_list: ArmyListId
    share: Annotated[Expression, Label("Each player's points")]
    tiers: Annotated[list[TierId], Field(min_length=1)]
    characters: Annotated[Count, Field(le=10), Label("Highest roller's characters")] = 0

    amounts = ("share",)
    menu = [MenuItem("Raise a horde", MAP_STEPS)]

    def act(self, scene: MapScene) -> None:
        hordes.gather(scene, self.raise_horde, self.army_list, self.share, self.tiers, self.characters)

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

    reinforce: Annotated[Expression, Label("Points")]

    amounts = ("reinforce",)
    menu = [MenuItem("Send reinforcements", MAP_STEPS)]

    def act(self, scene: MapScene) -> None:
        points = scene.amount(self.reinforce, "Points for each realm")
        for realm in scene.world.realms if points > 0 else ():
            with scene.telling([realm]):
                reinforcements.send(scene, realm, points, roll_location(scene))

    def describe(self, words: Words) -> Point:
        points = words.so_many(words.value(self.reinforce), "points")
        text = f"Every realm gains {points}, rolled once for all, to replace losses or to raise one new army."
        return Point(text, aside="Each rolls a location, and they come to its army nearest to that.")


class BringWeather(MapStep, verb="bring_weather"):
    """Weather covers the event's hex and those within `radius`, which later steps know by that name."""

    bring_weather: Annotated[WeatherId, Label("Weather")]
    radius: Annotated[Expression, Label("Radius in hexes")]

    amounts = ("radius",)
    menu = [MenuItem("Bring weather", COMMON)]

    def act(self, scene: MapScene) -> None:
        weather = scene.rules.weather[self.bring_weather]
        radius = scene.variables["radius"] = max(0, scene.amount(self.radius, "How far it reaches"))
        until = scene.world.turn + weather.turns - 1
        marker = Marker(scene.new_id(), "weather", self.bring_weather, weather.name, scene.place, radius, until)
        scene.world.markers[marker.id] = marker
        hexes = "1 hex" if radius == 1 else f"{radius} hexes"
        scene.say(f"{weather.name} within {hexes} of {scene.where(scene.place)}. {weather.text}".strip(), "bad")

    def describe(self, words: Words) -> Point:
        weather = rules_of(words).weather[self.bring_weather]
        text = f"{weather.name} covers a radius of {words.so_many(words.value(self.radius), 'hexes')}."
        return Point(text, aside=weather.text, link=("weather", self.bring_weather))


class RaiseCult(MapStep, verb="raise_cult"):
    """A cult rises in the settlement nearest to the event that is no realm's starting landmark."""

    raise_cult: Annotated[CultId, Label("Cult")]

    menu = [MenuItem("Raise a cult", MAP_STEPS)]

    def act(self, scene: MapScene) -> None:
        cults.rise(scene, self.raise_cult)

    def describe(self, words: Words) -> Point:
        name = rules_of(words).cults[self.raise_cult].name
        text = f"The {name} rises in the nearest settlement that no realm started with."
        return Point(text, link=("cults", self.raise_cult))
