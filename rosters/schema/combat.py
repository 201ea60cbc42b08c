"""What a pack says of one attack: the charts, and what a rule changes in them."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.engine.packs.labels import Label
from campaign.engine.packs.references import refers_to
from campaign.engine.packs.steps import Rule

Circumstance = Literal["melee", "shooting", "charging", "first_round", "cover", "long_range", "moved"]
Knack = Literal[
    "rerolls_misses",
    "wounds_on_a_6_to_hit",
    "no_criticals",
    "critical_on_5",
    "loses_weapon_strength",
    "cannot_be_parried",
    "ignores_cover",
    "ignores_long_range",
    "ignores_moving",
    "shoots_in_melee",
    "parries",
    "parries_on_equal",
    "rerolls_parry",
    "rerolls_parry_with_another",
]
Small = Annotated[int, Field(ge=-10, le=10)]
Face = Annotated[int, Field(ge=1, le=7)]
Line = Annotated[list[Small], Field(min_length=1, max_length=20)]
Chart = Annotated[list[Line], Field(min_length=1, max_length=20)]


class CombatRule(Rule):
    """What a rule does to an attack that its bearer makes, or if it `defends` to one that is made on him.

    Each number is added to the die or the score that it names, whoever that belongs to. It holds if all of `only` do,
    and none of `unless`. `against` holds tags of the other model or of his warband.
    """

    defends: Annotated[bool, Label("For attacks on its bearer")] = False
    only: Annotated[list[Circumstance], Label("Only when")] = []
    unless: Annotated[list[Circumstance], Label("Not when")] = []
    weapons: Annotated[list[Annotated[str, refers_to("items")]], Label("Only with one of these weapons")] = []
    against: Annotated[list[Annotated[str, refers_to("tags")]], Label("Only against one of these")] = []
    weapon_skill: Annotated[Small, Label("Added to the attacker's Weapon Skill")] = 0
    strength: Annotated[Small, Label("Added to the attack's Strength")] = 0
    to_hit: Annotated[Small, Label("Added to the roll to hit")] = 0
    to_wound: Annotated[Small, Label("Added to the roll to wound")] = 0
    to_save: Annotated[Small, Label("Added to the armour save roll")] = 0
    critical: Annotated[Small, Label("Added to the roll for a critical hit")] = 0
    injury: Annotated[Small, Label("Added to the injury roll")] = 0
    wounds_on: Annotated[Face | None, Label("The most that is needed to wound")] = None
    saves_on: Annotated[Face | None, Label("The most that is needed to save")] = None
    ward: Annotated[Face | None, Label("A special save", "Only the best one is rolled.")] = None
    dodge: Annotated[Face | None, Label("A roll that avoids the hit")] = None
    out_on: Annotated[Face | None, Label("The injury roll that puts him out")] = None
    knacks: list[Knack] = []


InCombat = Annotated[list[CombatRule], Label("What it does to an attack", one="change")]


class Critical(Rule):
    wounds: Annotated[int, Field(ge=1, le=6)] = 2
    allows_save: bool = True
    injury: Annotated[Small, Label("Added to the injury roll")] = 0


class Combat(Rule):
    """The charts of a game that has Mordheim's characteristics. A score past the end of one reads its last entry.

    Each line and each entry in a line is for a score, from 1. A 7 cannot be rolled.
    """

    melee_hit: Annotated[Chart, Label("To hit in close combat", "A line for each attacker's WS.", one="line")]
    shooting_hit: Annotated[Line, Label("To hit with a shot", "By BS.")]
    wound: Annotated[Chart, Label("To wound", "A line for each Strength, by Toughness.", one="line")]
    save_modifiers: Annotated[Line, Label("Added to the armour save roll", "By Strength.")]
    shooting_modifiers: Annotated[dict[Circumstance, Small], Label("Added to the roll to hit with a shot")] = {}
    criticals: Annotated[list[Critical], Field(min_length=6, max_length=6), Label(one="face of the die")]
    out_on: Annotated[Face, Label("The injury roll that puts a model out")]
    unarmed: Annotated[Annotated[str, refers_to("items")] | None, Label("What a model with no weapon fights with")] = (
        None
    )
    natural: Annotated[Annotated[str, refers_to("items")] | None, Label("The same, for one with natural weapons")] = (
        None
    )
