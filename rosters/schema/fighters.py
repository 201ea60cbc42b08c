"""What a pack says of types of warband and of fighter, and of what they can learn."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.engine.expressions.parsing import Expression, Fact
from campaign.engine.packs.labels import Label
from campaign.engine.packs.references import ProcedureId, refers_to
from campaign.engine.packs.steps import Rule
from rosters.schema.combat import InCombat
from rosters.schema.traits import (
    Banned,
    CategoryId,
    Characteristic,
    ItemId,
    Limit,
    LoreId,
    Price,
    ResourceId,
    SkillId,
    SkillListId,
    TagId,
    Trait,
    WarbandId,
)

Role = Literal["hero", "henchman", "hired"]
SpecialRuleId = Annotated[str, refers_to("special_rules")]
TagOrHireling = Annotated[str, refers_to("tags", "hired_swords", "dramatis_personae")]


class SpecialRule(Rule):
    """Something that a type of fighter or warband does on the table. One that is `of_leader` goes with the command."""

    name: str
    text: str
    of_leader: Annotated[bool, Label("Belongs to whoever leads")] = False
    each_turn: Annotated[bool, Label("Falls due at the start of a turn")] = False
    needs_no_weapon: bool = False
    for_all: Annotated[Fact | None, Label("Also belongs to each $warrior where")] = None
    in_combat: InCombat = []

    at_rest = ("for_all",)


class Skill(Trait):
    name: str
    text: str = ""
    list_: Annotated[SkillListId, Label("$Skill list")]
    repeatable: Annotated[bool, Label("Can be learned again")] = False
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []

    usual = ["text", "modifies"]


class Spell(Rule):
    """It is on the die only for a `warrior` who meets `only_if`. Its `face` is its place in the lore, unless given."""

    name: str
    difficulty: int | None = None
    text: str = ""
    only_if: Annotated[Fact | None, Label("Rolled only if")] = None
    face: Annotated[int | None, Label("Face of the die")] = None

    at_rest = ("only_if",)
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
    A hireling works for the types of warband that have a tag he `serves` and none that he `shuns`, unless `hired_by`
    names them one by one. One who is `engaged_by` a procedure is hired through it, after the muster.
    """

    name: str
    text: str = ""
    role: Role
    cost: Annotated[Price, Label("Cost to hire")] = 0
    min: Annotated[int, Label("At least")] = 0
    max: Annotated[int | None, Label("At most")] = None
    group_size: int | None = None
    for_hire: Annotated[bool, Label("Can be hired")] = True
    banned: Banned = False
    grade: Annotated[str, refers_to("grades")] | None = None
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []
    hire_limits: Annotated[list[Limit], Label("Limits that hold only when hiring", one="limit")] = []
    engaged_by: Annotated[ProcedureId | None, Label("Procedure that hires him")] = None
    at_founding: Annotated[bool, Label("Needs no procedure at founding")] = False
    dismissable: Annotated[bool, Label("Can be dismissed")] = True
    all_count_as: Annotated[int | None, Field(ge=0), Label("Models that they count as, all together")] = None
    special_rules: list[SpecialRuleId] = []
    profile: Annotated[dict[Characteristic, int], Label("Profile", one_line=True)] = {}
    maximums: Annotated[Annotated[str, refers_to("maximums")] | None, Label("Race, for highest characteristics")] = None
    experience: Annotated[int, Label("Starting $experience")] = 0
    advances_due: Annotated[int, Label("Advances to take at once")] = 0
    pace: Annotated[int, Label("Pace of advances", "2 is half as fast; 0 is never.")] = 1
    skill_lists: list[SkillListId] = []
    barred_lists: list[SkillListId] = []
    skills: Annotated[list[SkillId], Label(one="$skill")] = []
    extra_skills: Annotated[list[SkillId], Label("May also learn", one="$skill")] = []
    lore: LoreId | None = None
    knows: Annotated[list[str], Label("Spells known without a roll", one="spell")] = []
    spells: Annotated[int, Label("Spells at the start")] = 0
    equipment: Annotated[Annotated[str, refers_to("equipment_lists")] | None, Label("Equipment list")] = None
    items: Annotated[list[ItemId], Label("Comes with", one="item")] = []
    kits: Annotated[list[list[ItemId]], Label("Comes with one of these kits", one="kit")] = []
    own_gear: Annotated[bool, Label("Keeps what he came with, and takes nothing else")] = False
    barred_gear: list[CategoryId] = []
    leader: Annotated[bool, Label("Leads the $warband")] = False
    tags: list[TagId] = []
    rating: Annotated[int | None, Label("Own $rating", "Before $experience. Leave it empty for the usual one.")] = None
    upkeep: Fact = Expression("0")
    treasure_cost: Annotated[Price, Label("Treasure to hire")] = 0
    treasure_upkeep: Annotated[Price, Label("Treasure as upkeep")] = 0
    serves: Annotated[list[TagId], Label("Works for types with one of these tags", "With none, for all.")] = []
    shuns: Annotated[list[TagId], Label("But not for those with one of these")] = []
    hired_by: Annotated[list[WarbandId], Label("Or else for exactly these $warbands")] = []

    at_rest = amounts = ("modifies", "upkeep")
    usual = ["text", "cost", "max", "profile", "experience", "skill_lists", "equipment"]


class Perks(Rule):
    """Effects of which a new warband picks so many."""

    name: str
    pick: Annotated[int, Field(ge=1, le=20), Label("How many")]
    among: Annotated[list[Annotated[str, refers_to("effects")]], Label("Among")]
    skill_tables: Annotated[
        dict[Annotated[str, refers_to("effects")], dict[str, list[SkillListId]]],
        Label("$Skill lists that a pick gives to each type of $hero"),
    ] = {}


class Pattern(Rule):
    """So many fighters of the ready-made warband, with what is bought for each. Henchmen make one group."""

    type: Annotated[str, Label(within="fighters")]
    count: Annotated[int, Field(ge=1, le=50), Label("How many")] = 1
    items: Annotated[list[ItemId], Label(one="item")] = []

    usual = ["count", "items"]


class WarbandType(Trait):
    """With several `alignments`, the player picks one at founding; it becomes a tag.

    `ready_made` is hired in order, as far as the rules and the gold allow, and spare gold enlarges its groups.
    Without it, one is worked out. `hires_only` and `never_hires` hold hirelings' ids, tags that hirelings have, or in
    `hires_only` tags that they serve. A hireling whose id is in `hires_only` comes whatever he usually asks.
    """

    name: str
    text: str = ""
    grade: Annotated[str, refers_to("grades")] | None = None
    banned: Banned = False
    purse: Annotated[dict[ResourceId, int], Label("Starts with")]
    min_size: Annotated[int, Label("Fewest $warriors")]
    max_size: Annotated[int, Label("Most $warriors")]
    max_heroes: Annotated[int, Label("Most $heroes")]
    tags: list[TagId] = []
    alignments: Annotated[list[TagId], Label("Picks one of these when founded")] = []
    names: Annotated[Annotated[str, refers_to("names")] | None, Label("Suggested names")] = None
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []
    special_rules: list[SpecialRuleId] = []
    hires_only: Annotated[list[TagOrHireling], Label("Hires only these")] = []
    never_hires: Annotated[list[TagOrHireling], Label("Never hires these")] = []
    list_prices: Annotated[list[CategoryId], Label("Always pays its own lists' price for")] = []
    perks: Annotated[Perks | None, Label("Effects picked when founded")] = None
    fighters: Annotated[dict[str, FighterType], Label("$Fighter types", one="$fighter type", apart=("name", "cost"))]
    ready_made: Annotated[
        list[Pattern], Label("The ready-made $warband", "Hired in order, as far as the gold goes.", one="$fighter")
    ] = []

    usual = ["text", "tags"]
