"""Who could use an item: on one roster for its notices, and under a whole pack for its check."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import UUID

from campaign.engine.errors import PackFault, RuleError
from campaign.engine.packs.walking import Written
from rosters.rules import market, ranks
from rosters.rules.legality import gear_limits, why_barred
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Roster, Warrior
from rosters.schema.items import ItemRule
from rosters.schema.sections import WarbandRules


def _why_not(sheet: Sheet, warrior: Warrior, item: Item) -> str:
    """A full pair of hands is no reason: he could put something down."""
    limits = [*sheet.rule_of(item).limits, *gear_limits(sheet, warrior)]
    return why_barred(sheet, warrior, item) or next(iter(sheet.broken(limits, warrior=warrior, item=item)), "")


def _needs_a_bearer(rules: WarbandRules, rule: ItemRule) -> bool:
    return not (rule.works_in_stash or rule.use or rules.categories[rule.category].innate)


def notice(sheet: Sheet, type_id: str) -> str:
    """What to tell a player about to gain an item that nobody in the warband could use, or else ""."""
    rule = sheet.rules.items[type_id]
    if sheet.rules.entrant_kind != "warband" or not _needs_a_bearer(sheet.rules, rule):
        return ""
    item, living = Item("", type_id, rule.name), sheet.roster.living
    if any(not _why_not(sheet, warrior, item) for warrior in living):
        return ""
    limited = (_why_not(sheet, warrior, item) for warrior in living if not why_barred(sheet, warrior, item))
    return f"{sheet.rules.terms.fill('Nobody in the $warband can use this at present.')} {next(limited, '')}".strip()


def _everyone(rules: WarbandRules, type_id: str) -> Sheet:
    """A warband with one of each fighter, promoted henchmen too, and with the skills that open gear to them."""
    kind = rules.warbands[type_id]
    sheet = Sheet(rules, Roster(str(UUID(int=0)), kind.name, type_id, "active", [*kind.tags, *kind.alignments], {}))
    openers = {category.opened_by for category in rules.categories.values()}
    opening = {id: skill.list_ for id, skill in rules.skills.items() if openers & skill.modifies.keys()}
    lists = [id for fighter in kind.fighters.values() for id in fighter.skill_lists]
    for id, fighter in kind.fighters.items():
        warrior = ranks.enlist(sheet, id, fighter, fighter.name)
        if fighter.role == "henchman" and fighter.pace:
            warrior = ranks.enlist(sheet, id, fighter, fighter.name)
            warrior.role, warrior.skill_lists = "hero", lists
        warrior.skills += [skill for skill, among in opening.items() if among in sheet.skill_lists(warrior)]
    return sheet


def _has_a_bearer(sheet: Sheet, type_id: str) -> bool:
    """Its limits may ask for a skill or other gear, as barding does for a horse. Each warrior is tried with those."""
    rule = sheet.rules.items[type_id]
    named = [node for limit in rule.limits for node in ast.walk(limit.need.tree) if isinstance(node, ast.Constant)]
    words = [node.value for node in named if isinstance(node.value, str)]
    others = [word for word in words if word in sheet.rules.items]
    skills = [word for word in words if word in sheet.rules.skills]
    for warrior in sheet.roster.living:
        tried = [warrior, *(replace(warrior, skills=[*warrior.skills, id]) for id in skills)]
        for gear in ([], *([id] for id in others), others):
            sheet.roster.items = [Item(id, id, id, warrior.id) for id in gear]
            try:
                if any(not _why_not(sheet, one, Item("", type_id, rule.name)) for one in tried):
                    return True
            except RuleError:  # a limit that fails on this made-up warband says nothing about a real one
                return True
    return False


def without_a_bearer(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    found = {part.value for part in parts if part.field in ("item", "keep_or_sell") and isinstance(part.value, str)}
    bands = [_everyone(pack, id) for id in pack.warbands]
    for id, rule in pack.items.items():
        if not _needs_a_bearer(pack, rule):
            continue
        gaining = bands if id in found else [sheet for sheet in bands if market.offer_of(sheet, id)]
        if gaining and not any(_has_a_bearer(sheet, id) for sheet in gaining):
            how = "found" if id in found else "sold"
            advice = "Put it on an equipment list, or look at its limits."
            yield PackFault(
                f"“{rule.name}” is {how}, but no warband has anyone who may use it. {advice}", ("items", id)
            )
