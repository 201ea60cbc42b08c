"""One model's attack on another: which of their rules bear on it, and what is then needed at each step."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from rosters.combat.odds import NEVER, Needs
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.battles import State
from rosters.schema.combat import Combat, CombatRule, Knack
from rosters.schema.fighters import FighterType
from rosters.schema.items import ItemRule

T = TypeVar("T")


@dataclass(frozen=True)
class Weapon:
    """A pistol is two of these: one to shoot, and one for close combat."""

    id: str
    name: str
    rule: ItemRule
    shoots: bool

    @property
    def key(self) -> str:
        return f"{self.id} {'shot' if self.shoots else 'blow'}"


@dataclass(frozen=True)
class Combatant:
    sheet: Sheet
    warrior: Warrior
    wounds_lost: int = 0
    state: State | None = None

    def score(self, id: str) -> int:
        return self.sheet.characteristic(self.warrior, id)

    @cached_property
    def tags(self) -> set[str]:
        own = {*self.sheet.type_of(self.warrior).tags, self.sheet.type_of(self.warrior).maximums or ""}
        return own | set(self.sheet.roster.tags if self.warrior.role != "hired" else ())

    @cached_property
    def gear(self) -> list[tuple[str, ItemRule]]:
        return self.sheet.kit(self.warrior)

    def weapons(self, charts: Combat) -> list[Weapon]:
        rules, found = self.sheet.rules, []
        for id, rule in dict(self.gear).items():
            if rule.strength is None and rule.strength_bonus is None:
                continue
            found.append(Weapon(id, rule.name, rule, shoots=bool(rule.range)))
            knacks = (knack for key in rule.keywords for each in rules.keywords[key].in_combat for knack in each.knacks)
            if "shoots_in_melee" in knacks:
                found.append(Weapon(id, f"{rule.name}, in close combat", rule, shoots=False))
        natural = any(rule.needs_no_weapon for rule in self.sheet.special_rules(self.warrior))
        bare = charts.natural if natural else charts.unarmed
        if bare and (natural or all(each.rule.range for each in found)):
            found.append(Weapon(bare, rules.items[bare].name, rules.items[bare], shoots=False))
        return sorted(found, key=lambda each: (each.shoots, bool(each.rule.range), -each.rule.cost))


@dataclass(frozen=True)
class _Named:
    """A rule that one of the two has. `item` tells apart the pieces of gear that have it."""

    name: str
    in_combat: Sequence[CombatRule]
    item: int | None = None


def _rules_of(model: Combatant, weapon: Weapon | None) -> Iterator[_Named]:
    """With a `weapon` he attacks. A trait that only changes numbers or acts between games is in the profile already."""
    sheet = model.sheet
    yield from (_Named(rule.name, rule.in_combat) for rule in sheet.special_rules(model.warrior) if not rule.of_leader)
    for source in (*sheet.sources(model.warrior), *(each for each in sheet.sources(None) if each.effect)):
        trait = source.trait
        arms = isinstance(trait, ItemRule) and (
            trait.keywords or trait.save or trait.hands or trait.range or trait.contains
        )
        elsewhere = isinstance(trait, FighterType) or arms or trait.modifies or trait.actions or trait.opens
        if trait.in_combat and not (arms and weapon and trait is not weapon.rule):
            yield _Named(source.name, trait.in_combat)
        elif not elsewhere and (source.item or not trait.when):
            yield _Named(source.name, ())
    for place, (_, rule) in enumerate([(weapon.id, weapon.rule)] if weapon else model.gear):
        for keyword in (sheet.rules.keywords[id] for id in rule.keywords):
            if weapon or keyword.in_combat or (rule.strength is None and rule.strength_bonus is None):
                yield _Named(keyword.name, keyword.in_combat, place)


def _at(line: Sequence[T], score: int) -> T:
    return line[min(max(score, 1), len(line)) - 1]


class Attack:
    def __init__(self, attacker: Combatant, weapon: Weapon, target: Combatant, given: Collection[str]) -> None:
        """`given` are the circumstances that the player has ticked."""
        assert attacker.sheet.rules.combat
        self.charts: Combat = attacker.sheet.rules.combat
        self.attacker, self.weapon, self.target = attacker, weapon, target
        self.given = {*given, "shooting" if weapon.shoots else "melee", *["first_round"] * ("charging" in given)}
        self.applied: list[tuple[_Named, CombatRule]] = []
        self.not_counted: list[str] = []
        for model, other, arm in ((attacker, target, weapon), (target, attacker, None)):
            for named in _rules_of(model, arm):
                self.applied += [(named, each) for each in named.in_combat if self._holds(each, other, arm is None)]
                if not named.in_combat and named.name not in self.not_counted:
                    self.not_counted.append(named.name)

    @property
    def counted(self) -> list[str]:
        return list(dict.fromkeys(named.name for named, _ in self.applied))

    def _holds(self, rule: CombatRule, other: Combatant, defending: bool) -> bool:
        return (
            rule.defends == defending
            and self.given.issuperset(rule.only)
            and self.given.isdisjoint(rule.unless)
            and (not rule.weapons or not {self.weapon.id, self.weapon.rule.counts_as}.isdisjoint(rule.weapons))
            and (not rule.against or not other.tags.isdisjoint(rule.against))
        )

    def _added(self, name: str) -> int:
        """Two of one rule, as from a pair of weapons, count once."""
        return sum({named.name: getattr(rule, name) for named, rule in self.applied if getattr(rule, name)}.values())

    def _faces(self, name: str) -> list[int]:
        return [face for _, rule in self.applied if (face := getattr(rule, name))]

    def _has(self, knack: Knack) -> bool:
        return any(knack in rule.knacks for _, rule in self.applied)

    @cached_property
    def _struck(self) -> str:
        return self.target.state.struck if self.target.state and not self.weapon.shoots else "as usual"

    @cached_property
    def strength(self) -> int:
        rule = self.weapon.rule
        bonus = 0 if self._has("loses_weapon_strength") else rule.strength_bonus or 0
        return max(1, (rule.strength or self.attacker.score("S") + bonus) + self._added("strength"))

    def _hit(self) -> int:
        if self.weapon.shoots:
            spared = {knack.removeprefix("ignores_") for _, rule in self.applied for knack in rule.knacks}
            spared |= {"moved"} if "moving" in spared else set()
            hindered = sum(by for name, by in self.charts.shooting_modifiers.items() if name in self.given - spared)
            skill = self.attacker.score("BS")
            needed = _at(self.charts.shooting_hit, skill) - hindered if skill else NEVER
        elif self._struck != "as usual" or not self.target.score("WS"):
            return 0
        else:
            line = _at(self.charts.melee_hit, self.attacker.score("WS") + self._added("weapon_skill"))
            needed = _at(line, self.target.score("WS"))
        return min(NEVER, max(2, needed - self._added("to_hit")))

    def _wound(self) -> int:
        needed = _at(_at(self.charts.wound, self.strength), self.target.score("T"))
        needed = needed if needed >= NEVER else min(NEVER, max(2, needed - self._added("to_wound")))
        return min([needed, *self._faces("wounds_on")])

    def _save(self) -> int:
        sheet, screen = self.target.sheet, self.target.sheet.rules.battle_screen
        if self.weapon.rule.no_save:
            return NEVER
        worn = sheet.figure(screen.save, self.target.warrior) if screen and screen.save else NEVER
        added = _at(self.charts.save_modifiers, self.strength) + self.weapon.rule.save_modifier + self._added("to_save")
        return min(NEVER, max(1, worn - added), *self._faces("saves_on"))

    def _parries(self) -> int:
        parrying = {
            (named.item, named.name * (named.item is None)) for named, r in self.applied if "parries" in r.knacks
        }
        too_strong = self.strength >= 2 * self.target.sheet.characteristic(self.target.warrior, "S", natural=True)
        if not parrying or too_strong or self._has("cannot_be_parried"):
            return 0
        return 2 if self._has("rerolls_parry") or (self._has("rerolls_parry_with_another") and len(parrying) > 1) else 1

    def needs(self) -> Needs:
        if self._struck == "straight out":
            return Needs(hit=0, wound=1, out_on=1)
        helpless, bonus = self._struck != "as usual", self._added("critical")
        criticals = [] if self._has("no_criticals") else [_at(self.charts.criticals, n + bonus) for n in range(1, 7)]
        return Needs(
            hit=self._hit(),
            wound=self._wound(),
            save=self._save(),
            ward=min(self._faces("ward"), default=NEVER),
            dodge=min(self._faces("dodge"), default=NEVER),
            wounds_left=1 if helpless else max(1, self.target.score("W") - self.target.wounds_lost),
            out_on=1 if helpless else max(self._faces("out_on"), default=self.charts.out_on) - self._added("injury"),
            critical_on=5 if self._has("critical_on_5") else 6,
            criticals=criticals,
            rerolls_misses=self._has("rerolls_misses"),
            poisoned=self._has("wounds_on_a_6_to_hit"),
            parries=self._parries(),
            parries_on_equal=self._has("parries_on_equal"),
        )
