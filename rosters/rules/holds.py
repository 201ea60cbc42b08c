"""Warriors whom a battle or a captor still has a hold on. Their gear stays as it is, and they stay on the roster."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster, Warrior
from rosters.schema.sections import WarbandRules

# The tags that a pack gives to the effects of captivity, and the moment at which a put-off fate is met.
CAPTIVE, SETTLE = ("captured", "captive"), "settle"


@dataclass(frozen=True)
class Engagement:
    """What a warband's battles still ask of it. The sets hold ids of warriors."""

    fought: frozenset[str] = frozenset()  # in a reported battle whose post-battle has not begun
    down: frozenset[str] = frozenset()  # with an injury still to roll
    mid_step: bool = False  # a step of the post-battle has some of its answers


class StoredSheet(Sheet):
    """The sheet of a warband in a campaign, which may have battles to answer for."""

    def __init__(self, rules: WarbandRules, roster: Roster, find_engagement: Callable[[], Engagement]) -> None:
        super().__init__(rules, roster)
        self._find_engagement = find_engagement

    @cached_property
    def engagement(self) -> Engagement:
        return self._find_engagement() if self.roster.status == "active" else Engagement()

    @property
    def searchers(self) -> list[Warrior]:
        return [hero for hero in super().searchers if hero.id not in self.engagement.down]


def engagement(sheet: Sheet) -> Engagement:
    return sheet.engagement if isinstance(sheet, StoredSheet) else Engagement()


def why_held(sheet: Sheet, warrior: Warrior | None) -> str:
    """Why nothing may be given to him or taken from him. The stash, which is None, is never held."""
    if warrior is None:
        return ""
    if any(effect.tag in CAPTIVE for effect in sheet.roster.effects_on(warrior)):
        return f"{warrior.name} is a captive. That must be settled first."
    if warrior.id in engagement(sheet).down:
        return f"{warrior.name} went out of action. Roll for the injury first."
    if warrior.id in engagement(sheet).fought:
        return f"{warrior.name} fought in the battle. {sheet.rules.terms.fill('Play the $post_battle first.')}"
    return ""


def why_kept(sheet: Sheet, warrior: Warrior) -> str:
    """Why he cannot be dismissed just now."""
    if held := why_held(sheet, warrior):
        return held
    for effect in sheet.roster.effects_on(warrior):
        if SETTLE in effect.definition.get("when", {}):
            return f"{warrior.name}: “{effect.name}” must be settled first."
    if engagement(sheet).mid_step:
        return sheet.rules.terms.fill("A step of the $post_battle is half done. Finish that step first.")
    return ""
