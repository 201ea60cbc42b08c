"""What a warrior can buy without dice, and how gear moves between warriors and the stash."""

from dataclasses import dataclass, replace

from campaign.engine.errors import Refused
from rosters.rules import access, market, ranks
from rosters.rules.legality import is_draft, issued, supposing, why_barred, why_locked, why_not_carry, why_stuck
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior
from rosters.schema.items import ItemRule
from rosters.schema.prose import item_line


@dataclass(frozen=True)
class Ware:
    """An item on sale to one warrior, or for the stash. A group pays `each` for every model."""

    type: str
    rule: ItemRule
    each: int
    price: int
    closed: str = ""
    text: str = ""


def _innate(sheet: Sheet, rule: ItemRule) -> bool:
    return sheet.rules.categories[rule.category].innate


def _terms(sheet: Sheet, buyer: Warrior | None, type_id: str, joining: bool = False) -> tuple[int, str] | None:
    """The price before discounts and why it cannot be had over the counter, or None if it is not sold at all."""
    rule, draft = sheet.rules.items[type_id], is_draft(sheet)
    if rule.banned:
        return None
    if _innate(sheet, rule):
        return _innate_terms(sheet, buyer, rule) if buyer and _within_reach(sheet, buyer, rule) else None
    listed = market.listing(sheet, buyer, type_id) if buyer else None
    if listed and draft:
        return listed.cost, ""
    offer = market.offer_of(sheet, type_id, buyer)
    if listed and not listed.founding_only and not (offer or rule).rarity:
        stocked = not rule.recruits_only or joining or (buyer and buyer.marks.get("fresh"))
        return listed.cost, "" if stocked else "Not sold here. Only a new recruit can bring one."
    if not offer:
        return None
    when = "after the first battle" if draft else "at the trading post"
    if offer.rarity:
        return offer.cost, f"Rare: a Hero can search for it {when}."
    if "gained" in rule.when and not draft:
        return offer.cost, "It takes a roll, at the trading post."
    return offer.cost, f"Its price is rolled {when}." if offer.cost_dice else ""


def _within_reach(sheet: Sheet, buyer: Warrior, rule: ItemRule) -> bool:
    opener = sheet.rules.categories[rule.category].opened_by
    return access.suits(sheet, rule) or bool(opener and sheet.total(opener, buyer) > 0)


def _innate_terms(sheet: Sheet, buyer: Warrior, rule: ItemRule) -> tuple[int, str]:
    later = any(sheet.rule_of(item).category == rule.category for item in sheet.roster.gear(buyer))
    in_time = is_draft(sheet) or buyer.marks.get("fresh") or sheet.total("may_mutate", buyer) > 0
    price = rule.cost * (sheet.rules.categories[rule.category].later_cost if later else 1)
    return price, "" if in_time else "Bought only for a new recruit."


def common(sheet: Sheet, holder: Warrior, item: Item) -> bool:
    """Another like it can be bought for a recruit with no roll."""
    if item.custom or item.type not in sheet.rules.items:
        return False
    terms = _terms(sheet, holder, item.type, joining=True)
    return sheet.innate(item) or bool(terms and not terms[1])


def ware(sheet: Sheet, buyer: Warrior | None, type_id: str) -> Ware | None:
    terms = _terms(sheet, buyer, type_id) if type_id in sheet.rules.items else None
    if not terms:
        return None
    rule, (each, closed) = sheet.rules.items[type_id], terms
    if not closed and not is_draft(sheet) and not _innate(sheet, rule):
        each = market.discounted(sheet, type_id, each)
    price = each * (buyer.count if buyer else 1)
    closed = why_locked(sheet) or closed or market.why_not_spend(sheet)
    if buyer and not closed:
        closed = why_not_carry(sheet, buyer, Item("", type_id, rule.name, paid=each))
    return Ware(type_id, rule, each, price, closed or market.too_dear(sheet, price), item_line(sheet.rules, rule))


def wares(sheet: Sheet, buyer: Warrior) -> list[Ware]:
    """His equipment list, and whatever else such a warrior can buy with no roll. Open ones come first."""
    found = []
    for id, rule in sheet.rules.items.items():
        if not (terms := _terms(sheet, buyer, id)):
            continue
        wanted = market.listing(sheet, buyer, id) or not (terms[1] or why_barred(sheet, buyer, Item("", id, rule.name)))
        if wanted and (offered := ware(sheet, buyer, id)):
            found.append(offered)
    return sorted(found, key=lambda offered: bool(offered.closed))


def buy(sheet: Sheet, buyer: Warrior | None, type_id: str) -> Ware:
    bought = ware(sheet, buyer, type_id)
    if not bought:
        raise Refused("That is not on sale to this warband.")
    if bought.closed:
        raise Refused(f"{bought.rule.name}: {bought.closed}")
    pay = market.pay if _innate(sheet, bought.rule) else market.pay_for_equipment
    pay(sheet, bought.price, bought.rule.name)
    ranks.add_item(sheet, type_id, buyer, paid=bought.each)
    return bought


def why_not_return(sheet: Sheet, item: Item) -> str:
    if not is_draft(sheet):
        return "Nothing is refunded after the muster. It can be sold at the trading post."
    return f"{item.name} came free." if issued(sheet, item) else ""


def give_back(sheet: Sheet, item: Item) -> None:
    if reason := why_not_return(sheet, item):
        raise Refused(reason)
    roster, category = sheet.roster, sheet.rule_of(item).category
    roster.items = [other for other in roster.items if other is not item]
    if sheet.innate(item):
        # Whichever is now his first is no longer charged as a later one.
        left = [each for each in roster.gear(roster.warrior(item.holder)) if sheet.rule_of(each).category == category]
        if left and not left[0].flagged and not issued(sheet, left[0]):
            left[0].paid = sheet.rule_of(left[0]).cost


def _alike(one: Item, other: Item) -> bool:
    return all(getattr(one, name) == getattr(other, name) for name in ("type", "name", "value", "spell", "custom"))


def alike_in_stash(sheet: Sheet, item: Item) -> list[Item]:
    return [other for other in sheet.roster.gear(None) if _alike(other, item)]


def piles(sheet: Sheet) -> list[list[Item]]:
    """The stash, with like items together."""
    found: list[list[Item]] = []
    for item in sheet.roster.gear(None):
        if pile := next((pile for pile in found if _alike(pile[0], item)), None):
            pile.append(item)
        else:
            found.append([item])
    return sorted(found, key=lambda pile: pile[0].name.casefold())


def why_not_move(sheet: Sheet, item: Item, to: Warrior | None, override: bool = False) -> str:
    holder = sheet.roster.warrior(item.holder)
    if holder is to:
        return why_locked(sheet) or f"{item.name} is there already."
    if reason := why_locked(sheet) or ("" if override else why_stuck(sheet, item)):
        return reason
    if to is None:
        return ""
    if not override and (reason := why_not_carry(sheet, to, item)):
        return reason
    there = len(alike_in_stash(sheet, item)) + (holder.count if holder else 0)
    return f"The group needs {to.count}, one for each model, and has {there} to hand." if there < to.count else ""


def move(sheet: Sheet, item: Item, to: Warrior | None, override: bool = False) -> None:
    """A group gives up one for each model, and takes as many. The stash makes up the difference."""
    if reason := why_not_move(sheet, item, to, override):
        raise Refused(reason)
    roster, holder = sheet.roster, sheet.roster.warrior(item.holder)
    item.holder = None
    roster.items += [replace(item, id=sheet.new_id()) for _ in range(holder.count - 1 if holder else 0)]
    if to:
        used = [other for other in alike_in_stash(sheet, item) if other is not item][: to.count - 1]
        roster.items = [other for other in roster.items if other not in used]
        others = supposing(sheet, items=[other for other in roster.items if other is not item])
        item.holder = to.id
        # Lists differ in their prices, and in a draft each warrior pays his own.
        if is_draft(sheet) and not item.flagged and item.type in sheet.rules.items:
            item.paid = (_terms(others, to, item.type) or (item.paid,))[0]
