"""The sections that a pack for sponsored expeditions adds to those of a game with warbands."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from campaign.engine.errors import PackFault
from campaign.engine.expressions.parsing import Fact
from campaign.engine.packs.labels import Label, Section
from campaign.engine.packs.references import ProcedureId, TableId, refers_to
from campaign.engine.packs.steps import Rule
from campaign.engine.packs.walking import Written
from rosters.schema.fighters import FighterType, Pattern, Role, WarbandType
from rosters.schema.labels import FIGHTERS
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import ItemId, LoreId, Price

EXPEDITIONS = "Expeditions"  # its group in the editor
MOST_MEMBERS, MOST_MARKERS, MOST_IMPULSES = 100, 30, 20
Ratio = Annotated[int, Field(ge=0, le=MOST_MEMBERS)]
Impulse = Annotated[int, Field(ge=1, le=MOST_IMPULSES)]

_OF_WARBANDS = ("actions", "gear_limits", "spending_limits", "hires_as", "in_combat")


class Tier(Rule):
    """Each model needs `ratio` own-list models of a lower `rank`, or as an ally `allied_ratio`.

    The lowest tier has none below it, so its own models count.
    """

    name: str
    rank: Annotated[int, Label("Rank", "The lowest tier has the lowest number.")]
    ratio: Annotated[Ratio, Label("Backers needed from the tiers below", "0 allows any number.")] = 0
    allied_ratio: Annotated[Ratio, Label("The same, for an ally")] = 0

    usual = ["ratio", "allied_ratio"]


class Troop(FighterType):
    """An entry of an army list. Its `cost` is in Rep, and its `items` are the sponsor's."""

    name: str
    role: Role = "hero"
    cost: Annotated[Price, Label("Rep")] = 0
    for_hire: Annotated[bool, Label("On offer")] = True
    items: Annotated[list[ItemId], Label("Sponsor's gear", one="item")] = []
    tier: Annotated[str, refers_to("tiers")]
    abilities: Annotated[
        list[str], Label("Abilities", "In your own words. Each raises the price of $skills.", one="ability")
    ] = []

    unused: ClassVar[tuple[str, ...]] = (
        *(
            "role",
            "min",
            "max",
            "group_size",
            "limits",
            "maximums",
            "experience",
            "pace",
            "skill_lists",
            "barred_lists",
        ),
        *("advances_due", "spells", "equipment", "kits", "leader", "rating", "upkeep", "hired_by", "opens", "discount"),
        *("hire_limits", "engaged_by", "at_founding", "dismissable", "all_count_as", "special_rules", "extra_skills"),
        *("knows", "own_gear", "treasure_cost", "treasure_upkeep", "serves", "shuns", *_OF_WARBANDS),
    )
    usual = ["text", "cost", "profile", "items", "abilities"]


class Sponsor(WarbandType):
    """An army list. Its casters may learn from its `lores`."""

    name: str
    text: str = ""
    min_size: int = 1
    max_size: Annotated[int, Label("Most members")] = MOST_MEMBERS
    max_heroes: int = MOST_MEMBERS
    lores: Annotated[list[LoreId], Label("Spell lists for its casters")] = []
    ready_made: Annotated[
        list[Pattern], Label("Ready-made team", "Core first, so that the others have their slots.", one="$fighter")
    ] = []
    fighters: Annotated[dict[str, Troop], Label("Troops", one="$fighter type", apart=("name", "cost"))] = {}  # type: ignore[assignment]

    unused: ClassVar[tuple[str, ...]] = (
        *("min_size", "max_heroes", "alignments", "perks", "limits", "opens", "grade", "special_rules"),
        *("hires_only", "never_hires", "list_prices", *_OF_WARBANDS),
    )
    usual = ["text", "fighters", "ready_made", "lores"]

    @model_validator(mode="after")
    def _ready_made_from_its_own_troops(self) -> Self:
        if unknown := [each.type for each in self.ready_made if each.type not in self.fighters]:
            raise ValueError(f"the ready-made team has “{unknown[0]}”, which is not among this sponsor's troops")
        return self


class Scenario(Rule):
    name: str
    text: str = ""
    encounters: Annotated[TableId, Label("Encounter table")]

    usual = ["text"]


class Action(Rule):
    """Something that a player records about a member at the table. `dropped` counts the valuables on the ground."""

    name: str
    text: str = ""
    only_if: Annotated[Fact | None, Label("Offered only if")] = None
    run: Annotated[ProcedureId, Label("Procedure")]

    usual = ["text", "only_if"]


class ImpulseChart(Rule):
    """For each speed, the impulses in which it may act."""

    acts_on: Annotated[int, Field(ge=1, le=6), Label("Lowest D6 that acts")]
    speeds: Annotated[
        dict[str, list[Impulse]], Field(min_length=1, max_length=MOST_IMPULSES), Label("Impulses of each speed")
    ]
    ruling: str = ""

    @model_validator(mode="after")
    def _every_speed_acts(self) -> Self:
        if set(self.speeds) != {str(speed) for speed in range(1, self.fastest + 1)} or not all(self.speeds.values()):
            raise ValueError("the speeds count up from 1 with no gap, and each acts in at least one impulse")
        return self

    @property
    def fastest(self) -> int:
        return len(self.speeds)

    @property
    def impulses(self) -> range:
        return range(1, max(map(max, self.speeds.values())) + 1)

    def action(self, speed: int, impulse: int) -> int | None:
        """The chart's cell: which of its actions this speed takes then, if any."""
        acts = sorted(set(self.speeds[str(min(speed, self.fastest))]))
        return acts.index(impulse) + 1 if impulse in acts else None


class ExpeditionRules(WarbandRules, game="expedition"):
    entrant_kind: ClassVar[str] = "team"
    unused: ClassVar[tuple[str, ...]] = (
        *("awards", "thresholds", "sale", "maximums", "equipment_lists", "hired_swords", "other_fighters"),
        *("dues", "skill_limits", "between_battles", "special_rules", "grades", "dramatis_personae", "hireling_limits"),
        *("battle_scenarios", "battle_screen", "combat"),
    )

    tiers: Annotated[
        dict[str, Tier],
        Field(min_length=1),
        Section(
            "Troop ratios", "How many lesser troops each better or allied one needs.", one="tier", group=EXPEDITIONS
        ),
    ]
    warbands: Annotated[
        dict[str, Sponsor],
        Section("$Warband_types", "Their gold, sizes and types of $fighter.", one="$warband_type", group=FIGHTERS),
    ]  # type: ignore[assignment]
    scenarios: Annotated[
        dict[str, Scenario],
        Field(min_length=1),
        Section("Scenarios", "Each picks the table for its encounters.", one="scenario", group=EXPEDITIONS),
    ]
    actions: Annotated[
        dict[str, Action],
        Section("Recording at the table", "What a player can note about a member.", one="action", group=EXPEDITIONS),
    ] = {}
    impulses: Annotated[
        ImpulseChart, Section("Impulse chart", "When each speed may act.", one="chart", group=EXPEDITIONS)
    ]


# What the pages ask a pack for by id.
NEEDED = {
    "resources": ("rep", "xp"),
    "procedures": ("marker", "fight", "trade", "extra-training"),
    "sequences": ("pre-battle",),
    "figures": ("spent_xp", "own_gear"),
    "warrior_figures": ("skill_cost", "save"),
    "modifiers": ("hide",),
    "marks": ("afield", "resolved", "fought", "able"),
    "numbers": ("markers_per_team", "gold_per_rating_point"),
}


def asked_for_by_pages(pack: ExpeditionRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    for section, ids in NEEDED.items():
        for id in ids:
            if id not in getattr(pack, section):
                yield PackFault(f"an expedition's pages need “{id}” here", (section, id))
    if not 1 <= pack.numbers.get("markers_per_team", 1) <= MOST_MARKERS:
        yield PackFault(f"this is a number from 1 to {MOST_MARKERS}", ("numbers", "markers_per_team"))
