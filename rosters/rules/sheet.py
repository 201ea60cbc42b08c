"""A roster read against its rules. Every figure on every page, and in every rule, is worked out here."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast
from uuid import uuid4

from campaign.engine.expressions.parsing import Expression, Sentence
from campaign.engine.expressions.values import whole
from campaign.engine.packs.labels import plain
from rosters.rules import facts
from rosters.rules.state import Effect, Item, Roster, Warrior
from rosters.schema.fighters import FighterType, SpecialRule, Spell, WarbandType
from rosters.schema.items import ItemRule
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import Limit, Trait

# Marks on a roster: the types of unique item that have ever come to it, and those that it took out of the campaign.
FOUND, GONE_FOR_GOOD = "uniques", "uniques_gone"


@dataclass(slots=True)
class Source:
    """A trait in force, and where it comes from."""

    name: str
    trait: Trait
    warrior: Warrior | None = None
    item: Item | None = None
    effect: Effect | None = None


@dataclass(frozen=True)
class Bonus:
    source: Source
    value: int

    @property
    def name(self) -> str:
        return self.source.name


@lru_cache(maxsize=1024)
def _stored(model: type[Trait], written: str) -> Any:
    return model.model_validate(json.loads(written))


class Sheet:
    def __init__(self, rules: WarbandRules, roster: Roster, new_id: Callable[[], str] = lambda: str(uuid4())) -> None:
        self.rules: WarbandRules = rules
        self.roster: Roster = roster
        self.new_id = new_id

    # What the rules say. A type that has left the pack falls back on what the roster stored.

    @property
    def type(self) -> WarbandType:
        if self.roster.custom:
            return cast(WarbandType, _stored(WarbandType, json.dumps(self.roster.custom)))
        return self.rules.warbands.get(self.roster.type) or WarbandType(
            name=plain(self.roster.type),
            purse={},
            min_size=0,
            max_size=self.size,
            max_heroes=len(self.heroes),
            fighters={},
        )

    @property
    def counts_as(self) -> WarbandType:
        """The type by which hirelings and traders judge it. For a home-made warband, that is one of the pack's."""
        return self.rules.warbands.get(self.roster.type) or self.type

    @property
    def hires_as(self) -> list[list[str]]:
        return [source.trait.hires_as for source in self.all_sources() if source.trait.hires_as]

    def fighter_type(self, id: str, role: str = "") -> FighterType | None:
        rules = self.rules
        band = self.type if self.roster.custom else rules.warbands.get(self.roster.type)
        own = band.fighters.get(id) if band and role != "hired" else None
        return own or rules.hired_swords.get(id) or rules.other_fighters.get(id) or rules.dramatis_personae.get(id)

    def type_of(self, warrior: Warrior) -> FighterType:
        known = None if warrior.custom else self.fighter_type(warrior.type, warrior.role)
        return known or _stored(FighterType, json.dumps({"name": warrior.title, "role": warrior.role} | warrior.custom))

    def rule_of(self, item: Item) -> ItemRule:
        known = None if item.custom else self.rules.items.get(item.type)
        return known or _stored(ItemRule, json.dumps({"name": item.name, "category": ""} | item.custom))

    def spell(self, id: str) -> Spell:
        return next((lore.spells[id] for lore in self.rules.lores.values() if id in lore.spells), Spell(name=id))

    # Expressions

    def value(self, expression: Expression, **given: Any) -> Any:
        """Work out an expression about this roster. A `Warrior`, `Item` or `Effect` may be given by name."""
        if expression.constant is not None:
            return expression.constant
        return expression.evaluate(self._names(given))

    def broken(self, limits: Sequence[Limit], **given: Any) -> list[str]:
        """What each limit that does not hold has to say."""
        if not limits:
            return []
        names = self._names(given)
        return [limit.says.fill(names) for limit in limits if not limit.need.evaluate(names)]

    def fill(self, sentence: Sentence, **given: Any) -> str:
        return sentence.fill(self._names(given))

    def _names(self, given: dict[str, Any]) -> Callable[[str], Any]:
        """Good only until the roster next changes."""
        known = {name: facts.at_rest(self, value) for name, value in given.items()}
        return lambda name: known[name] if name in known else facts.name(self, name)

    def figure(self, id: str, warrior: Warrior | None = None) -> Any:
        figures = self.rules.warrior_figures if warrior else self.rules.figures
        return whole(self.value(figures[id].value, warrior=warrior), figures[id].value)

    # Traits

    def sources(self, warrior: Warrior | None) -> Iterator[Source]:
        """The traits of one warrior, or with None those of the warband itself."""
        kind = self.type_of(warrior) if warrior else self.type
        yield Source(kind.name, kind, warrior)
        for id in warrior.skills if warrior else ():
            if skill := self.rules.skills.get(id):
                yield Source(skill.name, skill, warrior)
        for item in self.roster.gear(warrior):
            rule = self.rule_of(item)
            if warrior or rule.works_in_stash:
                yield Source(item.name, rule, warrior, item=item)
        for effect in self.roster.effects_on(warrior):
            if not effect.starts:
                yield Source(effect.name, _stored(Trait, json.dumps(effect.definition)), warrior, effect=effect)

    def all_sources(self) -> list[Source]:
        return [source for holder in (None, *self.roster.living) for source in self.sources(holder)]

    def bonuses(self, modifier: str, warrior: Warrior | None = None, **given: Any) -> list[Bonus]:
        """What adds to a number. A warrior has his own and the warband's; the warband has everyone's."""
        sources = [*self.sources(warrior), *self.sources(None)] if warrior else self.all_sources()
        return self._bonuses(modifier, sources, warrior, **given)

    def _bonuses(self, modifier: str, sources: Sequence[Source], warrior: Warrior | None, **given: Any) -> list[Bonus]:
        found = []
        for source in sources:
            if expression := source.trait.modifies.get(modifier):
                about = {"warrior": source.warrior or warrior, "item": source.item, "effect": source.effect}
                if value := whole(self.value(expression, **about, **given), expression):
                    found.append(Bonus(source, value))
        return found

    def total(self, modifier: str, warrior: Warrior | None = None, **given: Any) -> int:
        return sum(bonus.value for bonus in self.bonuses(modifier, warrior, **given))

    # Warriors

    def _modifying(self, warrior: Warrior) -> list[Source]:
        return [source for source in (*self.sources(warrior), *self.sources(None)) if source.trait.modifies]

    def profile_bonuses(self, warrior: Warrior) -> dict[str, list[Bonus]]:
        """For each characteristic that he has, what changes it besides advances."""
        sources = self._modifying(warrior)
        touched = {id for source in sources for id in source.trait.modifies}
        known = [id for id in self.rules.characteristics if id in warrior.profile]
        return {id: self._within_limit(warrior, id, sources) if id in touched else [] for id in known}

    def _lasts(self, source: Source) -> bool:
        """Whether it counts towards a racial limit. In Mordheim only an injury does."""
        if self.rules.numbers.get("limits_count_traits"):
            return not (source.item or (source.effect and source.effect.until))
        return bool(source.effect and source.effect.kind == "injury")

    def _within_limit(self, warrior: Warrior, id: str, sources: Sequence[Source]) -> list[Bonus]:
        """The bonuses to a characteristic, and one that takes back what lasting traits would add past its limit."""
        bonuses, step = self._bonuses(id, sources, warrior), self.rules.scale(id).step
        if not (bonuses and step and self.rules.numbers.get("limits_count_traits")):
            return bonuses
        if (limit := self._maximum(warrior, id, sources)) is None:
            return bonuses
        own = warrior.profile[id] + warrior.increases.get(id, 0)
        best = max(own, limit) if step > 0 else min(own, limit)
        past = own + sum(bonus.value for bonus in bonuses if self._lasts(bonus.source)) - best
        return [*bonuses, Bonus(Source("Racial limit", Trait(), warrior), -past)] if past * step > 0 else bonuses

    def characteristic(self, warrior: Warrior, id: str, natural: bool = False) -> int:
        """The value in play. The `natural` one is what a racial limit bounds: never gear, or what will pass."""
        return self._characteristic(warrior, id, natural, self._modifying(warrior)) if id in warrior.profile else 0

    def _characteristic(self, warrior: Warrior, id: str, natural: bool, sources: Sequence[Source]) -> int:
        if natural:
            sources = [source for source in sources if self._lasts(source)]
        bonus = sum(bonus.value for bonus in self._within_limit(warrior, id, sources))
        return max(0, warrior.profile[id] + warrior.increases.get(id, 0) + bonus)

    def maximum(self, warrior: Warrior, id: str) -> int | None:
        return self._maximum(warrior, id, self._modifying(warrior))

    def _maximum(self, warrior: Warrior, id: str, sources: Sequence[Source]) -> int | None:
        limit = self.rules.maximums.get(self.type_of(warrior).maximums or "", {}).get(id)
        return None if limit is None else limit + sum(b.value for b in self._bonuses(f"max_{id}", sources, warrior))

    def can_raise(self, warrior: Warrior) -> list[str]:
        most = self.rules.numbers.get("henchman_increases") if warrior.role == "henchman" else None
        steps = {id: self.rules.scale(id).step for id in self.rules.characteristics if id in warrior.profile}
        sources = self._modifying(warrior)

        def within_limit(id: str, step: int) -> bool:
            limit = self._maximum(warrior, id, sources)
            return limit is None or (limit - self._characteristic(warrior, id, True, sources) - step) * step >= 0

        return [
            id
            for id, step in steps.items()
            if step and (most is None or warrior.increases.get(id, 0) // step < most) and within_limit(id, step)
        ]

    def thresholds(self, warrior: Warrior) -> list[int]:
        pace = self.type_of(warrior).pace
        by_role = cast("dict[str, list[int]]", self.rules.thresholds)
        return [step * pace for step in by_role.get(warrior.role, [])] if pace else []

    def advances_by_level(self, warrior: Warrior) -> bool:
        """Whether every point is an advance, so that there is no way to go to the next."""
        steps = self.thresholds(warrior)
        return bool(steps) and steps[-1] == len(steps)

    def advances_earned(self, warrior: Warrior) -> int:
        return sum(step <= warrior.experience for step in self.thresholds(warrior))

    def advances_due(self, warrior: Warrior) -> int:
        return max(0, self.advances_earned(warrior) - warrior.advances) if warrior.alive else 0

    def next_advance(self, warrior: Warrior) -> int | None:
        return next((step for step in self.thresholds(warrior)[warrior.advances :] if step > warrior.experience), None)

    def skill_lists(self, warrior: Warrior) -> list[str]:
        opened = [id for source in self.sources(warrior) for id in source.trait.opens]
        barred = self.type_of(warrior).barred_lists
        return [id for id in dict.fromkeys([*self._own_lists(warrior), *opened]) if id not in barred]

    def _own_lists(self, warrior: Warrior) -> list[str]:
        tables = self.type.perks.skill_tables if self.type.perks else {}
        picked = (tables[effect.tag] for effect in self.roster.effects_on(None) if effect.tag in tables)
        return next(picked, {}).get(warrior.type, warrior.skill_lists)

    def special_rules(self, warrior: Warrior) -> list[SpecialRule]:
        known = self.rules.special_rules
        command = [rule for rule in known.values() if rule.of_leader] if warrior.leader else []
        general = [rule for rule in known.values() if rule.for_all and self.value(rule.for_all, warrior=warrior)]
        return [*command, *(known[id] for id in self.type_of(warrior).special_rules if id in known), *general]

    def kit(self, warrior: Warrior) -> list[tuple[str, ItemRule]]:
        """The id and the rule of each thing that he carries, with the parts of any kit."""
        own = [(item.type or item.name, self.rule_of(item)) for item in self.roster.gear(warrior)]
        return own + [(id, self.rules.items[id]) for _, rule in own for id in rule.contains]

    def lores(self, warrior: Warrior) -> list[str]:
        opened = [id for source in self.sources(warrior) for id in source.trait.lores]
        return [id for id in dict.fromkeys([self.type_of(warrior).lore, *opened]) if id and id in self.rules.lores]

    def spells(self, warrior: Warrior) -> list[str]:
        """A spell that stands twice is 1 easier to cast."""
        return [*warrior.spells, *(item.spell for item in self.roster.gear(warrior) if item.spell)]

    def spells_due(self, warrior: Warrior) -> int:
        spells = self.type_of(warrior).spells + self.total("extra_spells", warrior)
        return max(0, spells - len(warrior.spells))

    def absences(self, warrior: Warrior) -> list[str]:
        """Why he misses the next battle."""
        return [bonus.name for bonus in self.bonuses("absent", warrior)]

    def innate(self, item: Item) -> bool:
        category = self.rules.categories.get(self.rule_of(item).category)
        return bool(category and category.innate)

    def bound(self, item: Item) -> bool:
        """Part of him, or held there by a curse: it cannot be moved, sold or stolen."""
        return self.innate(item) or any(effect.item == item.id for effect in self.roster.effects)

    # The warband

    @property
    def uniques_found(self) -> set[str]:
        """The types of unique item that nobody can find, for this roster's sake."""
        marks = self.roster.marks
        if not self.rules.numbers.get("uniques_found_again"):
            return set(marks.get(FOUND, ()))
        held = (item for holder in (None, *self.roster.living) for item in self.roster.gear(holder))
        return {item.type for item in held if self.rule_of(item).unique} | set(marks.get(GONE_FOR_GOOD, ()))

    @property
    def own_rules(self) -> list[SpecialRule]:
        return [self.rules.special_rules[id] for id in self.type.special_rules if id in self.rules.special_rules]

    @property
    def heroes(self) -> list[Warrior]:
        return [warrior for warrior in self.roster.living if warrior.role == "hero"]

    @property
    def searchers(self) -> list[Warrior]:
        """The Heroes who may still look for a rare item."""
        able = [hero for hero in self.heroes if hero.marks.get("able") and not hero.marks.get("searched")]
        return [hero for hero in able if not self.total("no_search", hero)]

    @property
    def size(self) -> int:
        """Models that count against the limit, and that must be fed. Hired swords do neither."""
        size, together = 0, {}
        for warrior in self.roster.living:
            if warrior.role == "henchman" and (counted := self.type_of(warrior).all_count_as) is not None:
                together[warrior.type] = counted
            elif warrior.role != "hired":
                size += warrior.count
        return size + sum(together.values())

    @property
    def size_band(self) -> int:
        """The column of the sale table, from 0, after any reductions."""
        bands, mouths = self.rules.sale.bands if self.rules.sale else [], self.size + self.total("extra_mouths")
        return min(len(bands), max(0, sum(mouths > largest for largest in bands) + self.total("size_bands")))

    @property
    def max_size(self) -> int:
        # Two of one thing do not raise the limit twice.
        return self.type.max_size + sum({bonus.name: bonus.value for bonus in self.bonuses("max_size")}.values())

    @property
    def room(self) -> int:
        return max(0, self.max_size - self.size)

    @property
    def perks_due(self) -> int:
        if not (perks := self.type.perks):
            return 0
        held = sum(effect.tag in perks.among for effect in self.roster.effects_on(None))
        return max(0, min(perks.pick, len(perks.among)) - held)

    @property
    def rating(self) -> int:
        return int(self.figure("rating"))
