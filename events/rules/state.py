"""A map campaign as plain data. Rules run on this; the store loads it and writes back the difference.

All of it is the umpire's knowledge. `knowledge.seen_by` says which parts a realm may be shown.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from campaign.engine.changes import Record, Records
from campaign.engine.story import Line
from events.terrain.hexes import Hex

# Before the first turn; while orders are given; while battles are fought; between turns; after the last.
Phase = Literal["muster", "orders", "battles", "ended", "over"]


@dataclass
class Unit:
    """`models` can fight now. `cost`, `strength` and `wounds` are for one model; `extra` is points for the whole unit.

    Casualties are `down` until they are rolled for, then perhaps `out` of action, and `resting` in the next turn.
    `terms` is the id of a hireling's terms of service. Replacements merge into the unit that they `rejoin`.
    """

    id: str
    name: str
    tier: str
    models: int
    cost: int = 0
    extra: int = 0
    strength: int = 1
    wounds: int = 1
    movement: str = "foot"
    character: bool = False
    scouts: bool = False
    troop: str = ""
    items: list[str] = field(default_factory=list)
    notes: str = ""
    terms: str = ""
    down: int = 0
    out: int = 0
    resting: int = 0
    rejoin: str = ""

    @property
    def origin(self) -> str:
        """The same for every part of one unit."""
        return self.rejoin or self.id

    @property
    def recovering(self) -> int:
        return self.out + self.resting

    @property
    def living(self) -> int:
        return self.models + self.down + self.out + self.resting

    @property
    def points(self) -> int:
        return self.models * self.cost + self.extra if self.models else 0

    @property
    def unit_strength(self) -> int:
        return self.models * self.strength

    def recover(self) -> None:
        """As a turn ends."""
        self.models, self.resting, self.out = self.models + self.resting, self.out, 0


@dataclass
class Realm:
    """`points` are still to spend. `friends` are the realms it offers alliance to. `fallen` can be replaced."""

    id: str
    name: str
    points: int = 0
    friends: list[str] = field(default_factory=list)
    ready: bool = False
    fallen: list[Unit] = field(default_factory=list)


@dataclass
class Army:
    """A realm's army, or with no `realm` a `horde`, or a cult's `defenders` or `raiders`.

    `route` is its orders, and what is left of them stands next turn; `attack` is for a neutral garrison at its end.
    `lost` is the turn in which it lost its way, and `hungry` the number of turns running that it has had no supply.
    `came_from` and the tick at which it `arrived` are of this turn. Raiders have a `home`, and may be `returning`.
    One that has retreated, or stands off after a draw, is `spent`: it fights and takes nothing more this turn.
    """

    id: str
    name: str
    at: Hex
    realm: str = ""
    kind: Literal["realm", "horde", "defenders", "raiders"] = "realm"
    units: list[Unit] = field(default_factory=list)
    garrison: bool = False
    route: list[Hex] = field(default_factory=list)
    attack: bool = False
    lost: int = 0
    hungry: int = 0
    came_from: Hex | None = None
    arrived: int = 0
    home: Hex | None = None
    returning: bool = False
    spent: bool = False

    @property
    def strength(self) -> int:
        return sum(unit.unit_strength for unit in self.units)

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    @property
    def standing(self) -> list[Unit]:
        return [unit for unit in self.units if unit.models]


@dataclass
class Holding:
    """What has become of one of the land's sites. A site without one is neutral. A `home` is a starting landmark."""

    id: str
    at: Hex
    realm: str = ""
    home: bool = False
    cult: bool = False
    searched: bool = False


@dataclass
class Marker:
    """An event that goes on. `rule` is its id in the pack's weather, finds, cults, skirmishes or procedures.

    Weather covers a `radius` `until` the end of a turn. A find has a `worth`, and may be being `dug` by a `digger`.
    Once it is `gone` (that turn's number) it lingers as a rumour for the realms that do not `know`. A cult has a
    `mark`. An `aftermath` is a skirmish that waits for a battle, and `later` a procedure that waits for movement.
    """

    id: str
    kind: Literal["weather", "find", "cult", "aftermath", "later"]
    rule: str
    name: str
    at: Hex
    radius: int = 0
    until: int = 0
    worth: int = 0
    digger: str = ""
    dug: int = 0
    gone: int = 0
    know: list[str] = field(default_factory=list)
    mark: str = ""


@dataclass
class Sighting:
    """Something that a realm saw in the last movement: its place and size band, and nothing that tells whose it is."""

    id: str
    realm: str
    at: Hex
    band: str
    turn: int


@dataclass
class Visit:
    """A realm's dealings with a neutral settlement this turn: whether it `asked` and `may_pass`, and the `garrison`."""

    id: str
    realm: str
    at: Hex
    asked: bool = False
    may_pass: bool = False
    garrison: list[Unit] = field(default_factory=list)


@dataclass
class Side:
    """One side on the table: `armies` from the map, or generated `units`. `seen_by` fills in `units` for both."""

    name: str
    realms: list[str] = field(default_factory=list)
    armies: list[str] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)


@dataclass
class Task:
    """Something that the players of `realms` must do. `notes` are its special rules.

    It `holds` up movement or the end of the turn, or neither. `tasks.py` says how each kind is answered.
    A `held` battle has been reported, and waits unseen, with its `winner` and `casualties`, for an aftermath.
    """

    id: str
    kind: Literal["battle", "skirmish", "aftermath", "horde", "reinforce", "equipment", "item", "held"]
    title: str
    realms: list[str]
    turn: int
    holds: Literal["movement", "turn", ""] = ""
    at: Hex | None = None
    notes: list[str] = field(default_factory=list)
    rule: str = ""
    sides: list[Side] = field(default_factory=list)
    army: str = ""
    points: int = 0
    models: int = 0
    characters: int = 0
    tiers: list[str] = field(default_factory=list)
    replacing: bool = False
    winner: int | None = None
    casualties: dict[str, int] = field(default_factory=dict)


@dataclass
class Relic:
    """A magic item of which the campaign has only one. The unit that bears it has its name among its `items`."""

    id: str
    name: str
    origin: str


@dataclass(frozen=True)
class Report:
    """What happened, for an `audience` of realms. None is everyone; none at all is the all-seeing organiser alone."""

    kind: str
    title: str
    audience: tuple[str, ...] | None
    lines: list[Line]


PARTS: dict[str, tuple[str, type]] = {
    "realm": ("realms", Realm),
    "army": ("armies", Army),
    "holding": ("holdings", Holding),
    "marker": ("markers", Marker),
    "sighting": ("sightings", Sighting),
    "visit": ("visits", Visit),
    "task": ("tasks", Task),
    "relic": ("relics", Relic),
}


@dataclass
class World:
    """Each part is kept by its id. `event` names this turn's event and `event_at` is its place; both are public."""

    id: str
    turn: int = 0
    phase: Phase = "muster"
    event: str = ""
    event_at: Hex | None = None
    realms: dict[str, Realm] = field(default_factory=dict)
    armies: dict[str, Army] = field(default_factory=dict)
    holdings: dict[str, Holding] = field(default_factory=dict)
    markers: dict[str, Marker] = field(default_factory=dict)
    sightings: dict[str, Sighting] = field(default_factory=dict)
    visits: dict[str, Visit] = field(default_factory=dict)
    tasks: dict[str, Task] = field(default_factory=dict)
    relics: dict[str, Relic] = field(default_factory=dict)

    def allied(self, one: str, other: str) -> bool:
        """A realm counts as its own ally."""
        if one not in self.realms or other not in self.realms:
            return False
        return one == other or (other in self.realms[one].friends and one in self.realms[other].friends)

    def bloc(self, *realms: str) -> tuple[str, ...]:
        """These realms and their allies."""
        return tuple(other for other in self.realms if any(self.allied(realm, other) for realm in realms))

    def hostile(self, one: Army, other: Army) -> bool:
        """Hordes and cults fight the realms, and leave one another alone."""
        return bool(one.realm or other.realm) and not self.allied(one.realm, other.realm)

    def armies_of(self, realm: str) -> list[Army]:
        return [army for army in self.armies.values() if army.realm == realm]

    def armies_at(self, at: Hex) -> list[Army]:
        return [army for army in self.armies.values() if army.at == at]

    def holding_at(self, at: Hex) -> Holding | None:
        return next((holding for holding in self.holdings.values() if holding.at == at), None)

    def marked(self, kind: str) -> list[Marker]:
        return [marker for marker in self.markers.values() if marker.kind == kind]

    def records(self) -> Records:
        """Plain JSON by kind and id, sharing nothing with the world. The kinds are `world` and those of `PARTS`."""
        own = {"turn": self.turn, "phase": self.phase, "event": self.event}
        records = {("world", self.id): own | {"event_at": list(self.event_at) if self.event_at else None}}
        for kind, (name, shape) in PARTS.items():
            for id, part in getattr(self, name).items():
                records[kind, id] = _adapter(shape).dump_python(part, mode="json", exclude={"id"})
        return records

    @classmethod
    def from_records(cls, records: Iterable[tuple[tuple[str, str], Record]]) -> "World":
        """The reverse of `records().items()`. Parts keep the order in which they come."""
        world = cls("")
        for (kind, id), record in records:
            if kind == "world":
                world.id, world.turn, world.phase, world.event = id, record["turn"], record["phase"], record["event"]
                world.event_at = Hex(*record["event_at"]) if record["event_at"] else None
            else:
                name, shape = PARTS[kind]
                getattr(world, name)[id] = _adapter(shape).validate_python({**record, "id": id})
        return world


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
