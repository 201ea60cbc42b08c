"""The sections of a pack for a game played with warbands."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from campaign.engine.expressions.glossary import Glossary
from campaign.engine.expressions.parsing import Fact, Sentence
from campaign.engine.packs.labels import EVENTS, SETTINGS, Label, Section
from campaign.engine.packs.references import ProcedureId
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Rule, Summary
from rosters.schema import new_warbands
from rosters.schema.battles import BattleScenario, Screen
from rosters.schema.combat import Combat
from rosters.schema.districts import CityMap, District
from rosters.schema.fighters import FighterType, Lore, Role, Skill, SpecialRule, WarbandType
from rosters.schema.glossary import glossary_of
from rosters.schema.items import Category, ItemRule, Keyword, Listing
from rosters.schema.labels import FIGHTERS, FORMULA, GEAR, MANY, TESTS, THINGS, on_lists
from rosters.schema.traits import (
    Characteristic,
    EffectRule,
    ItemId,
    Limit,
    Price,
)


class Figure(Rule):
    """A number worked out from the roster, such as its rating."""

    name: str
    value: Annotated[Fact, Label("Formula", FORMULA)]
    text: str = ""
    in_words: Summary = ""

    at_rest = amounts = ("value",)
    usual = ["text"]


class Scale(Rule):
    """How a characteristic goes. An advance adds `step`: with a minus lower is better, and with 0 it has none."""

    step: Annotated[int, Label("An advance adds", "With a minus, lower is better. With 0 it never advances.")] = 1
    suffix: Annotated[str, Field(max_length=3), Label("Written after the number")] = ""


class Due(Rule):
    """Something to settle about each warrior who meets `if`, before he next fights."""

    name: str
    if_: Annotated[Fact, Label("For each $warrior where")]
    run: ProcedureId

    at_rest = ("if_",)


class Action(Rule):
    """Something that a `warrior` may do between battles, if one of his traits allows it."""

    name: str
    text: Annotated[Sentence, Label("What is at stake")]
    button: Annotated[str, Field(max_length=20)] = "Do it"
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []
    run: ProcedureId

    at_rest = ("text",)


class SaleTable(Rule):
    """What treasure fetches: a row for each amount sold, a column for each band. `bands` are their largest sizes."""

    bands: Annotated[list[int], Label("Largest $warband in each size band")]
    prices: Annotated[
        list[list[Price]],
        Field(min_length=1),
        Label(
            "Prices",
            "A line for each amount sold, with a price for each band and one for larger $warbands.",
            one="amount sold",
        ),
    ]

    @model_validator(mode="after")
    def _a_price_for_each_band(self) -> Self:
        if any(len(row) != len(self.bands) + 1 for row in self.prices):
            raise ValueError(f"each row needs {len(self.bands) + 1} prices: one for each band, and one for larger")
        return self


_USUAL_SCALE = Scale()
BY_GRADE = ("grade", "grades")


class WarbandRules(Pack, game="warband"):
    entrant_kind: ClassVar[str] = "warband"
    suggestions = {"pick": MANY | THINGS, "each": MANY | THINGS, "test": TESTS}

    characteristics: dict[str, str]
    scales: Annotated[
        dict[Characteristic, Scale],
        Section("Steps of advances", "For those that do not simply go up by 1.", one="characteristic"),
    ] = {}
    resources: dict[str, str]
    tags: dict[str, str] = {}
    modifiers: dict[str, str] = {}
    marks: dict[str, str] = {}
    moments: dict[str, str] = {}
    figures: Annotated[
        dict[str, Figure],
        Section("$Rating and rout", "The formulas for a whole $warband.", one="formula"),
    ]
    warrior_figures: Annotated[
        dict[str, Figure],
        Section("$A_warrior's $rating and save", "The formulas for one $warrior.", one="formula"),
    ] = {}
    warrior_limits: Annotated[
        list[Limit], Section("What $a_warrior may carry", "Limits that hold for everyone.", one="limit", group=SETTINGS)
    ] = []
    thresholds: Annotated[
        dict[Role, list[int]],
        Section("$Experience for advances", "The totals at which an advance is due.", one="track", group=SETTINGS),
    ] = {}
    sale: Annotated[
        SaleTable | None,
        Section("Selling treasure", "What it fetches, by amount and $warband size.", one="table", group=GEAR),
    ] = None
    maximums: Annotated[
        dict[str, dict[Characteristic, int]],
        Section("Highest characteristics", "How far each race can advance.", one="race", group=FIGHTERS),
    ] = {}
    categories: Annotated[dict[str, Category], Section("Categories of item", one="category")] = {}
    items: Annotated[
        dict[str, ItemRule],
        Section(
            "Items",
            "Weapons, armour, equipment and finds.",
            one="item",
            group=GEAR,
            shelved_by=("category", "categories"),
            in_order=True,
            note=on_lists,
        ),
    ] = {}
    keywords: Annotated[
        dict[str, Keyword], Section("Keywords", "Rules that weapons and armour share.", one="keyword", group=GEAR)
    ] = {}
    equipment_lists: Annotated[
        dict[str, dict[ItemId, Listing]],
        Section("Equipment lists", "What each $fighter may start with, and at what price.", one="list", group=GEAR),
    ] = {}
    skill_lists: Annotated[dict[str, str], Section("$Skill lists", one="entry")] = {}
    skills: Annotated[
        dict[str, Skill],
        Section("$Skills", "What $heroes learn.", one="$skill", group=FIGHTERS, shelved_by=("list", "skill_lists")),
    ] = {}
    skill_limits: Annotated[
        list[Limit], Section("What $a_warrior may learn", "Limits on everyone's $skills.", one="limit", group=SETTINGS)
    ] = []
    hireling_limits: Annotated[
        list[Limit],
        Section("When a hireling may be taken on", "Limits that hold for all.", one="limit", group=SETTINGS),
    ] = []
    dues: Annotated[
        dict[str, Due], Section("Due before $a_battle", "What a new $warrior must roll or pick.", one="thing due")
    ] = {}
    between_battles: Annotated[
        dict[str, Action], Section("Between $battles", "What some $warriors may do at the trading post.", one="action")
    ] = {}
    special_rules: Annotated[
        dict[str, SpecialRule],
        Section("Special rules", "What types of $fighter do on the table.", one="special rule", group=FIGHTERS),
    ] = {}
    battle_scenarios: Annotated[
        dict[str, BattleScenario],
        Section("Scenarios", "Their briefings, objectives and rewards.", one="scenario", group=EVENTS),
    ] = {}
    districts: Annotated[
        dict[Annotated[str, Field(max_length=80)], District],
        Field(max_length=100),
        Section("Districts", "The city map: its places, links and benefits.", one="district", group=EVENTS),
    ] = {}
    city_map: Annotated[
        CityMap, Section("The city map's rules", "Tolls, and what control leads to.", one="map", group=SETTINGS)
    ] = CityMap.model_construct()
    battle_screen: Annotated[
        Screen | None, Section("The battle screen", "Wounds, states and rout tests.", one="screen", group=SETTINGS)
    ] = None
    combat: Annotated[
        Combat | None,
        Section("Combat charts", "What is needed to hit and to wound.", one="set of charts", group=SETTINGS),
    ] = None
    grades: Annotated[dict[str, str], Section("Grades of $warband", one="grade")] = {}
    lores: Annotated[
        dict[str, Lore], Section("Spells and prayers", "Each lore with its spells.", one="lore", group=FIGHTERS)
    ] = {}
    effects: Annotated[
        dict[str, EffectRule],
        Section("Curses and blessings", "Ready-made effects that last.", one="effect", group=EVENTS),
    ] = {}
    warbands: Annotated[
        dict[str, WarbandType],
        Section(
            "$Warband_types",
            "Their gold, sizes and types of $fighter.",
            one="$warband_type",
            starter=new_warbands.starter,
            guide=new_warbands.guide,
            group=FIGHTERS,
            shelved_by=BY_GRADE,
        ),
    ]
    hired_swords: Annotated[
        dict[str, FighterType],
        Section(
            "Hired swords",
            "Fees, upkeep, and who may hire them.",
            one="hired sword",
            group=FIGHTERS,
            shelved_by=BY_GRADE,
        ),
    ] = {}
    dramatis_personae: Annotated[
        dict[str, FighterType],
        Section(
            "Dramatis Personae",
            "Named characters, who must be sought out.",
            one="character",
            group=FIGHTERS,
            shelved_by=BY_GRADE,
        ),
    ] = {}
    other_fighters: Annotated[
        dict[str, FighterType],
        Section("Other $fighters", "Those who join only through an encounter.", one="$fighter", group=FIGHTERS),
    ] = {}
    names: Annotated[dict[str, list[str]], Section("Suggested names", one="list of names")] = {}
    spellings: Annotated[
        dict[str, list[str]],
        Section("Spellings in imports", "What else players write for a type, or a word in its name.", one="name"),
    ] = {}

    @property
    def has_groups(self) -> bool:
        """Otherwise each henchman is an entry of his own, as a Hero is."""
        return self.numbers.get("group_size", 1) > 1

    @property
    def on_the_map(self) -> bool:
        """Whether its battles are fought in districts."""
        return bool(self.districts and self.numbers.get("city_map"))

    @property
    def hirelings(self) -> dict[str, FighterType]:
        return self.hired_swords | self.dramatis_personae

    def scenario_named(self, name: str) -> BattleScenario | None:
        wanted = name.strip().casefold()
        return next((each for each in self.battle_scenarios.values() if each.name.casefold() == wanted), None)

    def scale(self, characteristic: str) -> Scale:
        return self.scales.get(characteristic) or _USUAL_SCALE

    def glossary(self) -> Glossary:
        return glossary_of(self, super().glossary())
