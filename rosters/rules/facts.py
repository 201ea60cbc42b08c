"""What a rule can ask about a roster: `warband.evil`, `warrior.able`, `able_heroes`.

A warband or warrior also answers to each characteristic, resource, tag, modifier, mark and figure of the pack.
"""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Thing
from campaign.engine.expressions.values import whole
from campaign.engine.packs.references import did_you_mean
from rosters.rules import access
from rosters.rules.state import Effect, Item, Warrior

if TYPE_CHECKING:
    from rosters.rules.sheet import Sheet


def _unknown(what: str, name: str, *known: Any) -> RuleError:
    hint = did_you_mean(name, [each for names in known for each in names])
    return RuleError(f"A rule asks for “{what}{name}”, which means nothing.{hint}")


class Nobody(Thing):
    """Stands for a leader who is dead. Everything about him is false."""

    id = label = ""

    def fact(self, name: str) -> Any:
        return [] if name in ("skills", "gear", "effects", "items") else 0

    def __bool__(self) -> bool:
        return False


class AboutWarrior(Thing):
    """A warrior, or with `model` (its number, and of how many) one model of a group."""

    kind = "warrior"

    def __init__(self, sheet: "Sheet", warrior: Warrior, model: tuple[int, int] | None = None) -> None:
        self.sheet, self.warrior, self.model = sheet, warrior, model

    @property
    def id(self) -> str:
        return self.warrior.id

    @property
    def label(self) -> str:
        if self.model and self.model[1] > 1:
            return f"{self.warrior.name} ({self.model[0]} of {self.model[1]})"
        return self.warrior.name

    @property
    def detail(self) -> str:
        sheet, warrior = self.sheet, self.warrior
        following = None if sheet.advances_by_level(warrior) else sheet.next_advance(warrior)
        progress = f"{warrior.experience} {sheet.rules.terms.xp}{f', advance at {following}' if following else ''}"
        return f"{warrior.title} · {progress}" if warrior.experience or sheet.thresholds(warrior) else warrior.title

    def fact(self, name: str) -> Any:
        sheet, warrior, rules = self.sheet, self.warrior, self.sheet.rules
        if name == "name":
            return self.label
        if name in WARRIOR:
            return WARRIOR[name](sheet, warrior)
        if name in rules.characteristics:
            return sheet.characteristic(warrior, name)
        if name in rules.marks:
            return warrior.marks.get(name, 0)
        if name in rules.modifiers:
            return sheet.total(name, warrior)
        if name in rules.tags:
            return name in sheet.type_of(warrior).tags
        if name in rules.warrior_figures:
            return sheet.figure(name, warrior)
        if name in YIELDING_WARRIOR:
            return YIELDING_WARRIOR[name](sheet, warrior)
        known = (rules.characteristics, rules.marks, rules.modifiers, rules.tags, rules.warrior_figures)
        raise _unknown("warrior.", name, WARRIOR, *known)


class _AtRest(AboutWarrior):
    """For as long as nothing changes, each fact is worked out once."""

    def __init__(self, sheet: "Sheet", warrior: Warrior) -> None:
        super().__init__(sheet, warrior)
        self.known: dict[str, Any] = {}

    def fact(self, name: str) -> Any:
        if name not in self.known:
            self.known[name] = super().fact(name)
        return self.known[name]


class AboutWarband(Thing):
    kind = "warband"

    def __init__(self, sheet: "Sheet") -> None:
        self.sheet = sheet

    @property
    def id(self) -> str:
        return self.sheet.roster.id

    @property
    def label(self) -> str:
        return self.sheet.roster.name

    def fact(self, name: str) -> Any:
        sheet, roster, rules = self.sheet, self.sheet.roster, self.sheet.rules
        if name in WARBAND:
            return WARBAND[name](sheet)
        if name in rules.resources:
            return roster.purse.get(name, 0)
        if name in rules.tags:
            return name in roster.tags
        if name in rules.marks:
            return roster.marks.get(name, 0)
        if name in rules.modifiers:
            return sheet.total(name)
        if name in rules.figures:
            return sheet.figure(name)
        if name in YIELDING_WARBAND:
            return YIELDING_WARBAND[name](sheet)
        known = (rules.resources, rules.tags, rules.marks, rules.modifiers, rules.figures)
        raise _unknown("warband.", name, WARBAND, *known)


class AboutItem(Thing):
    kind = "item"

    def __init__(self, sheet: "Sheet", item: Item) -> None:
        self.sheet, self.item = sheet, item

    @property
    def id(self) -> str:
        return self.item.id

    @property
    def label(self) -> str:
        return self.item.name

    @property
    def detail(self) -> str:
        holder = self.sheet.roster.warrior(self.item.holder)
        return holder.name if holder else "In the stash"

    def fact(self, name: str) -> Any:
        if name in ITEM:
            return ITEM[name](self.sheet, self.item)
        if name in self.sheet.rules.tags:
            return name in self.sheet.rule_of(self.item).tags
        if name in YIELDING_ITEM:
            return YIELDING_ITEM[name](self.sheet, self.item)
        raise _unknown("item.", name, ITEM, self.sheet.rules.tags)


class AboutEffect(Thing):
    kind = "effect"

    def __init__(self, sheet: "Sheet", effect: Effect) -> None:
        self.sheet, self.effect = sheet, effect

    @property
    def id(self) -> str:
        return self.effect.id

    @property
    def label(self) -> str:
        holder = self.sheet.roster.warrior(self.effect.holder)
        return f"{self.effect.name} ({holder.name})" if holder else self.effect.name

    @property
    def detail(self) -> str:
        return self.effect.text

    def fact(self, name: str) -> Any:
        if name == "bearer":
            return about(self.sheet, self.sheet.roster.warrior(self.effect.holder))
        known = ("name", "kind", "tag", "times")
        if name not in known:
            raise _unknown("effect.", name, known)
        return getattr(self.effect, name)


def about(sheet: "Sheet", value: Any) -> Any:
    """A part of the roster as a rule sees it. Anything else is left as it is."""
    if isinstance(value, Warrior):
        return AboutWarrior(sheet, value)
    if isinstance(value, Item):
        return AboutItem(sheet, value)
    if isinstance(value, Effect):
        return AboutEffect(sheet, value)
    return Nobody() if value is None else value


def at_rest(sheet: "Sheet", value: Any) -> Any:
    """`about`, for a figure or a limit, during which the roster cannot change."""
    return _AtRest(sheet, value) if isinstance(value, Warrior) else about(sheet, value)


def _all(sheet: "Sheet", parts: list[Any]) -> list[Any]:
    return [about(sheet, part) for part in parts]


def _types(sheet: "Sheet", items: list[Item]) -> list[str]:
    """Each item's own type, the ordinary one that it counts as, and those that it is a kit of."""
    rules = [(item.type, sheet.rule_of(item)) for item in items]
    return [id for own, rule in rules for id in (own, rule.counts_as, *rule.contains) if id]


def _owned(sheet: "Sheet") -> list[Item]:
    return [item for holder in (None, *sheet.roster.living) for item in sheet.roster.gear(holder)]


def _spare(sheet: "Sheet", item: Item) -> bool:
    """Whether its holder has an earlier one of the same kind. A brace is of the same kind as one of its pistols."""

    def kind(item: Item) -> str:
        return item.name if item.custom else sheet.rule_of(item).brace_of or item.type

    alike = (other for other in sheet.roster.items if other.holder == item.holder and kind(other) == kind(item))
    return next(alike, item).id != item.id


def _fighters(sheet: "Sheet") -> list[str]:
    return [warrior.type for warrior in sheet.roster.living for _ in range(warrior.count)]


def _able(warrior: Warrior) -> int:
    return min(warrior.count, int(warrior.marks.get("able", 0)))


def _models(sheet: "Sheet", how_many: Callable[[Warrior], int]) -> list[AboutWarrior]:
    counts = [(warrior, how_many(warrior)) for warrior in sheet.roster.living]
    return [AboutWarrior(sheet, warrior, (n, count)) for warrior, count in counts for n in range(1, count + 1)]


WARRIOR: dict[str, Callable[["Sheet", Warrior], Any]] = {
    "type": lambda sheet, warrior: warrior.type,
    "title": lambda sheet, warrior: warrior.title,
    "race": lambda sheet, warrior: sheet.type_of(warrior).maximums or "",
    "count": lambda sheet, warrior: warrior.count,
    "alive": lambda sheet, warrior: warrior.alive,
    "able": lambda sheet, warrior: _able(warrior),
    "hero": lambda sheet, warrior: warrior.role == "hero",
    "henchman": lambda sheet, warrior: warrior.role == "henchman",
    "hired": lambda sheet, warrior: warrior.role == "hired",
    "leader": lambda sheet, warrior: warrior.leader,
    "born_leader": lambda sheet, warrior: sheet.type_of(warrior).leader,
    "experience": lambda sheet, warrior: warrior.experience,
    "points": lambda sheet, warrior: warrior.points,
    "tier": lambda sheet, warrior: warrior.tier,
    "allied": lambda sheet, warrior: warrior.allied,
    "cost": lambda sheet, warrior: sheet.type_of(warrior).cost,
    "paid": lambda sheet, warrior: warrior.paid,
    "learns": lambda sheet, warrior: sheet.type_of(warrior).pace > 0,
    "due": lambda sheet, warrior: sheet.advances_due(warrior),
    "can_raise": lambda sheet, warrior: sheet.can_raise(warrior),
    "natural": lambda sheet, warrior: {
        id: sheet.characteristic(warrior, id, True) for id in sheet.rules.characteristics
    },
    "skills": lambda sheet, warrior: list(warrior.skills),
    "learned_from": lambda sheet, warrior: [
        sheet.rules.skills[id].list_ for id in warrior.skills if id in sheet.rules.skills
    ],
    "lores": lambda sheet, warrior: sheet.lores(warrior),
    "wizard": lambda sheet, warrior: any(not sheet.rules.lores[id].prayers for id in sheet.lores(warrior)),
    "spells": lambda sheet, warrior: sheet.spells(warrior),
    "spells_due": lambda sheet, warrior: sheet.spells_due(warrior),
    "gear": lambda sheet, warrior: _types(sheet, sheet.roster.gear(warrior)),
    "items": lambda sheet, warrior: _all(sheet, sheet.roster.gear(warrior)),
    "effects": lambda sheet, warrior: [effect.tag for effect in sheet.roster.effects_on(warrior)],
    "own_rating": lambda sheet, warrior: sheet.type_of(warrior).rating or 0,
    "has_own_rating": lambda sheet, warrior: sheet.type_of(warrior).rating is not None,
    "upkeep": lambda sheet, warrior: whole(sheet.value(sheet.type_of(warrior).upkeep, warrior=warrior), "upkeep"),
}
WARBAND: dict[str, Callable[["Sheet"], Any]] = {
    "name": lambda sheet: sheet.roster.name,
    "type": lambda sheet: sheet.roster.type,
    "founding": lambda sheet: sheet.roster.status == "draft",
    "size": lambda sheet: sheet.size,
    "room": lambda sheet: sheet.room,
    "room_for_hero": lambda sheet: len(sheet.heroes) < sheet.type.max_heroes,
    "size_band": lambda sheet: sheet.size_band,
    "perks_due": lambda sheet: sheet.perks_due,
    "fighters": _fighters,
    "number": lambda sheet: Counter(_fighters(sheet)),
    "gear": lambda sheet: _types(sheet, _owned(sheet)),
    "effects": lambda sheet: [effect.tag for effect in sheet.roster.effects_on(None)],
}
ITEM: dict[str, Callable[["Sheet", Item], Any]] = {
    "name": lambda sheet, item: item.name,
    "type": lambda sheet, item: item.type,
    "category": lambda sheet, item: sheet.rule_of(item).category,
    "cost": lambda sheet, item: sheet.rule_of(item).cost,
    "counts_as": lambda sheet, item: sheet.rule_of(item).counts_as or item.type,
    "paid": lambda sheet, item: item.paid,
    "issued": lambda sheet, item: item.issued,
    "spare": _spare,
    "strength": lambda sheet, item: sheet.rule_of(item).strength or 0,
    "save": lambda sheet, item: sheet.rule_of(item).save or 0,
    "bearer": lambda sheet, item: about(sheet, sheet.roster.warrior(item.holder)),
}
# These give way to a pack's own names, since a released pack may already use the same.
YIELDING_WARRIOR: dict[str, Callable[["Sheet", Warrior], Any]] = {
    "promoted": lambda sheet, warrior: warrior.role == "hero" and sheet.type_of(warrior).role == "henchman",
    "persona": lambda sheet, warrior: warrior.role == "hired" and warrior.type in sheet.rules.dramatis_personae,
    "special_rules": lambda sheet, warrior: list(sheet.type_of(warrior).special_rules),
    "treasure_cost": lambda sheet, warrior: sheet.type_of(warrior).treasure_cost,
    "treasure_upkeep": lambda sheet, warrior: sheet.type_of(warrior).treasure_upkeep,
    "willing": lambda sheet, warrior: access.will_serve(sheet, warrior.type, sheet.type_of(warrior)),
    "may_search": lambda sheet, warrior: any(each.id == warrior.id for each in sheet.searchers),
}
YIELDING_WARBAND: dict[str, Callable[["Sheet"], Any]] = {
    "max_heroes": lambda sheet: sheet.type.max_heroes,
    "starting_gold": lambda sheet: sheet.counts_as.purse.get("gold", 0),
    "type_tags": lambda sheet: list(sheet.counts_as.tags),
}
YIELDING_ITEM: dict[str, Callable[["Sheet", Item], Any]] = {
    "rarity": lambda sheet, item: sheet.rule_of(item).rarity,
    "hands": lambda sheet, item: sheet.rule_of(item).hands,
    "keywords": lambda sheet, item: list(sheet.rule_of(item).keywords),
    "bound": lambda sheet, item: sheet.bound(item),
}
# What a figure or a limit is about. Where it is about no such thing, that is nobody.
SUBJECTS = ("warrior", "item", "effect", "recruit", "sought")
NAMES: dict[str, Callable[["Sheet"], Any]] = {
    "rules": lambda sheet: sheet.rules.numbers,
    "resource_names": lambda sheet: sheet.rules.resources,
    "warband": AboutWarband,
    "leader": lambda sheet: about(sheet, sheet.roster.leader),
    "warriors": lambda sheet: _all(sheet, sheet.roster.living),
    "on_file": lambda sheet: _all(sheet, sheet.roster.warriors),
    "heroes": lambda sheet: _all(sheet, sheet.heroes),
    "able_warriors": lambda sheet: _all(sheet, [warrior for warrior in sheet.roster.living if _able(warrior)]),
    "able_heroes": lambda sheet: _all(sheet, [warrior for warrior in sheet.heroes if _able(warrior)]),
    "able_models": lambda sheet: _models(sheet, _able),
    "casualties": lambda sheet: _models(sheet, lambda warrior: min(warrior.count, warrior.marks.get("down", 0))),
    "stash": lambda sheet: _all(sheet, sheet.roster.gear(None)),
    "items": lambda sheet: _all(sheet, _owned(sheet)),
    "effects": lambda sheet: _all(sheet, sheet.roster.effects_in_force),
    "curses": lambda sheet: _all(sheet, [each for each in sheet.roster.effects_in_force if each.kind == "curse"]),
}


def name(sheet: "Sheet", name: str) -> Any:
    if name in SUBJECTS:
        return Nobody()
    if name not in NAMES:
        raise _unknown("", name, NAMES)
    return NAMES[name](sheet)
