"""The terms of a deal in a line of words. A page sends back those that it showed, and the deal is held to them."""

from collections.abc import Mapping
from typing import Any

from campaign.engine.errors import Refused
from campaign.web.forms import as_lines
from rosters.rules import market
from rosters.rules.legality import is_draft
from rosters.rules.outfitting import Ware
from rosters.rules.recruiting import Reinforcement
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior


def require_quoted(sent: Mapping[str, Any], now: str) -> None:
    """`require_seen` for a form with many buttons: only the line of the one that was tapped must be as it was.

    A deal with no terms is left to be refused for its own reason.
    """
    [line] = as_lines(now)
    if not line or "confirms" not in sent or line in (seen := as_lines(sent["confirms"].splitlines())):
        return
    name, _, terms = line.rpartition(": ")
    was = next((each.rpartition(": ")[2] for each in seen if each.rpartition(": ")[0] == name), "")
    before = f" Before: {was}." if was else ""
    raise Refused(f"{name}: this changed after you opened the page, so nothing was done.{before} Now: {terms}.")


def item_on(sheet: Sheet, id: str) -> Item | None:
    return next((item for item in sheet.roster.items if item.id == id), None)


def _models(warrior: Warrior) -> str:
    return f"{warrior.count} × {warrior.name}" if warrior.count > 1 else warrior.name


def asking_price(offer: market.Offer, discounted: int) -> str:
    return f"{offer.cost}+{offer.cost_dice}" if offer.cost_dice else str(discounted)


def of_offer(sheet: Sheet, offer: market.Offer, discounted: int) -> str:
    rare = f", rare {offer.rarity}+" if offer.rarity else ""
    return f"{offer.name}: {market.money(sheet, asking_price(offer, discounted))}{rare}"


def at_the_post(sheet: Sheet, type_id: str) -> str:
    offer = market.offer_of(sheet, type_id)
    return of_offer(sheet, offer, market.discounted(sheet, offer.type, offer.cost)) if offer else ""


def of_ware(sheet: Sheet, ware: Ware, buyer: Warrior) -> str:
    return f"{ware.rule.name}: {market.money(sheet, ware.price)}{f' for {buyer.count}' * (buyer.count > 1)}"


def of_place(sheet: Sheet, item: Item) -> str:
    holder = sheet.roster.warrior(item.holder)
    return f"{item.name}: {f'carried by {_models(holder)}' if holder else 'in the stash'}"


def fetches(sheet: Sheet, item: Item) -> str:
    holder = sheet.roster.warrior(item.holder)
    value, models = market.resale_value(sheet, item), holder.count if holder else 1
    return str(value * models) if isinstance(value, int) else f"{value}{' each' * (models > 1)}"


def of_sale(sheet: Sheet, item: Item) -> str:
    return f"{of_place(sheet, item)}, to sell for {fetches(sheet, item)}"


def in_treasure(sheet: Sheet, amount: int) -> str:
    return f"{amount} {sheet.rules.resources.get('treasure', 'treasure')}" if amount else ""


def of_hire(sheet: Sheet, name: str, fee: int) -> str:
    return f"{name}: {market.money(sheet, fee)} to hire"


def of_reinforcement(sheet: Sheet, terms: Reinforcement) -> str:
    spares = "".join(f", and {item.name} from the stash" for item in terms.from_stash)
    return f"One more in {terms.group.name}: {market.money(sheet, terms.price)}{spares}"


def of_group(warrior: Warrior) -> str:
    return f"{warrior.name}: {warrior.count} model{'s' * (warrior.count > 1)}"


def of_dismissal(sheet: Sheet, warrior: Warrior) -> str:
    if is_draft(sheet):
        return f"{of_group(warrior)}, refunded in full"
    gear = ", ".join(sorted(item.name for item in sheet.roster.gear(warrior))) or "no gear"
    return f"{of_group(warrior)} with {warrior.experience} {sheet.rules.terms.xp} and {gear}, not refunded"


def of_muster(sheet: Sheet) -> list[str]:
    """Gear is in the gold that is left."""
    return [sheet.roster.name, *map(_models, sheet.roster.living), f"{market.money(sheet, market.gold(sheet))} left"]
