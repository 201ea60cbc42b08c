"""Prices, and what changes hands. The trading post and the shops of encounters both deal through here."""

from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.engine.expressions.parsing import Expression
from campaign.engine.expressions.values import whole
from rosters.rules import access, holds
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior
from rosters.schema.items import Listing
from rosters.schema.labels import NEXT_PURCHASE
from rosters.schema.traits import Percent

# A discount that has been used once still holds for the rest of that trading step.
NEXT_BATTLE = "next battle"
# A mark on a draft: what keeps its gold as it was when the campaign moved to other rules.
PURSE_KEPT = "purse_kept"


@dataclass(frozen=True)
class Offer:
    """An item as this warband finds it on sale. A `rarity` of 0 is common."""

    type: str
    name: str
    category: str
    cost: int
    cost_dice: Expression | None
    rarity: int


def _own_prices(sheet: Sheet, type_id: str) -> list[int]:
    lists = (sheet.rules.equipment_lists.get(kind.equipment or "", {}) for kind in sheet.type.fighters.values())
    return [listed[type_id].cost for listed in lists if type_id in listed]


def offer_of(sheet: Sheet, type_id: str, buyer: Warrior | None = None) -> Offer | None:
    rule = sheet.rules.items.get(type_id)
    if not rule or not rule.for_sale or rule.banned or not access.suits(sheet, rule):
        return None
    own_list_only = sheet.rules.categories[rule.category].own_list_only and not sheet.roster.custom
    if own_list_only and not _own_prices(sheet, type_id):
        return None
    cost, dice, rarity = rule.cost, rule.cost_dice, rule.rarity
    if rule.category in sheet.type.list_prices and (prices := _own_prices(sheet, type_id)):
        cost, dice = min(prices), None
    if terms := next((terms for terms in rule.terms if sheet.value(terms.if_, warrior=buyer)), None):
        if terms.cost is not None:
            cost, dice = terms.cost, terms.cost_dice
        rarity = rarity if terms.rarity is None else terms.rarity
    return Offer(type_id, rule.name, rule.category, cost, dice, rarity)


def offers(sheet: Sheet, buyer: Warrior | None = None) -> list[Offer]:
    return [offer for id in sheet.rules.items if (offer := offer_of(sheet, id, buyer))]


def has_discounts(sheet: Sheet) -> bool:
    return any(source.trait.discount or "half_price" in source.trait.modifies for source in sheet.all_sources())


def discounted(sheet: Sheet, type_id: str, price: int, shop: Percent | None = None) -> int:
    """The lowest price that any single discount gives."""
    traits = [source.trait for source in sheet.all_sources()]
    prices = [discount.off(price) for discount in (shop, *(trait.discount for trait in traits)) if discount]
    halves = any("half_price" in trait.modifies for trait in traits)
    return min(
        price // 2 if halves and sheet.total("half_price", sought=Item("", type_id, "")) else price, price, *prices
    )


def gold(sheet: Sheet) -> int:
    return sheet.roster.purse.get("gold", 0)


def money(sheet: Sheet, amount: int | str) -> str:
    return f"{amount} {sheet.rules.resources.get('gold', 'gold')}"


def too_dear(sheet: Sheet, price: int) -> str:
    return f"Needs {money(sheet, price - gold(sheet))} more." if price > gold(sheet) else ""


def why_not_spend(sheet: Sheet, recruit: Warrior | None = None) -> str:
    """Why the warband may not hire this `recruit` just now, or with None buy anything."""
    limited = (source for source in sheet.all_sources() if source.trait.spending_limits)
    broken = (sheet.broken(each.trait.spending_limits, warrior=each.warrior, recruit=recruit) for each in limited)
    return next((texts[0] for texts in broken if texts), "")


def founding_gold(sheet: Sheet) -> int:
    """What a draft has left. It is worked out from what was paid, which is why every refund is in full."""
    roster = sheet.roster
    spent = sum(item.paid for item in roster.gear(None))
    spent += sum(w.count * (w.paid + sum(item.paid for item in roster.gear(w))) for w in roster.living)
    began_with = sheet.type.purse.get("gold", 0) + int(roster.marks.get(PURSE_KEPT, 0))
    return began_with - spent + sheet.total("founding_rebate")


def pay(sheet: Sheet, price: int, what: str) -> None:
    if price > gold(sheet):
        raise Refused(f"{what} costs {money(sheet, price)}, and the warband has {gold(sheet)}.")
    sheet.roster.purse["gold"] = gold(sheet) - price


def pay_for_equipment(sheet: Sheet, price: int, what: str) -> None:
    pay(sheet, price, what)
    for effect in sheet.roster.effects:
        if effect.until == NEXT_PURCHASE and not effect.starts:
            effect.until = NEXT_BATTLE


def listing(sheet: Sheet, warrior: Warrior, type_id: str) -> Listing | None:
    """An item's place on his equipment list. A leader, or one with `leaders_list`, also has the first leader's."""
    lists = sheet.rules.equipment_lists
    if own := lists.get(sheet.type_of(warrior).equipment or "", {}).get(type_id):
        return own
    leaders = (lists.get(kind.equipment or "", {}) for kind in sheet.type.fighters.values() if kind.leader)
    found = next((listed[type_id] for listed in leaders if type_id in listed), None)
    return found if found and (warrior.leader or sheet.total("leaders_list", warrior)) else None


def list_price(sheet: Sheet, warrior: Warrior, item: Item) -> int:
    """What another like it costs him, after the muster."""
    listed = listing(sheet, warrior, item.type)
    return discounted(
        sheet, item.type, listed.cost if listed and not listed.founding_only else sheet.rule_of(item).cost
    )


def resale_value(sheet: Sheet, item: Item) -> int | Expression:
    """What one fetches: its own value, the dice that decide it, or half the list price without its dice."""
    rule = sheet.rule_of(item)
    if item.value is not None:
        return item.value
    if rule.sells_for:
        return rule.sells_for if rule.sells_for.terms else int(sheet.value(rule.sells_for))
    return resale_price(sheet, rule.cost)


def resale_price(sheet: Sheet, cost: int) -> int:
    numbers = sheet.rules.numbers
    price, step = cost * numbers.get("resale_percent", 0) // 100, max(1, numbers.get("resale_step", 1))
    return max(price - price % step, numbers.get("resale_least", 0) if cost else 0)


def why_unsellable(sheet: Sheet, item: Item) -> str:
    if item.issued:
        return f"{item.name} belongs to the sponsor."
    holder = sheet.roster.warrior(item.holder)
    if held := holds.why_held(sheet, holder):
        return held
    if sheet.bound(item) or (holder and sheet.rule_of(item).fixed):
        return f"{item.name} cannot be parted with."
    if holder and holder.role == "hired":
        return "A hired sword's equipment is not the warband's."
    rule = sheet.rule_of(item)
    if not rule.sellable:
        return f"{item.name} cannot be sold."
    priced = rule.cost or rule.cost_dice or rule.sells_for or item.value is not None
    return "" if priced else f"{item.name} has no price, so it cannot be sold."


def search_bonus(sheet: Sheet, hero: Warrior, sought: Item) -> int:
    own = sheet.rule_of(sought).search_bonus
    bonus = sheet.total("rare_bonus", hero, sought=sought) + sheet.total("contacts", sought=sought)
    return bonus + (whole(sheet.value(own, warrior=hero), own) if own else 0)


def haggles(sheet: Sheet) -> bool:
    return any("haggling" in source.trait.when for source in sheet.all_sources())


def band_name(sheet: Sheet) -> str:
    bands, band = [0, *(sheet.rules.sale.bands if sheet.rules.sale else [])], sheet.size_band
    return f"{bands[band] + 1}–{bands[band + 1]}" if band + 1 < len(bands) else f"{bands[band] + 1} or more"


def treasure_price(sheet: Sheet, amount: int) -> int | None:
    """What one sale of this much treasure pays, or None in a game that does not sell it."""
    sale = sheet.rules.sale
    if not sale:
        return None
    return (
        sale.prices[min(amount, len(sale.prices)) - 1][sheet.size_band]
        * max(0, 100 + sheet.total("sale_percent"))
        // 100
    )
