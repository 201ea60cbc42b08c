"""What the rules allow on a roster. Each `why_…` gives the reason against, or "" if there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rosters.rules import holds, market
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior
from rosters.schema.traits import Limit


@dataclass(frozen=True)
class Breach:
    """A rule that the roster breaks as it stands."""

    text: str
    warrior: Warrior | None = None

    def __str__(self) -> str:
        named = not self.warrior or self.warrior.name in self.text
        return self.text if named or not self.warrior else f"{self.warrior.name}: {self.text}"


def supposing(sheet: Sheet, **changes: Any) -> Sheet:
    """The sheet as it would be with some of its roster's fields replaced."""
    return Sheet(sheet.rules, replace(sheet.roster, **changes))


def is_draft(sheet: Sheet) -> bool:
    return sheet.roster.status == "draft"


def why_locked(sheet: Sheet) -> str:
    if sheet.roster.status == "retired":
        return sheet.rules.terms.fill("The $warband has retired.")
    if sheet.roster.marks.get("afield"):
        return sheet.rules.terms.fill("The $warband is away at $a_battle.")
    if sheet.roster.marks.get("settling"):
        return sheet.rules.terms.fill(
            "Finish the $post_battle first: nothing is hired, bought or moved until it is over."
        )
    return ""


def issued(sheet: Sheet, item: Item) -> bool:
    """It came with its holder, as a free dagger does."""
    if item.issued:
        return True
    holder = sheet.roster.warrior(item.holder)
    if not holder or item.paid or item.flagged:
        return False
    kind = sheet.type_of(holder)
    return item.type in kind.items or any(item.type in kit for kit in kind.kits)


def why_stuck(sheet: Sheet, item: Item) -> str:
    """Why it cannot leave its holder."""
    if item.issued:
        return f"{item.name} belongs to the sponsor."
    holder = sheet.roster.warrior(item.holder)
    if not holder:
        return ""
    if held := holds.why_held(sheet, holder):
        return held
    if sheet.bound(item) or sheet.rule_of(item).fixed:
        return f"{item.name} cannot be parted with."
    if holder.role == "hired" and (issued(sheet, item) or not sheet.total("takes_gear", holder)):
        return "A hired sword's equipment is not the warband's."
    if sheet.type_of(holder).own_gear:
        return f"{holder.name} keeps what he came with."
    if is_draft(sheet) and issued(sheet, item):
        return f"{item.name} comes free, and stays until the muster."
    return ""


def why_not_use(sheet: Sheet, item: Item) -> str:
    rule = sheet.rule_of(item)
    if not rule.use:
        return f"{item.name} is not something to use between battles."
    if held := holds.why_held(sheet, sheet.roster.warrior(item.holder)):
        return held
    return (
        f"{sheet.type.name} cannot do that." if rule.used_by and set(rule.used_by).isdisjoint(sheet.roster.tags) else ""
    )


def _unrestricted(sheet: Sheet, warrior: Warrior, item: Item) -> bool:
    """Equipment lists have nothing to say about what is home-made, part of him, or comes with his type."""
    category = sheet.rules.categories.get(sheet.rule_of(item).category)
    home_made = item.custom or warrior.custom or sheet.roster.custom
    return bool(not category or category.innate or home_made or item.type in sheet.type_of(warrior).items)


def why_never(sheet: Sheet, warrior: Warrior, item: Item) -> str:
    """The bans of his type, which no skill, promotion or command lifts."""
    rule, kind = sheet.rule_of(item), sheet.type_of(warrior)
    category = sheet.rules.categories.get(rule.category)
    if category and rule.category in kind.barred_gear:
        return f"{kind.name} takes no {category.name.lower()}."
    if warrior.role == "hired" or sheet.rules.equipment_lists.get(kind.equipment or ""):
        return ""
    if not category or _unrestricted(sheet, warrior, item):
        return ""
    if kind.role == "henchman" and warrior.role == "hero":
        return f"{kind.name} carries nothing, even as a Hero."
    return f"{kind.name} never carries weapons or armour." if category.listed else ""


def why_barred(sheet: Sheet, warrior: Warrior, item: Item) -> str:
    """Why a warrior of his kind may not have such an item, whatever else he carries."""
    if warrior.role == "hired" and not sheet.total("takes_gear", warrior):
        mutates = sheet.innate(item) and sheet.total("may_mutate", warrior) > 0
        return "" if mutates else "Hired swords bring their own equipment, and take no other."
    if sheet.type_of(warrior).own_gear:
        return f"{warrior.title} keeps what he came with, and takes nothing else."
    if (never := why_never(sheet, warrior, item)) or _unrestricted(sheet, warrior, item):
        return never
    rule = sheet.rule_of(item)
    category = sheet.rules.categories[rule.category]
    listed = market.listing(sheet, warrior, item.type) or market.listing(sheet, warrior, rule.counts_as or "")
    if listed:
        return "For Heroes only." if listed.heroes_only and warrior.role != "hero" else ""
    if warrior.role == "hired":
        return "" if category.opened_by else "A hired sword takes only weapons."
    if category.listed:
        if category.opened_by and sheet.total(category.opened_by, warrior) > 0:
            return ""
        if not any(market.listing(sheet, warrior, id) for id in rule.listed_with):
            return sheet.rules.terms.fill("Not on this $warrior's equipment list.")
    return "" if warrior.role == "hero" or rule.for_henchmen else "For Heroes only."


def why_not_carry(sheet: Sheet, warrior: Warrior, item: Item) -> str:
    """Why he cannot take `item`, which may be new or already somewhere on the roster."""
    if barred := holds.why_held(sheet, warrior) or why_barred(sheet, warrior, item):
        return barred
    held, rule = replace(item, holder=warrior.id), sheet.rule_of(item)
    others = [other for other in sheet.roster.items if other.id != item.id]
    after = supposing(sheet, items=[*others, held])
    if broken := after.broken([*rule.limits, *gear_limits(sheet, warrior)], warrior=warrior, item=held):
        return broken[0]
    broken = _overloads(after, warrior)
    if broken and (before := _overloads(sheet, warrior)):
        # A limit that he breaks already closes only the kind of item that breaks it.
        unlike = [o for o in others if o.holder != warrior.id or sheet.rule_of(o).category != rule.category]
        without = _overloads(supposing(sheet, items=unlike), warrior)
        broken = [text for text in broken if text not in before or text not in without]
    return broken[0] if broken else ""


def gear_limits(sheet: Sheet, warrior: Warrior) -> list[Limit]:
    """His own and the warband's. A hireling is not bound by the warband's."""
    sources = [*sheet.sources(warrior), *(sheet.sources(None) if warrior.role != "hired" else ())]
    return [limit for source in sources for limit in source.trait.gear_limits]


def _overloads(sheet: Sheet, warrior: Warrior) -> list[str]:
    broken, general = sheet.broken(sheet.rules.warrior_limits, warrior=warrior), gear_limits(sheet, warrior)
    for item in sheet.roster.gear(warrior):
        # An item's own limits say who may be given it, and nobody gave him what he came with.
        own = sheet.rule_of(item).limits
        own = [] if own and _came_with(sheet, warrior, item) else own
        broken += sheet.broken([*own, *general], warrior=warrior, item=item)
    return broken


def _came_with(sheet: Sheet, warrior: Warrior, item: Item) -> bool:
    return sheet.type_of(warrior).own_gear or (warrior.role == "hired" and issued(sheet, item))


def why_not_learn(sheet: Sheet, warrior: Warrior, skill_id: str) -> str:
    """The skill's own limits are about him as he is, and the pack's about him as he would be."""
    own = sheet.broken(sheet.rules.skills[skill_id].limits, warrior=warrior)
    learned = replace(warrior, skills=[*warrior.skills, skill_id])
    return " ".join(own or sheet.broken(sheet.rules.skill_limits, warrior=learned)[:1])


def breaches(sheet: Sheet) -> list[Breach]:
    """Every rule that the roster breaks. They stop a muster; later they only warn."""
    found = [Breach(text) for text in _of_the_warband(sheet)]
    for warrior in sheet.roster.living:
        found += [Breach(text, warrior) for text in of_warrior(sheet, warrior)]
    return found


def of_warrior(sheet: Sheet, warrior: Warrior) -> Sequence[str]:
    broken = [*sheet.broken(sheet.type_of(warrior).limits, warrior=warrior), *_overloads(sheet, warrior)]
    for item in sheet.roster.gear(warrior) if warrior.role != "hired" and not sheet.type_of(warrior).own_gear else ():
        theirs = issued(sheet, item) or sheet.bound(item) or sheet.rule_of(item).fixed
        if not theirs and (barred := why_barred(sheet, warrior, item)):
            broken.append(f"{item.name}. {barred}")
    return list(dict.fromkeys(broken))


def _of_the_warband(sheet: Sheet) -> Iterator[str]:
    kind, size = sheet.type, sheet.size
    for id, fighter in kind.fighters.items():
        count = sum(w.count for w in sheet.roster.living if w.type == id and w.role != "hired")
        # A leader who has fallen is succeeded, so his type is required at founding alone.
        if count < fighter.min and (is_draft(sheet) or not fighter.leader):
            yield f"The warband needs {'its' if fighter.min == 1 else fighter.min} {fighter.name}."
        if fighter.max is not None and count > fighter.max:
            yield f"{fighter.name}: the warband has {count}, and may have {fighter.max}."
    if size < kind.min_size:
        yield sheet.rules.terms.fill(f"The $warband needs at least {kind.min_size} $warriors, and has {size}.")
    if size > kind.max_size and size > sheet.max_size:
        yield sheet.rules.terms.fill(f"The $warband has {size} $warriors, and may have {sheet.max_size}.")
    if len(sheet.heroes) > kind.max_heroes:
        yield f"The warband has {len(sheet.heroes)} Heroes, and may have {kind.max_heroes}."
    yield from sheet.broken(kind.limits)
