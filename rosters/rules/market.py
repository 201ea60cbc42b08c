"""Prices, and what changes hands. The trading post and the shops of encounters both deal through here."""

from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.engine.expressions.parsing import Expression
from rosters.rules import holds
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior
from rosters.schema.sections import Listing
from rosters.schema.traits import Percent

# Moments of the pack. A discount that has been used once still holds for the rest of that trading step.
NEXT_PURCHASE, NEXT_BATTLE = "next purchase", "next battle"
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


def offer_of(sheet: Sheet, type_id: str, buyer: Warrior | None = None) -> Offer | None:
    rule, band = sheet.rules.items.get(type_id), sheet.roster.type
    if not rule or not rule.for_sale or band in rule.not_warbands or band not in (rule.only_warbands or [band]):
        return None
    if sheet.rules.categories[rule.category].own_list_only and not sheet.roster.custom:
        lists = (sheet.rules.equipment_lists.get(kind.equipment or "", {}) for kind in sheet.type.fighters.values())
        if not any(type_id in listed for listed in lists):
            return None
    cost, dice, rarity = rule.cost, rule.cost_dice, rule.rarity
    if terms := next((terms for terms in rule.terms if sheet.value(terms.if_, warrior=buyer)), None):
        if terms.cost is not None:
            cost, dice = terms.cost, terms.cost_dice
        rarity = rarity if terms.rarity is None else terms.rarity
    return Offer(type_id, rule.name, rule.category, cost, dice, rarity)


def offers(sheet: Sheet, buyer: Warrior | None = None) -> list[Offer]:
    return [offer for id in sheet.rules.items if (offer := offer_of(sheet, id, buyer))]


def discounted(sheet: Sheet, price: int, shop: Percent | None = None) -> int:
    """The lowest price that any single discount gives."""
    held = [source.trait.discount for source in sheet.all_sources()]
    return min([price, *(discount.off(price) for discount in (shop, *held) if discount)])


def gold(sheet: Sheet) -> int:
    return sheet.roster.purse.get("gold", 0)


def money(sheet: Sheet, amount: int | str) -> str:
    return f"{amount} {sheet.rules.resources.get('gold', 'gold')}"


def too_dear(sheet: Sheet, price: int) -> str:
    return f"Needs {money(sheet, price - gold(sheet))} more." if price > gold(sheet) else ""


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
    """An item's place on his equipment list. A leader also has the list of the warband's first leader."""
    leaders = [kind for kind in sheet.type.fighters.values() if kind.leader] if warrior.leader else []
    for kind in (sheet.type_of(warrior), *leaders):
        if type_id in (listed := sheet.rules.equipment_lists.get(kind.equipment or "", {})):
            return listed[type_id]
    return None


def list_price(sheet: Sheet, warrior: Warrior, item: Item) -> int:
    """What another like it costs him, after the muster."""
    listed = listing(sheet, warrior, item.type)
    return discounted(sheet, listed.cost if listed and not listed.founding_only else sheet.rule_of(item).cost)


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


def searchers(sheet: Sheet) -> list[Warrior]:
    """The Heroes who may still look for a rare item."""
    able = [hero for hero in sheet.heroes if hero.marks.get("able") and not hero.marks.get("searched")]
    return [hero for hero in able if hero.id not in holds.engagement(sheet).down]


def haggles(sheet: Sheet) -> bool:
    return any("haggling" in source.trait.when for source in sheet.all_sources())


def band_name(sheet: Sheet) -> str:
    bands, band = [0, *(sheet.rules.sale.bands if sheet.rules.sale else [])], sheet.size_band
    return f"{bands[band] + 1}–{bands[band + 1]}" if band + 1 < len(bands) else f"{bands[band] + 1} or more"


def treasure_price(sheet: Sheet, amount: int) -> int | None:
    """What one sale of this much treasure pays, or None in a game that does not sell it."""
    sale = sheet.rules.sale
    return sale.prices[min(amount, len(sale.prices)) - 1][sheet.size_band] if sale else None
