"""What the builder and the trading post lay out: recruits, wares, and gear with the places it can go."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from rosters.presenters import quotes
from rosters.rules import bearers, legality, market, outfitting, ranks, recruiting
from rosters.rules.recruiting import Recruit
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior
from rosters.schema.prose import item_line


@dataclass(frozen=True)
class Hireling:
    recruit: Recruit
    profile: str
    gear: str
    kits: list[str]
    upkeep: str
    skills: str
    quote: str
    fee: str
    sought: bool


@dataclass
class Shelf:
    """`open` and `closed` hold hirelings, wares or stock. A recruit who cannot be hired stands for himself."""

    name: str
    open: list[object] = field(default_factory=list)
    closed: list[object] = field(default_factory=list)
    folded: bool = False

    def put(self, thing: object, closed: str) -> None:
        (self.closed if closed else self.open).append(thing)


class Shop(list[Shelf]):
    """Shelves that share one form, with the `quotes` of all that is open on them."""

    def __init__(self, shelves: Iterable[Shelf], quoted: list[str]) -> None:
        super().__init__(shelf for shelf in shelves if shelf.open or shelf.closed)
        self.quotes = quoted


@dataclass(frozen=True)
class Stock:
    """An item at the trading post. One that is `dealt` needs dice."""

    offer: market.Offer
    text: str
    price: str
    dealt: bool
    closed: str
    notice: str


def _hireling(sheet: Sheet, recruit: Recruit) -> Hireling:
    rules, kind = sheet.rules, recruit.kind
    scores = [(id, f"{kind.profile[id]}{rules.scale(id).suffix}") for id in rules.characteristics if id in kind.profile]
    short = all(len(id) <= 2 for id, _ in scores)
    gear, *kits = (" + ".join(rules.items[id].name for id in ids) for ids in (kind.items, *kind.kits))
    upkeep = int(sheet.value(kind.upkeep, warrior=ranks.newcomer(recruit.type, kind)))
    known = [
        *(rules.skills[id].name for id in kind.skills),
        *(rules.special_rules[id].name for id in kind.special_rules),
    ]
    return Hireling(
        recruit,
        profile=" ".join(map("".join, scores)) if short else " · ".join(map(" ".join, scores)),
        gear=gear,
        kits=kits,
        upkeep=quotes.in_treasure(sheet, kind.treasure_upkeep) or str(upkeep or ""),
        skills=", ".join(known),
        quote=quotes.of_hire(sheet, kind.name, recruit.cost),
        fee=quotes.in_treasure(sheet, kind.treasure_cost) or str(recruit.cost),
        sought=recruiting.needs_procedure(sheet, kind),
    )


def hirelings(sheet: Sheet, swords_only: bool = False) -> list[Shelf]:
    """A draft is not shown those who can only be looked for later."""
    rules = sheet.rules
    own = {"hero": Shelf("Heroes", folded=swords_only), "henchman": Shelf("Henchmen", folded=swords_only)}
    swords, personae = Shelf("Hired swords", folded=not swords_only), Shelf("Dramatis Personae", folded=True)
    for recruit in recruiting.recruits(sheet):
        if recruit.closed and legality.is_draft(sheet) and recruiting.needs_procedure(sheet, recruit.kind):
            continue
        if recruit.kind is rules.dramatis_personae.get(recruit.type):
            shelf = personae
        else:
            shelf = (
                swords if recruit.kind is rules.hired_swords.get(recruit.type) else own.get(recruit.kind.role, swords)
            )
        shelf.put(recruit if recruit.closed else _hireling(sheet, recruit), recruit.closed)
    return [shelf for shelf in (*own.values(), swords, personae) if shelf.open or shelf.closed]


def _by_category(sheet: Sheet) -> dict[str, Shelf]:
    return {id: Shelf(each.name, folded=not each.listed) for id, each in sheet.rules.categories.items()}


def armoury(sheet: Sheet, buyer: Warrior) -> Shop:
    """Shelves of listed gear start open, and so does one of mutations for a warrior who can have them."""
    shelves, categories = _by_category(sheet), sheet.rules.categories
    wares = outfitting.wares(sheet, buyer)
    for ware in wares:
        shelves[ware.rule.category].put(ware, ware.closed)
    for id, shelf in shelves.items():
        if categories[id].innate:
            shelf.folded = not shelf.open
    return Shop(shelves.values(), [quotes.of_ware(sheet, ware, buyer) for ware in wares if not ware.closed])


def stock(sheet: Sheet) -> Shop:
    quoted = []
    shelves, searching, haggling = _by_category(sheet), sheet.searchers, market.haggles(sheet)
    hoarding = market.why_not_spend(sheet)
    discounts = market.has_discounts(sheet)
    for offer in sorted(market.offers(sheet), key=lambda offer: (offer.rarity > 0, offer.name.casefold())):
        least = market.discounted(sheet, offer.type, offer.cost) if discounts else offer.cost
        dealt = bool(offer.rarity or offer.cost_dice or "gained" in sheet.rules.items[offer.type].when)
        closed = hoarding or ("No Hero is left to search." if offer.rarity and not searching else "")
        closed = closed or ("" if haggling else market.too_dear(sheet, least))
        price = quotes.asking_price(offer, least)
        text = item_line(sheet.rules, sheet.rules.items[offer.type])
        notice = "" if closed else bearers.notice(sheet, offer.type)
        shelves[offer.category].put(Stock(offer, text, price, dealt, closed, notice), closed)
        quoted += [] if closed else [quotes.of_offer(sheet, offer, least)]
    for shelf in shelves.values():
        shelf.open.sort(key=lambda each: isinstance(each, Stock) and bool(each.notice))
    return Shop(shelves.values(), quoted)


class Belonging:
    """An item that the warband has, or a pile of `count` in the stash."""

    def __init__(self, sheet: Sheet, item: Item, count: int = 1, taker: Warrior | None = None) -> None:
        self.sheet, self.item, self.count, self.taker = sheet, item, count, taker
        self.rule = sheet.rule_of(item)
        self.holder = sheet.roster.warrior(item.holder)

    @property
    def text(self) -> str:
        return item_line(self.sheet.rules, self.rule)

    @cached_property
    def stuck(self) -> str:
        return legality.why_stuck(self.sheet, self.item)

    @cached_property
    def not_for_taker(self) -> str:
        return outfitting.why_not_move(self.sheet, self.item, self.taker)

    @property
    def takers(self) -> list[tuple[Warrior, str]]:
        """Everyone else, with the reason why he cannot have it. Those who can come first."""
        others = [warrior for warrior in self.sheet.roster.living if warrior is not self.holder]
        found = [(warrior, outfitting.why_not_move(self.sheet, self.item, warrior)) for warrior in others]
        return sorted(found, key=lambda pair: bool(pair[1]))

    @property
    def usable(self) -> bool:
        return not legality.why_not_use(self.sheet, self.item)

    @property
    def returnable(self) -> bool:
        return not outfitting.why_not_return(self.sheet, self.item)

    @property
    def unsellable(self) -> str:
        return market.why_unsellable(self.sheet, self.item)

    @property
    def fetches(self) -> str:
        return quotes.fetches(self.sheet, self.item)

    @property
    def place(self) -> str:
        return quotes.of_place(self.sheet, self.item)

    @property
    def sale(self) -> str:
        return quotes.of_sale(self.sheet, self.item)


def stash(sheet: Sheet, taker: Warrior | None = None) -> list[Belonging]:
    return [Belonging(sheet, pile[0], len(pile), taker) for pile in outfitting.piles(sheet)]


def carried(sheet: Sheet, warrior: Warrior) -> list[Belonging]:
    return [Belonging(sheet, item) for item in sheet.roster.gear(warrior)]
