"""The sections of a pack for a game played with warbands."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from campaign.engine.expressions.glossary import Glossary
from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.packs.labels import EVENTS, SETTINGS, Label, Section
from campaign.engine.packs.references import ProcedureId, refers_to
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Rule
from rosters.schema.glossary import glossary_of
from rosters.schema.labels import FIGHTERS, FORMULA, GEAR, MANY, TESTS, THINGS, on_lists
from rosters.schema.traits import (
    CategoryId,
    Characteristic,
    EffectRule,
    ItemId,
    LoreId,
    Modifier,
    ResourceId,
    SkillListId,
    TagId,
    Trait,
)

Role = Literal["hero", "henchman", "hired"]
WarbandId = Annotated[str, refers_to("warbands")]
SkillId = Annotated[str, refers_to("skills")]
Price = Annotated[int, Field(ge=0)]


class Limit(Rule):
    """A condition that must hold, and what to tell the player when it does not."""

    need: Annotated[Fact, Label("Allowed only if")]
    says: Annotated[Sentence, Label("What the player is told otherwise")]

    at_rest = ("need", "says")


class Figure(Rule):
    """A number worked out from the roster, such as its rating."""

    name: str
    value: Annotated[Fact, Label("Formula", FORMULA)]
    text: str = ""

    at_rest = amounts = ("value",)
    usual = ["text"]


class Category(Rule):
    """A kind of item. One that is `listed` must be on a warrior's equipment list, unless he has `opened_by`.

    With `own_list_only`, the trading post sells a warband only what is on its lists.
    An `innate` one, such as a mutation, is part of him. Each after his first costs `later_cost` times as much.
    """

    name: str
    listed: bool = False
    own_list_only: Annotated[bool, Label("Sold only to $warbands that list it")] = False
    opened_by: Modifier | None = None
    innate: bool = False
    later_cost: int = 1


class SpecialPrice(Rule):
    """Another price or rarity, for buyers who meet `if`. A rarity of 0 is common."""

    if_: Annotated[Fact, Label("For buyers where")]
    cost: Annotated[Price | None, Label("Price")] = None
    cost_dice: Annotated[Expression | None, Label("Plus dice", "Such as 2D6.")] = None
    rarity: int | None = None

    at_rest = ("if_",)
    amounts = ("cost_dice",)
    usual = ["cost", "rarity"]


class ItemRule(Trait):
    """`for_sale` items are at the trading post. A `fixed` one stays with its bearer; a `unique` one exists once.

    It is open to a Hero whose equipment list has one of `listed_with`, and with `for_henchmen` to a henchman too.
    Its `use_button` plays the procedure `use`, for any warband or for those with one of the tags `used_by`.
    """

    name: str
    text: str = ""
    category: CategoryId
    cost: Annotated[Price, Label("Price")] = 0
    cost_dice: Annotated[Expression | None, Label("Plus dice", "Such as 2D6.")] = None
    rarity: Annotated[int, Label("Rarity", "0 is common.")] = 0
    for_sale: Annotated[bool, Label("Sold at the trading post")] = True
    terms: Annotated[list[SpecialPrice], Label("Special prices", one="special price")] = []
    sellable: Annotated[bool, Label("Can be sold")] = True
    sells_for: Expression | None = None
    counts_as: ItemId | None = None
    listed_with: Annotated[list[ItemId], Label("Open to whoever has one of these on his list")] = []
    brace_of: ItemId | None = None
    tags: list[TagId] = []
    also_called: list[str] = []
    strength: int | None = None
    save: Annotated[int | None, Label("Armour save")] = None
    only_warbands: Annotated[list[WarbandId], Label("Only for these $warbands")] = []
    not_warbands: Annotated[list[WarbandId], Label("Not for these $warbands")] = []
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []
    for_henchmen: Annotated[bool, Label("Henchmen may carry it")] = False
    fixed: Annotated[bool, Label("Stays with its bearer")] = False
    unique: Annotated[bool, Label("Only one exists")] = False
    works_in_stash: Annotated[bool, Label("Works from the stash")] = False
    use: Annotated[ProcedureId | None, Label("Procedure when it is used")] = None
    use_button: Annotated[str, Label("Button that uses it")] = "Use"
    used_by: Annotated[list[TagId], Label("Used only by $warbands with these tags")] = []

    amounts = ("modifies", "cost_dice", "sells_for")
    usual = ["text", "cost", "cost_dice", "rarity", "for_sale"]


class Listing(Rule):
    """An item's place on an equipment list. It may be written as just the price."""

    cost: Annotated[Price, Label("Price")]
    heroes_only: bool = False
    founding_only: Annotated[bool, Label("Only when founding")] = False

    @model_validator(mode="before")
    @classmethod
    def _from_price(cls, written: object) -> object:
        return written if isinstance(written, dict) else {"cost": written}


class Skill(Trait):
    name: str
    text: str = ""
    list_: Annotated[SkillListId, Label("$Skill list")]
    repeatable: Annotated[bool, Label("Can be learned again")] = False
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []

    usual = ["text", "modifies"]


class Spell(Rule):
    name: str
    difficulty: int | None = None
    text: str = ""

    usual = ["difficulty", "text"]


class Lore(Rule):
    """Spells or prayers, in the order of the die that picks one."""

    name: str
    prayers: bool = False
    spells: Annotated[dict[str, Spell], Field(min_length=2), Label(one="spell")]


class FighterType(Trait):
    """`pace` multiplies the experience needed for each advance; 0 means that he gains none.

    His starting `experience` earns no advances, except for `advances_due`.
    With no `equipment` list he takes nothing of a listed category, and as a promoted henchman nothing at all.
    """

    name: str
    text: str = ""
    role: Role
    cost: Annotated[Price, Label("Cost to hire")] = 0
    min: Annotated[int, Label("At least")] = 0
    max: Annotated[int | None, Label("At most")] = None
    group_size: int | None = None
    for_hire: Annotated[bool, Label("Can be hired")] = True
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []
    profile: dict[Characteristic, int] = {}
    maximums: Annotated[Annotated[str, refers_to("maximums")] | None, Label("Race, for highest characteristics")] = None
    experience: Annotated[int, Label("Starting $experience")] = 0
    advances_due: Annotated[int, Label("Advances to take at once")] = 0
    pace: Annotated[int, Label("Pace of advances", "2 is half as fast; 0 is never.")] = 1
    skill_lists: list[SkillListId] = []
    barred_lists: list[SkillListId] = []
    skills: Annotated[list[SkillId], Label(one="$skill")] = []
    lore: LoreId | None = None
    spells: Annotated[int, Label("Spells at the start")] = 0
    equipment: Annotated[Annotated[str, refers_to("equipment_lists")] | None, Label("Equipment list")] = None
    items: Annotated[list[ItemId], Label("Comes with", one="item")] = []
    kits: Annotated[list[list[ItemId]], Label("Comes with one of these kits", one="kit")] = []
    barred_gear: list[CategoryId] = []
    leader: Annotated[bool, Label("Leads the $warband")] = False
    tags: list[TagId] = []
    rating: Annotated[int | None, Label("Own $rating", "Before $experience. Leave it empty for the usual one.")] = None
    upkeep: Fact = Expression("0")
    hired_by: list[WarbandId] = []

    at_rest = amounts = ("modifies", "upkeep")
    usual = ["text", "cost", "max", "profile", "experience", "skill_lists", "equipment"]


class Perks(Rule):
    """Effects of which a new warband picks so many."""

    name: str
    pick: Annotated[int, Field(ge=1, le=20), Label("How many")]
    among: Annotated[list[Annotated[str, refers_to("effects")]], Label("Among")]


class Pattern(Rule):
    """So many fighters of the ready-made warband, with what is bought for each. Henchmen make one group."""

    type: Annotated[str, Label(within="fighters")]
    count: Annotated[int, Field(ge=1, le=50), Label("How many")] = 1
    items: Annotated[list[ItemId], Label(one="item")] = []

    usual = ["count", "items"]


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


class WarbandType(Trait):
    """With several `alignments`, the player picks one at founding; it becomes a tag.

    `ready_made` is hired in order, as far as the rules and the gold allow, and spare gold enlarges its groups.
    Without it, one is worked out.
    """

    name: str
    text: str = ""
    purse: Annotated[dict[ResourceId, int], Label("Starts with")]
    min_size: Annotated[int, Label("Fewest $warriors")]
    max_size: Annotated[int, Label("Most $warriors")]
    max_heroes: Annotated[int, Label("Most $heroes")]
    tags: list[TagId] = []
    alignments: Annotated[list[TagId], Label("Picks one of these when founded")] = []
    names: Annotated[Annotated[str, refers_to("names")] | None, Label("Suggested names")] = None
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []
    perks: Annotated[Perks | None, Label("Effects picked when founded")] = None
    fighters: Annotated[dict[str, FighterType], Label("$Fighter types", one="$fighter type", apart=("name", "cost"))]
    ready_made: Annotated[
        list[Pattern], Label("The ready-made $warband", "Hired in order, as far as the gold goes.", one="$fighter")
    ] = []

    usual = ["text", "tags"]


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
        Section("$Rating and rout", "The formulas for a whole $warband.", one="formula", group=SETTINGS),
    ]
    warrior_figures: Annotated[
        dict[str, Figure],
        Section("$A_warrior's $rating and save", "The formulas for one $warrior.", one="formula", group=SETTINGS),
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
    dues: Annotated[
        dict[str, Due], Section("Due before $a_battle", "What a new $warrior must roll or pick.", one="thing due")
    ] = {}
    lores: Annotated[
        dict[str, Lore], Section("Spells and prayers", "Each lore with its spells.", one="lore", group=FIGHTERS)
    ] = {}
    effects: Annotated[
        dict[str, EffectRule],
        Section("Curses and blessings", "Ready-made effects that last.", one="effect", group=EVENTS),
    ] = {}
    warbands: Annotated[
        dict[str, WarbandType],
        Section("$Warband_types", "Their gold, sizes and types of $fighter.", one="$warband_type", group=FIGHTERS),
    ]
    hired_swords: Annotated[
        dict[str, FighterType],
        Section("Hired swords", "Fees, upkeep, and who may hire them.", one="hired sword", group=FIGHTERS),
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

    def scale(self, characteristic: str) -> Scale:
        return self.scales.get(characteristic) or _USUAL_SCALE

    def glossary(self) -> Glossary:
        return glossary_of(self, super().glossary())
