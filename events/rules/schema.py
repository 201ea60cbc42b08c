"""The sections of a map campaign's pack."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from campaign.engine.expressions import Expression, Fact
from campaign.engine.glossary import Glossary
from campaign.engine.references import ProcedureId, TableId, refers_to
from campaign.engine.schema import Pack
from campaign.engine.steps import Rule, Steps
from events.rules.glossary import map_glossary

Count = Annotated[int, Field(ge=0, le=100_000)]
Positive = Annotated[int, Field(ge=1, le=1_000)]
Percent = Annotated[int, Field(ge=0, le=100)]
Name = Annotated[str, Field(min_length=1, max_length=80)]
ArmyListId = Annotated[str, refers_to("army_lists")]
CultId = Annotated[str, refers_to("cults")]
FindId = Annotated[str, refers_to("finds")]
ForceId = Annotated[str, refers_to("forces")]
LandmarkId = Annotated[str, refers_to("landmarks")]
MovementId = Annotated[str, refers_to("movements")]
SkirmishId = Annotated[str, refers_to("skirmishes")]
TermsId = Annotated[str, refers_to("terms")]
TierId = Annotated[str, refers_to("unit_tiers")]
TroopId = Annotated[str, refers_to("troops")]
WeatherId = Annotated[str, refers_to("weather")]


class Season(Rule):
    """`events` is rolled on every turn, after the procedure that it `begins` with."""

    turns: Positive
    starting_points: Count
    events: TableId
    begins: ProcedureId | None = None
    ends: ProcedureId | None = None
    rumours_last: Count = 3


class Location(Rule):
    """The dice that place an event on a map of this size."""

    columns: Positive
    rows: Positive
    across: Expression
    down: Expression

    amounts = ("across", "down")


class Terrain(Rule):
    name: Name
    cost: Positive = 1
    closed: bool = False
    cover: int = 0


class Movement(Rule):
    name: Name
    points: Annotated[int, Field(ge=1, le=40)]
    flies: bool = False


class Marching(Rule):
    """One point buys `road_hexes` along a road. On the scatter die, up to `scatter_hits` is a hit."""

    road_hexes: Annotated[int, Field(ge=1, le=4)]
    flying_cost: Positive
    scatter_hits: Annotated[int, Field(ge=0, le=6)]


class Sight(Rule):
    dice: Expression
    needs: int
    range: Annotated[int, Field(ge=0, le=10)]
    each_hex: int
    scouts: int

    amounts = ("dice",)


class SizeBand(Rule):
    """From unit strength `least` up to the next band."""

    name: Name
    least: Count
    modifier: int = 0


class Supply(Rule):
    reach: Count
    starves_from: Positive
    loses: Expression

    amounts = ("loses",)


class Casualties(Rule):
    """A D6 for each model."""

    winner_adds: int
    dead_up_to: int
    out_up_to: int


class Neutrals(Rule):
    """Garrisons: at least `core_percent` of the points are `core`, and `militia_percent` of those are `militia`."""

    army_list: ArmyListId
    leader: TroopId | None = None
    core: TierId
    core_percent: Percent
    militia: TroopId
    militia_percent: Percent
    permission_on: Annotated[int, Field(ge=1, le=7)]


class Landmark(Rule):
    """A `settlement` gives supply and takes a garrison. While neutral it has a `garrison` of so many points."""

    name: Name
    score: Count = 0
    held: bool = True
    settlement: bool = False
    garrison: Expression | None = None
    bars_the_way: bool = False
    siege: list[str] = []
    yields: Expression | None = None
    searched: Steps = []

    amounts = ("garrison", "yields")


class Tier(Rule):
    name: Name
    character: bool = False


class ArmyList(Rule):
    """One that is not `rolled` never comes up as a random army list."""

    name: Name
    rolled: bool = True


class Extra(Rule):
    """Its points are for the unit, or for `each` model."""

    name: Name
    points: Count = 0
    each: bool = False


class Troop(Rule):
    """`marks` has what each of a cult's marks costs it."""

    name: Name
    army_list: ArmyListId
    tier: TierId
    points: Positive
    least: Positive = 1
    strength: Positive = 1
    wounds: Positive = 1
    movement: MovementId = "foot"
    scouts: bool = False
    war_machine: bool = False
    extras: dict[str, Extra] = {}
    marks: dict[str, Count] = {}


class MagicItem(Rule):
    name: Name
    points: Count


class Levy(Rule):
    """So many `units` of a troop, or without one of the mark's daemons. Each unit's size is rolled apart."""

    troop: TroopId | None = None
    units: Expression = Expression("1")
    models: Expression = Expression("1")
    least: Positive = 1
    extras: list[str] = []
    extras_from_size: dict[str, Positive] = {}
    on_doubles: TroopId | None = None
    marked: bool = False
    wizard: bool = False

    amounts = ("units", "models")


class Force(Rule):
    name: Name
    levies: Annotated[list[Levy], Field(min_length=1, max_length=40)]


class Skirmish(Rule):
    """`criteria` picks the armies that it can befall. One fought `after_battle` is over that battle's casualties.

    Each side that plays can turn up `most_loot` points. A side that finds no rival takes the steps `unopposed`.
    """

    name: Name
    text: str = ""
    notes: list[str] = []
    force: ForceId | None = None
    most_points: Count = 0
    most_strength: Count = 0
    most_loot: Count = 0
    to_the_death: bool = False
    criteria: Fact | None = None
    after_battle: bool = False
    unopposed: Steps = []
    ruling: str = ""


class Terms(Rule):
    """A hireling's. His casualties are never rolled for: they leave."""

    name: Name
    text: str = ""
    leaves_unless_victorious: bool = False
    leaves_if_wounded: bool = False
    may_change_sides: bool = False


class Find(Rule):
    """Something that waits on the map. It may have to be sighted, as of `strength`, dug for, or fought over."""

    name: Name
    text: str = ""
    strength: Count = 0
    dig_turns: Count = 0
    diggers_stay: bool = False
    contest: SkirmishId | None = None
    found: Steps = []
    ruling: str = ""


class Weather(Rule):
    name: Name
    text: str = ""
    turns: Positive = 1
    halves_movement: bool = False
    grounds_flyers: bool = False
    sighting: int = 0


class Mark(Rule):
    """`faces` are its share of the die. Without `daemons` or a `lore` of its own, they are rolled for."""

    name: Name
    faces: Annotated[int, Field(ge=1, le=20)] = 1
    daemons: TroopId | None = None
    lore: str = ""


class Cult(Rule):
    """It rises in one of the `seats`, and raids the `targets`."""

    name: Name
    seats: list[LandmarkId]
    targets: list[LandmarkId]
    defenders: ForceId
    raiders: ForceId
    marks: Annotated[dict[str, Mark], Field(min_length=1, max_length=20)]
    lores: Annotated[list[Name], Field(min_length=1)]
    in_the_streets: str = ""
    on_the_road: str = ""


class PlaceNames(Rule):
    first: Annotated[list[Annotated[str, Field(min_length=1, max_length=20)]], Field(min_length=1)]
    endings: dict[str, Annotated[list[Annotated[str, Field(min_length=1, max_length=19)]], Field(min_length=1)]]


class MapRules(Pack, game="map"):
    # An event is played through in one go, so nothing in it may stop to ask.
    lacks: ClassVar[tuple[str, ...]] = ("choose", "errand", "gather", "next", "number", "pick", "pick_row")

    game: Literal["map"]
    season: Season
    locations: dict[str, Location] = {}
    terrains: dict[str, Terrain]
    movements: Annotated[dict[str, Movement], Field(min_length=1)]
    marching: Marching
    sight: Sight
    size_bands: Annotated[dict[str, SizeBand], Field(min_length=1)]
    supply: Supply
    casualties: Casualties
    neutrals: Neutrals
    landmarks: dict[str, Landmark]
    unit_tiers: dict[str, Tier]
    army_lists: dict[str, ArmyList]
    troops: dict[str, Troop]
    magic_items: dict[str, MagicItem] = {}
    item_categories: list[Name] = []
    forces: dict[str, Force] = {}
    skirmishes: dict[str, Skirmish] = {}
    terms: dict[str, Terms] = {}
    finds: dict[str, Find] = {}
    weather: dict[str, Weather] = {}
    cults: dict[str, Cult] = {}
    place_names: PlaceNames

    @property
    def tiers(self) -> dict[str, Tier]:
        """The editor knows sections by their keys alone, and in another game `tiers` are something else."""
        return self.unit_tiers

    def glossary(self) -> Glossary:
        return map_glossary(super().glossary(), {id: each.name.lower() for id, each in self.terrains.items()})

    def terrain(self, id: str) -> Terrain:
        """A map may hold a terrain, as an army may a movement, that later rules have dropped."""
        return self.terrains.get(id) or Terrain(name=id.capitalize())

    def landmark(self, kind: str) -> Landmark:
        return self.landmarks.get(kind) or Landmark(name=kind.capitalize(), held=False)

    def movement(self, id: str) -> Movement:
        return self.movements.get(id) or min(self.movements.values(), key=lambda each: each.points)

    def band(self, strength: int) -> str:
        bands = sorted(self.size_bands, key=lambda id: self.size_bands[id].least)
        return next((id for id in reversed(bands) if self.size_bands[id].least <= strength), bands[0])
