"""What a side needs to know before a battle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from campaign.engine.errors import RuleError
from campaign.engine.packs.steps import Step
from campaign.engine.packs.tables import row_at
from campaign.engine.verbs.flow import If, Set
from campaign.leagues.models import Side
from rosters.rules.facts import AboutEffect
from rosters.rules.required_rolls import owed
from rosters.rules.scene import RosterScene
from rosters.rules.sheet import Sheet, Source
from rosters.rules.state import Effect, Warrior
from rosters.schema.fighters import Skill
from rosters.schema.items import ItemRule

BEFORE_BATTLE = "before battle"


@dataclass(frozen=True)
class Point:
    name: str
    text: str
    kind: str = ""


@dataclass(frozen=True)
class Briefing:
    rolls_due: list[str]
    absent: list[Point]
    in_force: list[Point]
    underdog: str
    figures: list[Point]


class _Glance(RosterScene):
    """Follows a rule's conditions and changes nothing, to see whether it has anything to do."""

    acts = False

    def name(self, name: str) -> Any:
        if name in ("battle", "awards", "opponents", "found_in_campaign"):
            raise RuleError("That is known only once the rolls are made.")
        return super().name(name)

    def do(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if not self.acts and self.holds(step.only_if):
                if isinstance(step, If | Set):
                    step.perform(self)
                else:
                    self.acts = True


def _acts_before_battle(sheet: Sheet, source: Source) -> bool:
    if BEFORE_BATTLE not in source.trait.when:
        return False
    glance = _Glance(sheet.rules, sheet.roster, UUID(int=0))
    try:
        glance.fire(BEFORE_BATTLE, [source])
    except RuleError:
        return True
    return glance.acts


def rolls_due(sheet: Sheet) -> list[str]:
    """What the pre-battle sequence has to settle. All but the dues are settled once between battles."""
    roster, due = sheet.roster, list(map(str, owed(sheet)))
    if roster.marks.get("briefed"):
        return due
    for source in sheet.all_sources():
        if _acts_before_battle(sheet, source):
            due.append(f"{source.warrior.name}: {source.name}" if source.warrior else source.name)
    return due + (["A new leader"] if sheet.heroes and not roster.leader else [])


def rating_gap(side: Side, sides: list[Side]) -> int:
    return max(0, *(enemy.rating - side.rating for enemy in side.enemies_among(sides)))


def _in_the_profile(sheet: Sheet, effect: Effect) -> bool:
    """A lasting change to characteristics is on the warrior's card already, and there is no more to remember."""
    changed = {id.removeprefix("max_") for id in effect.definition.get("modifies", ())}
    lasting = effect.kind != "curse" and not effect.starts and not effect.until
    return lasting and effect.definition.keys() == {"modifies"} and changed <= sheet.rules.characteristics.keys()


def _absence(sheet: Sheet, warrior: Warrior) -> Point:
    return Point(f"{warrior.name}{', the leader,' * warrior.leader}", ", ".join(sheet.absences(warrior)))


def briefing(sheet: Sheet, side: Side, sides: list[Side]) -> Briefing:
    roster = sheet.roster
    absent = {warrior.id: point for warrior in roster.living if (point := _absence(sheet, warrior)).text}
    in_force = [
        Point(AboutEffect(sheet, effect).label, effect.text, effect.kind)
        for effect in roster.effects_in_force
        if effect.holder not in absent and not _in_the_profile(sheet, effect)
    ]
    in_force += [
        Point(f"{source.name} ({source.warrior.name})", source.trait.text, "boon")
        for source in sheet.all_sources()
        if isinstance(source.trait, ItemRule | Skill) and source.trait.in_briefing
        if source.warrior and source.warrior.id not in absent
    ]
    table = sheet.rules.tables.get("underdog")
    row = row_at(table.rows, rating_gap(side, sides)) if table else None
    return Briefing(
        rolls_due(sheet),
        list(absent.values()),
        in_force,
        row.text.text if row and row.text else "",
        [Point(figure.name, str(sheet.figure(id))) for id, figure in sheet.rules.figures.items()],
    )
