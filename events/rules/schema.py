"""The sections of a map campaign's pack."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from campaign.engine.expressions.glossary import Glossary
from campaign.engine.expressions.parsing import Expression, Fact
from campaign.engine.packs.labels import EVENTS, SETTINGS, Label, Section
from campaign.engine.packs.references import ProcedureId, TableId, refers_to
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Rule, Steps
from events.rules.glossary import map_glossary
from events.rules.labels import LAND, TROOPS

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

    turns: Annotated[Positive, Label("Turns in all")]
    starting_points: Annotated[Count, Label("Points that a realm starts with")]
    events: Annotated[TableId, Label("Event table")]
    begins: Annotated[ProcedureId | None, Label("Procedure as each turn begins")] = None
    ends: Annotated[ProcedureId | None, Label("Procedure as each turn ends")] = None
    rumours_last: Annotated[
        Count, Label("Turns that a rumour lasts", "For so long after a find is taken, rivals still see it.")
    ] = 3


class Location(Rule):
    """The dice that place an event on a map of this size."""

    columns: Positive
    rows: Positive
    across: Annotated[Expression, Label("Dice for the column")]
    down: Annotated[Expression, Label("Dice for the row")]

    amounts = ("across", "down")


class Terrain(Rule):
    name: Name
    cost: Annotated[Positive, Label("Movement points to enter")] = 1
    closed: Annotated[bool, Label("No army can enter")] = False
    cover: Annotated[int, Label("To be sighted in it")] = 0

    usual = ["cost", "cover", "closed"]


class Movement(Rule):
    name: Name
    points: Annotated[int, Field(ge=1, le=40), Label("Movement points a turn")]
    flies: bool = False


class Marching(Rule):
    """One point buys `road_hexes` along a road. On the scatter die, up to `scatter_hits` is a hit."""

    road_hexes: Annotated[int, Field(ge=1, le=4), Label("Hexes of road for one point")]
    flying_cost: Annotated[Positive, Label("Points a hex when flying")]
    scatter_hits: Annotated[int, Field(ge=0, le=6), Label("A lost army stays put on a D6 up to")]


class Sight(Rule):
    dice: Expression
    needs: Annotated[int, Label("Total needed")]
    range: Annotated[int, Field(ge=0, le=10), Label("Range in hexes")]
    each_hex: Annotated[int, Label("Modifier for each hex of distance")]
    scouts: Annotated[int, Label("Modifier for having scouts")]

    amounts = ("dice",)


class SizeBand(Rule):
    """From unit strength `least` up to the next band."""

    name: Name
    least: Annotated[Count, Label("From unit strength")]
    modifier: Annotated[int, Label("To be sighted")] = 0

    usual = ["modifier"]


class Supply(Rule):
    reach: Annotated[Count, Label("Longest supply line, in movement points")]
    starves_from: Annotated[Positive, Label("Turns without supply until losses begin")]
    loses: Annotated[Expression, Label("Models that each unit then loses a turn")]

    amounts = ("loses",)


class Casualties(Rule):
    """A D6 for each model."""

    winner_adds: Annotated[int, Label("The winner adds")]
    dead_up_to: Annotated[int, Label("Dead up to")]
    out_up_to: Annotated[int, Label("Out of action up to")]


class Neutrals(Rule):
    """Garrisons: at least `core_percent` of the points are `core`, and `militia_percent` of those are `militia`."""

    army_list: ArmyListId
    leader: TroopId | None = None
    core: Annotated[TierId, Label("The core tier", "A new army of reinforcements needs a unit of it, too.")]
    core_percent: Annotated[Percent, Label("Least per cent of core")]
    militia: TroopId
    militia_percent: Annotated[Percent, Label("Least per cent of the core that is militia")]
    permission_on: Annotated[int, Field(ge=1, le=7), Label("Permission is given on a D6 of at least")]


class Landmark(Rule):
    """A `settlement` gives supply and takes a garrison. While neutral it has a `garrison` of so many points."""

    name: Name
    score: Annotated[Count, Label("Counts towards victory")] = 0
    held: Annotated[bool, Label("A realm can hold it")] = True
    settlement: Annotated[bool, Label("Gives supply, and takes a garrison")] = False
    garrison: Annotated[Expression | None, Label("Points of its neutral garrison", "Such as 6D6x100.")] = None
    bars_the_way: Annotated[bool, Label("Closed while neutral")] = False
    siege: Annotated[list[str], Label("Special rules when it is attacked")] = []
    yields: Annotated[Expression | None, Label("Points that it pays a turn")] = None
    searched: Annotated[Steps, Label("For the first army to search it")] = []

    amounts = ("garrison", "yields")
    usual = ["score", "garrison", "siege"]


class Tier(Rule):
    name: Name
    character: Annotated[bool, Label("These are characters")] = False


class ArmyList(Rule):
    """One that is not `rolled` never comes up as a random army list."""

    name: Name
    rolled: Annotated[bool, Label("Can come up as a random army list")] = True


class Extra(Rule):
    """Its points are for the unit, or for `each` model."""

    name: Name
    points: Count = 0
    each: Annotated[bool, Label("The points are for each model")] = False


class Troop(Rule):
    """`marks` has what each of a cult's marks costs it."""

    name: Name
    army_list: ArmyListId
    tier: TierId
    points: Annotated[Positive, Label("Points a model")]
    least: Annotated[Positive, Label("Smallest unit")] = 1
    strength: Annotated[Positive, Label("Unit strength a model")] = 1
    wounds: Annotated[Positive, Label("Wounds a model")] = 1
    movement: MovementId = "foot"
    scouts: bool = False
    war_machine: bool = False
    extras: Annotated[dict[str, Extra], Label(one="extra")] = {}
    marks: Annotated[dict[str, Count], Label("Points for each of a cult's marks")] = {}

    usual = ["least", "strength", "wounds", "movement", "extras"]


class MagicItem(Rule):
    name: Name
    points: Count


class Levy(Rule):
    """So many `units` of a troop, or without one of the mark's daemons. Each unit's size is rolled apart."""

    troop: Annotated[TroopId | None, Label("Troop", "Leave it empty for the daemons of a cult's mark.")] = None
    units: Annotated[Expression, Label("How many units", "Such as 1 or D6.")] = Expression("1")
    models: Annotated[Expression, Label("Models in each", "Such as 3D6.")] = Expression("1")
    least: Annotated[Positive, Label("At least")] = 1
    extras: Annotated[list[str], Label("Extras, by their ids", one="extra")] = []
    extras_from_size: Annotated[dict[str, Positive], Label("Extras for a unit of at least this size")] = {}
    on_doubles: Annotated[TroopId | None, Label("Troop instead, on any double")] = None
    marked: Annotated[bool, Label("Bears the cult's mark")] = False
    wizard: Annotated[bool, Label("Has the mark's lore")] = False

    amounts = ("units", "models")
    usual = ["troop", "units", "models", "least"]


class Force(Rule):
    name: Name
    levies: Annotated[list[Levy], Field(min_length=1, max_length=40), Label("Units", one="unit")]


class Skirmish(Rule):
    """`criteria` picks the armies that it can befall. One fought `after_battle` is over that battle's casualties.

    Each side that plays can turn up `most_loot` points. A side that finds no rival takes the steps `unopposed`.
    """

    name: Name
    text: str = ""
    notes: Annotated[list[str], Label("Special rules")] = []
    force: Annotated[ForceId | None, Label("Fought against")] = None
    most_points: Annotated[Count, Label("Most points that a side brings")] = 0
    most_strength: Annotated[Count, Label("Most unit strength that a side brings")] = 0
    most_loot: Annotated[Count, Label("Most points to be picked up, for each side")] = 0
    to_the_death: Annotated[bool, Label("There is no draw")] = False
    criteria: Annotated[Fact | None, Label("Criteria", "Which armies it can befall, such as army.on_bridge.")] = None
    after_battle: Annotated[bool, Label("Fought over the casualties of $a_battle")] = False
    unopposed: Annotated[Steps, Label("Instead, if there is no rival")] = []
    ruling: str = ""

    usual = ["text", "notes", "force"]


class Service(Rule):
    """A hireling's. His casualties are never rolled for: they leave."""

    name: Name
    text: str = ""
    leaves_unless_victorious: Annotated[bool, Label("Leaves after $a_battle that is not won")] = False
    leaves_if_wounded: Annotated[bool, Label("Leaves if wounded")] = False
    may_change_sides: bool = False


class Find(Rule):
    """Something that waits on the map. It may have to be sighted, as of `strength`, dug for, or fought over."""

    name: Name
    text: str = ""
    strength: Annotated[Count, Label("Must be sighted, as of unit strength")] = 0
    dig_turns: Annotated[Count, Label("Turns of digging")] = 0
    diggers_stay: Annotated[bool, Label("The digging army must stay")] = False
    contest: Annotated[SkirmishId | None, Label("Skirmish for the sides that reach it")] = None
    found: Annotated[Steps, Label("For the army that gets it")] = []
    ruling: str = ""

    usual = ["text", "found"]


class Weather(Rule):
    name: Name
    text: str = ""
    turns: Annotated[Positive, Label("Turns that it lasts")] = 1
    halves_movement: bool = False
    grounds_flyers: bool = False
    sighting: Annotated[int, Label("Modifier to sighting")] = 0

    usual = ["text", "turns", "halves_movement", "grounds_flyers", "sighting"]


class Mark(Rule):
    """`faces` are its share of the die. Without `daemons` or a `lore` of its own, they are rolled for."""

    name: Name
    faces: Annotated[int, Field(ge=1, le=20), Label("Faces of the die")] = 1
    daemons: TroopId | None = None
    lore: Annotated[str, Label("Lore", "Leave it empty to roll one.")] = ""


class Cult(Rule):
    """It rises in one of the `seats`, and raids the `targets`."""

    name: Name
    seats: Annotated[list[LandmarkId], Label("Rises in")]
    targets: Annotated[list[LandmarkId], Label("Raids")]
    defenders: ForceId
    raiders: ForceId
    marks: Annotated[dict[str, Mark], Field(min_length=1, max_length=20)]
    lores: Annotated[list[Name], Field(min_length=1), Label("Lores to roll among")]
    in_the_streets: Annotated[str, Label("Special rule in a settlement")] = ""
    on_the_road: Annotated[str, Label("Special rule elsewhere")] = ""


class PlaceNames(Rule):
    first: Annotated[list[Annotated[str, Field(min_length=1, max_length=20)]], Field(min_length=1), Label("Beginnings")]
    endings: Annotated[
        dict[str, Annotated[list[Annotated[str, Field(min_length=1, max_length=19)]], Field(min_length=1)]],
        Label("Endings, by kind of landmark"),
    ]


class MapRules(Pack, game="map"):
    suggestions = {"each": {"realms": "The realms"}}
    # An event is played through in one go, so nothing in it may stop to ask.
    lacks: ClassVar[tuple[str, ...]] = ("choose", "errand", "gather", "next", "number", "pick", "pick_row")

    game: Literal["map"]
    season: Annotated[
        Season, Section("The campaign", "Its length, starting points and event table.", one="setting", group=SETTINGS)
    ]
    locations: Annotated[
        dict[str, Location],
        Section("Location dice", "Where an event falls, by the size of the map.", one="size of map", group=LAND),
    ] = {}
    terrains: Annotated[
        dict[str, Terrain],
        Section("Terrain", "What each costs to enter, and how well it hides.", one="terrain", group=LAND),
    ]
    movements: Annotated[
        dict[str, Movement],
        Field(min_length=1),
        Section("Movement points", "On foot, mounted and flying.", one="kind of movement", group=SETTINGS),
    ]
    marching: Annotated[
        Marching,
        Section("Roads, flying and drifting", "What they cost, and the scatter die.", one="setting", group=SETTINGS),
    ]
    sight: Annotated[
        Sight, Section("Sighting", "The roll, its range and its modifiers.", one="setting", group=SETTINGS)
    ]
    size_bands: Annotated[
        dict[str, SizeBand],
        Field(min_length=1),
        Section("Size bands", "What a sighting tells, and how size helps it.", one="size band", group=SETTINGS),
    ]
    supply: Annotated[
        Supply, Section("Supply", "How far it reaches, and what hunger costs.", one="setting", group=SETTINGS)
    ]
    casualties: Annotated[
        Casualties, Section("Casualties", "The roll for each model lost.", one="setting", group=SETTINGS)
    ]
    neutrals: Annotated[
        Neutrals, Section("Neutral garrisons", "What they are made of, and asking to pass.", one="setting", group=LAND)
    ]
    landmarks: Annotated[
        dict[str, Landmark],
        Section("Landmarks", "Their garrisons, siege rules, yields and scores.", one="landmark", group=LAND),
    ]
    unit_tiers: Annotated[dict[str, Tier], Section("Tiers", "Core, special and so on.", one="tier", group=TROOPS)]
    army_lists: Annotated[
        dict[str, ArmyList],
        Section("Army lists", "The books that troops and stashes come from.", one="army list", group=TROOPS),
    ]
    troops: Annotated[
        dict[str, Troop],
        Section(
            "Troops",
            "Units and war machines, with points.",
            one="troop",
            group=TROOPS,
            shelved_by=("army_list", "army_lists"),
        ),
    ]
    magic_items: Annotated[
        dict[str, MagicItem],
        Section("Common magic items", "For sale, and found in stashes.", one="magic item", group=TROOPS),
    ] = {}
    item_categories: Annotated[
        list[Name], Section("Categories of magic item", "Rolled for an uncommon item.", one="category", group=TROOPS)
    ] = []
    forces: Annotated[
        dict[str, Force],
        Section("Generated forces", "Ambushers, cultists and others that dice make.", one="force", group=EVENTS),
    ] = {}
    skirmishes: Annotated[
        dict[str, Skirmish],
        Section("Skirmishes", "Small fights, their special rules and criteria.", one="skirmish", group=EVENTS),
    ] = {}
    terms_: Annotated[
        dict[str, Service], Section("Terms of service", "When a giant or an ogre leaves.", one="terms", group=EVENTS)
    ] = {}
    finds: Annotated[
        dict[str, Find], Section("Finds", "Gold, stashes and creatures that wait on the map.", one="find", group=EVENTS)
    ] = {}
    weather: Annotated[
        dict[str, Weather], Section("Weather", "What storm and fog do.", one="weather", group=EVENTS)
    ] = {}
    cults: Annotated[
        dict[str, Cult], Section("Cults", "Where they rise, their forces and their marks.", one="cult", group=EVENTS)
    ] = {}
    place_names: Annotated[
        PlaceNames, Section("Place names", "What a new map's settlements are called.", one="setting", group=LAND)
    ]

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
