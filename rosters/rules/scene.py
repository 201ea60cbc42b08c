"""A scene in which the rules act on a roster."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, ClassVar
from uuid import UUID

from campaign.engine.changes import Change
from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Sentence, Thing
from campaign.engine.expressions.values import LARGEST_NUMBER, LARGEST_SUM, whole
from campaign.engine.packs.steps import Step
from campaign.engine.questions import Answer, Oracle
from campaign.engine.scene import Scene
from campaign.engine.story import Line
from rosters.rules import facts, ranks
from rosters.rules.sheet import Sheet, Source
from rosters.rules.state import Roster, Warrior
from rosters.schema.sections import WarbandRules

MOST_PARTS = {"warrior": 1_000, "item": 2_000, "effect": 500}
MOST_ADVANCES = 1_000


class Opponent(Thing):
    """An enemy side of the battle, as it stood then. A guest has no `warband`."""

    kind = "opponent"

    def __init__(self, known: Mapping[str, Any]) -> None:
        self.known = known

    @property
    def id(self) -> str:
        return str(self.known["id"])

    @property
    def label(self) -> str:
        return str(self.known["name"])

    def fact(self, name: str) -> Any:
        # A guest has no roster to tell these.
        return self.known.get(name, []) if name in ("type_tags", "fighters", "gear", "spells") else self.known[name]


@dataclass
class Surroundings:
    """What a run may need from beyond its own roster. Each is fetched only if a rule asks."""

    battle: Mapping[str, Any] = field(default_factory=dict)
    roster_of: Callable[[str], Roster | None] = lambda id: None
    changes_in: Callable[[str], Sequence[Change]] = lambda stage: ()
    found_in_campaign: Callable[[], set[str]] = set


class RosterScene(Scene):
    def __init__(
        self,
        rules: WarbandRules,
        roster: Roster,
        id: UUID,
        answers: Iterable[Answer] = (),
        oracle: Oracle | None = None,
        surroundings: Surroundings | None = None,
    ) -> None:
        super().__init__(rules, id, answers, oracle)
        self.rules = rules
        self.sheet = Sheet(rules, roster, self.new_id)
        self.surroundings = surroundings or Surroundings()
        self.others: dict[str, Sheet] = {}
        self.cancelled: list[str] = []
        self._rolled_for: dict[int, list[str]] = {}  # by the roll's place in the story

    @property
    def roster(self) -> Roster:
        return self.sheet.roster

    def name(self, name: str) -> Any:
        if name in self.variables:
            return self.variables[name]
        if name == "battle":
            return self.surroundings.battle
        if name == "awards":
            usual = {id: award.amount for id, award in self.rules.awards.items()}
            return usual | self.surroundings.battle.get("awards", {})
        if name == "opponents":
            return [Opponent(side) for side in self.surroundings.battle.get("opponents", ())]
        if name == "found_in_campaign":
            return sorted(self.surroundings.found_in_campaign() | self.sheet.uniques_found)
        if name in facts.SUBJECTS and name != "sought":
            raise RuleError(f"A rule uses “{name}” where none has been picked.")
        return facts.name(self.sheet, name)

    def roll(self, dice: Expression, about: Sentence | str, hint: str = "", **more: Any) -> Line:
        line = super().roll(dice, about, hint, **more)
        at_hand = [each.id for each in self.variables.values() if isinstance(each, facts.AboutWarrior)]
        self._rolled_for[len(self.story) - 1] = at_hand
        return line

    def gained(self, expression: Expression, about: Sentence | str) -> int:
        """An amount of gold or items. While the name `richest` holds, a gain is the most that its dice could give."""
        richest = expression.terms and self.variables.get("richest")
        if richest and (most := whole(expression.evaluate(self.name, expression.sides), expression)) > 0:
            return most
        return self.amount(expression, about)

    @property
    def rolled_for(self) -> list[str]:
        """The warriors whose rolls, or the outcomes of them, the next entry tells."""
        return [id for place, ids in self._rolled_for.items() if self.ended or place in self.told_now for id in ids]

    def freeze(self, value: Any) -> Any:
        if isinstance(value, facts.AboutWarrior) and value.model:
            return super().freeze(value) | {"model": list(value.model)}
        return super().freeze(value)

    def thaw(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.thaw(each) for each in value]
        if not isinstance(value, dict):
            return value
        if value["kind"] == "warband":
            return facts.AboutWarband(self.sheet)
        if value["kind"] == "opponent":
            return next((side for side in self.name("opponents") if side.id == value["id"]), facts.Nobody())
        if value["kind"] == "candidate":
            kind = self.rules.hirelings.get(value["id"])
            return facts.about(self.sheet, kind and ranks.newcomer(value["id"], kind))
        parts = self.roster.parts(value["kind"]) if value["kind"] else []
        thing = facts.about(self.sheet, next((part for part in parts if part.id == value["id"]), None))
        if thing and "model" in value:
            thing.model = tuple(value["model"])
        return thing

    def warrior(self, expression: Expression) -> Warrior | None:
        """The warrior that an expression names, or None for a leader who is dead."""
        found = self.value(expression)
        if isinstance(found, facts.AboutWarrior):
            return found.warrior
        if found:
            raise RuleError(f"“{expression}” is not a warrior.")
        return None

    def fire(self, moment: str, sources: Iterable[Source]) -> None:
        for source in sources:
            if not (steps := source.trait.when.get(moment)):
                continue
            gone = (source.effect and source.effect not in self.roster.effects) or (
                source.item and source.item not in self.roster.items
            )
            if not gone:
                parts = {"item": source.item, "effect": source.effect, "warrior": source.warrior}
                with self.given(**{name: facts.about(self.sheet, part) for name, part in parts.items() if part}):
                    self.do(steps)

    def sheet_of(self, opponent: Opponent) -> Sheet | None:
        id = opponent.known["warband"]
        if id and id not in self.others and (roster := self.surroundings.roster_of(id)):
            self.others[id] = Sheet(self.rules, roster, self.new_id)
        return self.others.get(id)

    @contextmanager
    def acting_for(self, sheet: Sheet) -> Iterator[None]:
        own, self.sheet = self.sheet, sheet
        try:
            yield
        finally:
            self.sheet = own


class RosterStep(Step):
    """A verb that reads or changes a roster."""

    games: ClassVar[tuple[str, ...]] = ("warband",)

    def perform(self, scene: Scene) -> None:
        if not isinstance(scene, RosterScene):
            raise RuleError(f"“{self.verb}” needs a warband.")
        roster = scene.roster
        before = {kind: len(roster.parts(kind)) for kind in MOST_PARTS}
        self.apply(scene)
        for kind, most in MOST_PARTS.items():
            if len(roster.parts(kind)) > max(most, before[kind]):
                raise RuleError(f"A roster has at most {most:,} {kind}s on file.")
        if any(held > LARGEST_SUM for held in roster.purse.values()) or any(map(_overgrown, roster.warriors)):
            raise RuleError("This rule makes a number on the roster too large to keep.")

    def apply(self, scene: RosterScene) -> None:
        raise NotImplementedError


def _overgrown(warrior: Warrior) -> bool:
    counts = (warrior.advances, warrior.count, warrior.lost, len(warrior.spells))
    return warrior.experience > LARGEST_NUMBER or max(counts) > MOST_ADVANCES
