"""Rules that load, but that would strand a player or could never happen."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from campaign.engine.errors import PackFault
from campaign.engine.expressions.parsing import Expression, Sentence
from campaign.engine.packs.steps import Rule, Step
from campaign.engine.packs.walking import Path, Written
from campaign.engine.verbs.flow import Errand, Next, Run, Set
from rosters.rules.scene import RosterStep
from rosters.schema.fighters import FighterType, WarbandType
from rosters.schema.labels import NEXT_PURCHASE
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectRule
from rosters.verbs.effects import Spend

NOBODY_PICKED = "No $warrior is in question here. Put this inside “Have one picked”, or name the leader."


def endless_effects(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    spent = {part.value.spend for part in parts if isinstance(part.value, Spend)}
    for part in parts:
        timed = isinstance(part.rule, EffectRule) and part.field in ("until", "starts") and part.value
        if timed and part.value not in spent and (part.field, part.value) != ("until", NEXT_PURCHASE):
            never = "end" if part.field == "until" else "wake"
            yield PackFault(f"“{pack.moments[part.value]}” does not {never} effects. Pick another.", part.path)


def unplayable_fighters(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    for part in parts:
        kind, path = part.value, part.path
        if isinstance(kind, WarbandType) and not any(each.role == "hero" for each in kind.fighters.values()):
            yield PackFault(pack.terms.fill("It needs a type of $hero to lead it."), (*path, "fighters"))
        elif isinstance(kind, FighterType) and kind.role != "henchman" and not kind.profile:
            yield PackFault(f"{kind.name} needs a profile.", (*path, "profile"))


def missing_warriors(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    """Follows every branch of a battle's sequences, as far as a step that picks a warrior."""
    walker = _Walker(pack)
    for name in ("pre-battle", "post-battle"):
        for stage in pack.sequences.get(name, {}).values():
            for id in stage.run:
                for path in walker.entry("procedures", id):
                    yield PackFault(pack.terms.fill(NOBODY_PICKED), path)


def _names_him(written: Expression | Sentence) -> bool:
    parts = written.parts if isinstance(written, Sentence) else [written]
    trees = [part.tree for part in parts if isinstance(part, Expression)]
    names = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == "warrior"]
    return bool(names) and all(isinstance(name.ctx, ast.Load) for name in names)


class _Walker:
    """Yields each place that uses `warrior` while nothing has given him. Each entry is gone through once."""

    def __init__(self, pack: WarbandRules) -> None:
        self.pack, self.seen = pack, set[tuple[str, str]]()

    def entry(self, section: str, id: str) -> Iterator[Path]:
        if (section, id) not in self.seen and (entry := getattr(self.pack, section).get(id)):
            self.seen.add((section, id))
            yield from self._within(entry, (section, id))

    def _within(self, value: Any, path: Path) -> Iterator[Path]:
        if isinstance(value, Expression | Sentence):
            yield from [path] * _names_him(value)
        elif isinstance(value, Step):
            yield from self._step(value, path)
        elif isinstance(value, Rule | dict):
            for key, inner in (value if isinstance(value, dict) else vars(value)).items():
                yield from self._within(inner, (*path, key.removesuffix("_")))
        elif isinstance(value, list):
            for place, inner in enumerate(value):
                yield from self._within(inner, (*path, place))
                if isinstance(inner, Set) and "warrior" in inner.set:
                    return

    def _step(self, step: Step, path: Path) -> Iterator[Path]:
        if "warrior" in step.gives():
            return
        if isinstance(step, RosterStep):  # some give him to their own conditions and steps
            named = (
                key for key, value in vars(step).items() if isinstance(value, Expression) and value.text == "warrior"
            )
            yield from ((*path, key.removesuffix("_")) for key in named)
            return
        yield from self._within(vars(step), path)
        called = (
            "procedures" if isinstance(step, Run | Next | Errand) else "tables" * (step.verb in ("table", "look_up"))
        )
        if called:
            yield from self.entry(called, getattr(step, step.verb))
