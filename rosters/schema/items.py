"""What a pack says of items: their kinds, their prices and what they do."""

from typing import Annotated

from pydantic import Field, model_validator

from campaign.engine.expressions.parsing import Expression, Fact
from campaign.engine.packs.labels import Label
from campaign.engine.packs.references import ProcedureId, refers_to
from campaign.engine.packs.steps import Rule
from rosters.schema.combat import InCombat
from rosters.schema.traits import Banned, CategoryId, ItemId, Limit, Modifier, Price, TagId, Trait, WarbandId


class Keyword(Rule):
    """A rule that several weapons or pieces of armour share."""

    name: str
    text: str
    in_combat: InCombat = []


class Category(Rule):
    """A kind of item. One that is `listed` must be on a warrior's equipment list, unless he has `opened_by`.

    With `own_list_only`, the trading post sells a warband only what is on its lists.
    An `innate` one, such as a mutation, is part of him. Each after his first costs `later_cost` times as much.
    With `opened_by` he may buy one at any time, in any warband.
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
    One that is for `recruits_only` is not restocked: an equipment list sells it only to someone who is joining.
    """

    name: str
    text: str = ""
    category: CategoryId
    cost: Annotated[Price, Label("Price")] = 0
    cost_dice: Annotated[Expression | None, Label("Plus dice", "Such as 2D6.")] = None
    rarity: Annotated[int, Label("Rarity", "0 is common.")] = 0
    for_sale: Annotated[bool, Label("Sold at the trading post")] = True
    banned: Banned = False
    terms: Annotated[list[SpecialPrice], Label("Special prices", one="special price")] = []
    sellable: Annotated[bool, Label("Can be sold")] = True
    sells_for: Expression | None = None
    counts_as: ItemId | None = None
    listed_with: Annotated[list[ItemId], Label("Open to whoever has one of these on his list")] = []
    brace_of: ItemId | None = None
    tags: list[TagId] = []
    also_called: list[str] = []
    contains: Annotated[list[ItemId], Label("A kit of these", one="item")] = []
    range: Annotated[str, Field(max_length=40), Label("Range", "In inches, or in words.")] = ""
    strength: int | None = None
    strength_bonus: Annotated[int | None, Label("Added to its user's Strength")] = None
    attacks: int | None = None
    damage: Annotated[str, Field(max_length=40)] = ""
    save_modifier: Annotated[int, Label("Added to the enemy's save", "Besides what Strength does.")] = 0
    no_save: Annotated[bool, Label("Allows no armour save")] = False
    hands: Annotated[int, Field(ge=0, le=2), Label("Hands that it takes")] = 0
    keywords: list[Annotated[str, refers_to("keywords")]] = []
    save: Annotated[int | None, Label("Armour save")] = None
    only_warbands: Annotated[list[WarbandId], Label("Only for these $warbands")] = []
    not_warbands: Annotated[list[WarbandId], Label("Not for these $warbands")] = []
    only_for: Annotated[list[TagId], Label("Only for types with one of these tags")] = []
    not_for: Annotated[list[TagId], Label("Not for types with one of these tags")] = []
    recruits_only: Annotated[bool, Label("Sold only to recruits")] = False
    search_bonus: Annotated[Fact | None, Label("Added to a search for it")] = None
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []
    for_henchmen: Annotated[bool, Label("Henchmen may carry it")] = False
    fixed: Annotated[bool, Label("Stays with its bearer")] = False
    unique: Annotated[bool, Label("Only one exists")] = False
    works_in_stash: Annotated[bool, Label("Works from the stash")] = False
    use: Annotated[ProcedureId | None, Label("Procedure when it is used")] = None
    use_button: Annotated[str, Label("Button that uses it")] = "Use"
    used_by: Annotated[list[TagId], Label("Used only by $warbands with these tags")] = []

    at_rest = ("modifies", "search_bonus")
    amounts = ("modifies", "cost_dice", "sells_for", "search_bonus")
    usual = ["text", "cost", "cost_dice", "rarity", "for_sale", "listed_with", "for_henchmen"]


class Listing(Rule):
    """An item's place on an equipment list. It may be written as just the price."""

    cost: Annotated[Price, Label("Price")]
    heroes_only: bool = False
    founding_only: Annotated[bool, Label("Only when founding")] = False

    @model_validator(mode="before")
    @classmethod
    def _from_price(cls, written: object) -> object:
        return written if isinstance(written, dict) else {"cost": written}
