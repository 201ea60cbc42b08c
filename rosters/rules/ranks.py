"""Warriors joining and leaving a roster. Every route in, paid or free, comes through here."""

from dataclasses import replace

from campaign.engine.errors import Refused
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior
from rosters.schema.fighters import FighterType


def group_size(sheet: Sheet, kind: FighterType) -> int:
    if kind.role != "henchman":
        return 1
    return kind.group_size or sheet.rules.numbers.get("group_size", 1)


def no_room(sheet: Sheet, type_id: str, kind: FighterType, count: int = 1) -> str:
    """Why the warband cannot take `count` more of a type, or "" if it can."""
    hired = kind.role == "hired"
    like = sum(w.count for w in sheet.roster.living if w.type == type_id and (w.role == "hired") == hired)
    most = kind.max or 1 if hired else kind.max
    if most is not None and like + count > most:
        return f"The warband may have only {most}."
    if kind.role == "hero" and len(sheet.heroes) + count > sheet.type.max_heroes:
        return f"The warband already has {sheet.type.max_heroes} Heroes."
    needed = count if kind.all_count_as is None else 0 if like else kind.all_count_as
    if not hired and needed > sheet.room:
        return f"The warband has room for only {sheet.room} more." if sheet.room else "The warband is full."
    return ""


def _roman(number: int) -> str:
    """Names stand beside counts and scores, where one more digit would be misread."""
    return "X" * (number // 10) + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[number % 10]


def fresh_name(sheet: Sheet, kind: FighterType) -> str:
    """A name that nobody on file has: from the warband's list for an individual, and otherwise from his type."""
    single = kind.role == "hero" or (kind.role == "henchman" and kind.pace and not sheet.rules.has_groups)
    taken = {warrior.name for warrior in sheet.roster.warriors}
    names = sheet.rules.names.get(sheet.type.names or "", []) if single else []
    start = int(sheet.roster.id[:4], 16) % len(names) if names else 0
    numbered = (f"{kind.name} {_roman(number)}" for number in range(2, len(taken) + 3))
    return next(name for name in (*names[start:], *names[:start], kind.name, *numbered) if name not in taken)


def add_item(sheet: Sheet, type_id: str, holder: Warrior | None = None, paid: int = 0) -> Item:
    if type_id not in sheet.rules.items:
        raise Refused(f"There is no item “{type_id}” in these rules.")
    rule = sheet.rules.items[type_id]
    item = Item(sheet.new_id(), type_id, rule.name, holder.id if holder else None, paid)
    sheet.roster.items.append(item)
    if rule.unique:
        sheet.roster.marks["uniques"] = [*sheet.roster.marks.get("uniques", ()), type_id]
    return item


def newcomer(type_id: str, kind: FighterType) -> Warrior:
    """One who is not on the roster, for asking the rules about."""
    return Warrior("", kind.name, type_id, kind.name, kind.role, profile=dict(kind.profile))


def enlist(sheet: Sheet, type_id: str, kind: FighterType, name: str = "", count: int = 1, paid: int = 0) -> Warrior:
    """Put a new warrior on the roster, bare."""
    warrior = Warrior(
        id=sheet.new_id(),
        name=name or fresh_name(sheet, kind),
        type=type_id,
        title=kind.name,
        role=kind.role,
        place=max((other.place for other in sheet.roster.warriors), default=0) + 1,
        count=count,
        experience=kind.experience,
        paid=paid,
        profile=dict(kind.profile),
        skill_lists=list(kind.skill_lists),
        skills=list(kind.skills),
        spells=list(kind.knows),
    )
    warrior.advances = max(0, sheet.advances_earned(warrior) - kind.advances_due)
    if kind.leader:
        make_leader(sheet, warrior)
    sheet.roster.warriors.append(warrior)
    return warrior


def issue_kit(sheet: Sheet, warrior: Warrior, kit: int = 0) -> None:
    """Give a new warrior what his type comes with, and the chosen one of its alternative `kits`."""
    kind = sheet.type_of(warrior)
    for type_id in (*kind.items, *(kind.kits[kit] if kind.kits else ())):
        add_item(sheet, type_id, warrior)


def make_leader(sheet: Sheet, warrior: Warrior) -> None:
    for other in sheet.roster.warriors:
        other.leader = False
    warrior.leader = True


def lose(warrior: Warrior, fate: str, models: int = 1) -> None:
    """Take models off the roster. A warrior with none left stays on file."""
    models = min(models, warrior.count)
    warrior.count -= models
    warrior.lost += models
    if models and not warrior.count:
        warrior.fate, warrior.leader = fate, False


def forget(sheet: Sheet, warrior: Warrior) -> None:
    """Take a warrior off the file, with all that is his."""
    roster = sheet.roster
    roster.warriors = [other for other in roster.warriors if other is not warrior]
    roster.items = [item for item in roster.items if item.holder != warrior.id]
    roster.effects = [effect for effect in roster.effects if effect.holder != warrior.id]


def single_out(sheet: Sheet, group: Warrior, name: str) -> Warrior:
    """One model leaves a group for an entry of his own, with its experience, increases, gear and effects."""
    one = replace(
        group,
        id=sheet.new_id(),
        name=name,
        place=max(other.place for other in sheet.roster.warriors) + 1,
        count=1,
        lost=0,
        profile=dict(group.profile),
        increases=dict(group.increases),
        skills=list(group.skills),
        spells=list(group.spells),
        marks=group.marks | {"able": min(1, group.marks.get("able", 0)), "down": 0},
    )
    sheet.roster.warriors.append(one)
    sheet.roster.items += [replace(item, id=sheet.new_id(), holder=one.id) for item in sheet.roster.gear(group)]
    sheet.roster.effects += [replace(e, id=sheet.new_id(), holder=one.id) for e in sheet.roster.effects_on(group)]
    group.count -= 1
    group.marks["able"] = group.marks.get("able", 0) - one.marks["able"]
    return one


def promote(sheet: Sheet, group: Warrior, skill_lists: list[str]) -> Warrior:
    """One of a group becomes a Hero, with its experience, increases and gear, and with one advance due.

    In a game without groups he simply changes rank.
    """
    if group.count == 1 and not sheet.rules.has_groups:
        group.role, group.skill_lists = "hero", skill_lists
        return group
    hero = single_out(sheet, group, fresh_name(sheet, sheet.type_of(group).model_copy(update={"role": "hero"})))
    hero.role, hero.skill_lists = "hero", skill_lists
    hero.advances = sheet.advances_earned(hero) - 1
    if not group.count:
        group.fate = f"The last of them became a Hero, {hero.name}."
    return hero
