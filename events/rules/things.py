"""Armies, units and realms as a pack's expressions see them."""

from typing import Any, Protocol

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Thing
from events.rules.state import Army, Realm, Unit, World
from events.terrain.hexes import Hex, distance
from events.terrain.land import Land


class OnTheMap(Protocol):
    """What these need of the scene that they are in."""

    land: Land
    world: World

    @property
    def place(self) -> Hex: ...


class Secret(Thing):
    """While a step is about one of these, only its `owner` is told what happens."""

    def __init__(self, part: Army | Unit | Realm, owner: str) -> None:
        self.part, self.owner = part, owner

    @property
    def id(self) -> str:
        return self.part.id

    @property
    def label(self) -> str:
        return self.part.name

    def fact(self, name: str) -> Any:
        if name == "name":
            return self.label
        raise RuleError(f"A rule asks for the {self.kind}'s “{name}”, which means nothing.")


class ArmyThing(Secret):
    kind = "army"

    def __init__(self, scene: OnTheMap, army: Army) -> None:
        super().__init__(army, army.realm)
        self.scene, self.army = scene, army

    def fact(self, name: str) -> Any:
        army, land = self.army, self.scene.land
        match name:
            case "strength" | "points" | "garrison":
                return getattr(army, name)
            case "models":
                return sum(unit.models for unit in army.units)
            case "units":
                return [UnitThing(army, unit) for unit in army.standing]
            case "distance":
                return distance(army.at, self.scene.place)
            case "terrain":
                return land.terrain[army.at]
            case "on_road":
                return army.at in land.roads
            case "on_bridge":
                return army.at in land.bridges
            case "lost":
                return bool(army.lost)
            case "supplied":
                return not army.hungry
        return super().fact(name)


class UnitThing(Secret):
    kind = "unit"

    def __init__(self, army: Army, unit: Unit) -> None:
        super().__init__(unit, army.realm)
        self.army, self.unit = army, unit

    def fact(self, name: str) -> Any:
        facts = {"strength": self.unit.unit_strength, "models": self.unit.models, "points": self.unit.points}
        return facts[name] if name in facts else super().fact(name)


class RealmThing(Secret):
    kind = "realm"

    def __init__(self, scene: OnTheMap, realm: Realm) -> None:
        super().__init__(realm, realm.id)
        self.scene, self.realm = scene, realm

    def fact(self, name: str) -> Any:
        if name == "armies":
            return [ArmyThing(self.scene, army) for army in self.scene.world.armies_of(self.id) if army.strength]
        return self.realm.points if name == "points" else super().fact(name)
