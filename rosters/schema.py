"""The sections of a pack for a game played with warbands."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from campaign.engine.expressions import Expression, Fact, Sentence
from campaign.engine.glossary import Glossary
from campaign.engine.references import ProcedureId, refers_to
from campaign.engine.schema import Pack
from campaign.engine.steps import Rule
from rosters.glossary import glossary_of
from rosters.traits import (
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

    need: Fact
    says: Sentence

    at_rest = ("need", "says")


class Figure(Rule):
    """A number worked out from the roster, such as its rating."""

    name: str
    value: Fact
    text: str = ""

    at_rest = amounts = ("value",)


class Category(Rule):
    """A kind of item. One that is `listed` must be on a warrior's equipment list, unless he has `opened_by`.

    With `own_list_only`, the trading post sells a warband only what is on its lists.
    An `innate` one, such as a mutation, is part of him. Each after his first costs `later_cost` times as much.
    """

    name: str
    listed: bool = False
    own_list_only: bool = False
    opened_by: Modifier | None = None
    innate: bool = False
    later_cost: int = 1


class Terms(Rule):
    """Another price or rarity, for buyers who meet `if`. A rarity of 0 is common."""

    if_: Fact
    cost: Price | None = None
    cost_dice: Expression | None = None
    rarity: int | None = None

    at_rest = ("if_",)
    amounts = ("cost_dice",)


class ItemRule(Trait):
    """`for_sale` items are at the trading post. A `fixed` one stays with its bearer; a `unique` one exists once.

    It is open to a Hero whose equipment list has one of `listed_with`, and with `for_henchmen` to a henchman too.
    Its `use_button` plays the procedure `use`, for any warband or for those with one of the tags `used_by`.
    """

    name: str
    text: str = ""
    category: CategoryId
    cost: Price = 0
    cost_dice: Expression | None = None
    rarity: int = 0
    for_sale: bool = True
    terms: list[Terms] = []
    sellable: bool = True
    sells_for: Expression | None = None
    counts_as: ItemId | None = None
    listed_with: list[ItemId] = []
    brace_of: ItemId | None = None
    tags: list[TagId] = []
    also_called: list[str] = []
    strength: int | None = None
    save: int | None = None
    only_warbands: list[WarbandId] = []
    not_warbands: list[WarbandId] = []
    limits: list[Limit] = []
    for_henchmen: bool = False
    fixed: bool = False
    unique: bool = False
    works_in_stash: bool = False
    use: ProcedureId | None = None
    use_button: str = "Use"
    used_by: list[TagId] = []

    amounts = ("modifies", "cost_dice", "sells_for")


class Listing(Rule):
    """An item's place on an equipment list. It may be written as just the price."""

    cost: Price
    heroes_only: bool = False
    founding_only: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_price(cls, written: object) -> object:
        return written if isinstance(written, dict) else {"cost": written}


class Skill(Trait):
    name: str
    text: str = ""
    list_: SkillListId
    repeatable: bool = False
    limits: list[Limit] = []


class Spell(Rule):
    name: str
    difficulty: int | None = None
    text: str = ""


class Lore(Rule):
    """Spells or prayers, in the order of the die that picks one."""

    name: str
    prayers: bool = False
    spells: Annotated[dict[str, Spell], Field(min_length=2)]


class FighterType(Trait):
    """`pace` multiplies the experience needed for each advance; 0 means that he gains none.

    His starting `experience` earns no advances, except for `advances_due`.
    With no `equipment` list he takes nothing of a listed category, and as a promoted henchman nothing at all.
    """

    name: str
    text: str = ""
    role: Role
    cost: Price = 0
    min: int = 0
    max: int | None = None
    group_size: int | None = None
    for_hire: bool = True
    limits: list[Limit] = []
    profile: dict[Characteristic, int] = {}
    maximums: Annotated[str, refers_to("maximums")] | None = None
    experience: int = 0
    advances_due: int = 0
    pace: int = 1
    skill_lists: list[SkillListId] = []
    barred_lists: list[SkillListId] = []
    skills: list[SkillId] = []
    lore: LoreId | None = None
    spells: int = 0
    equipment: Annotated[str, refers_to("equipment_lists")] | None = None
    items: list[ItemId] = []
    kits: list[list[ItemId]] = []
    barred_gear: list[CategoryId] = []
    leader: bool = False
    tags: list[TagId] = []
    rating: int | None = None
    upkeep: Fact = Expression("0")
    hired_by: list[WarbandId] = []

    at_rest = amounts = ("modifies", "upkeep")


class Perks(Rule):
    """Effects of which a new warband picks so many."""

    name: str
    pick: Annotated[int, Field(ge=1, le=20)]
    among: list[Annotated[str, refers_to("effects")]]


class Pattern(Rule):
    """So many fighters of the ready-made warband, with what is bought for each. Henchmen make one group."""

    type: str
    count: Annotated[int, Field(ge=1, le=50)] = 1
    items: list[ItemId] = []


class Scale(Rule):
    """How a characteristic goes. An advance adds `step`: with a minus lower is better, and with 0 it has none."""

    step: int = 1
    suffix: Annotated[str, Field(max_length=3)] = ""


class Due(Rule):
    """Something to settle about each warrior who meets `if`, before he next fights."""

    name: str
    if_: Fact
    run: ProcedureId

    at_rest = ("if_",)


class WarbandType(Trait):
    """With several `alignments`, the player picks one at founding; it becomes a tag.

    `ready_made` is hired in order, as far as the rules and the gold allow, and spare gold enlarges its groups.
    Without it, one is worked out.
    """

    name: str
    text: str = ""
    purse: dict[ResourceId, int]
    min_size: int
    max_size: int
    max_heroes: int
    tags: list[TagId] = []
    alignments: list[TagId] = []
    names: Annotated[str, refers_to("names")] | None = None
    limits: list[Limit] = []
    perks: Perks | None = None
    fighters: dict[str, FighterType]
    ready_made: list[Pattern] = []


class SaleTable(Rule):
    """What treasure fetches: a row for each amount sold, a column for each band. `bands` are their largest sizes."""

    bands: list[int]
    prices: Annotated[list[list[Price]], Field(min_length=1)]

    @model_validator(mode="after")
    def _a_price_for_each_band(self) -> Self:
        if any(len(row) != len(self.bands) + 1 for row in self.prices):
            raise ValueError(f"each row needs {len(self.bands) + 1} prices: one for each band, and one for larger")
        return self


_USUAL_SCALE = Scale()


class WarbandRules(Pack, game="warband"):
    entrant_kind: ClassVar[str] = "warband"

    characteristics: dict[str, str]
    scales: dict[Characteristic, Scale] = {}
    resources: dict[str, str]
    tags: dict[str, str] = {}
    modifiers: dict[str, str] = {}
    marks: dict[str, str] = {}
    moments: dict[str, str] = {}
    figures: dict[str, Figure]
    warrior_figures: dict[str, Figure] = {}
    warrior_limits: list[Limit] = []
    thresholds: dict[Role, list[int]] = {}
    sale: SaleTable | None = None
    maximums: dict[str, dict[Characteristic, int]] = {}
    categories: dict[str, Category] = {}
    items: dict[str, ItemRule] = {}
    equipment_lists: dict[str, dict[ItemId, Listing]] = {}
    skill_lists: dict[str, str] = {}
    skills: dict[str, Skill] = {}
    skill_limits: list[Limit] = []
    dues: dict[str, Due] = {}
    lores: dict[str, Lore] = {}
    effects: dict[str, EffectRule] = {}
    warbands: dict[str, WarbandType]
    hired_swords: dict[str, FighterType] = {}
    other_fighters: dict[str, FighterType] = {}
    names: dict[str, list[str]] = {}
    spellings: dict[str, list[str]] = {}

    @property
    def has_groups(self) -> bool:
        """Otherwise each henchman is an entry of his own, as a Hero is."""
        return self.numbers.get("group_size", 1) > 1

    def scale(self, characteristic: str) -> Scale:
        return self.scales.get(characteristic) or _USUAL_SCALE

    def glossary(self) -> Glossary:
        return glossary_of(self, super().glossary())
