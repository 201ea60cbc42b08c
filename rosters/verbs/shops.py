"""Verbs for selling treasure, searching for rare items, and shops met on the road."""

from typing import Annotated

from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.expressions.values import whole
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.packs.steps import Steps
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from campaign.engine.verbs.choices import option_for
from rosters.rules import bearers, facts, market
from rosters.rules.market import Offer
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.state import Item
from rosters.schema.labels import GEAR_STEPS
from rosters.schema.prose import price_change, rules_of
from rosters.schema.traits import Percent
from rosters.verbs.belongings import gain, receive


class SellTreasure(RosterStep, verb="sell_treasure"):
    """Offer one sale, with the price of each amount. The steps follow if any is sold."""

    sell_treasure: Steps

    menu = [MenuItem("Offer to buy treasure", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        sheet, sale, word = scene.sheet, scene.rules.sale, scene.rules.resources.get("treasure", "treasure")
        held = scene.roster.purse.get("treasure", 0)
        if not held or not sale:
            return
        prices = {amount: market.treasure_price(sheet, amount) or 0 for amount in range(1, len(sale.prices) + 1)}
        options = [
            Option(str(amount), f"Sell {amount}", f"Keep {held - amount}" * (held > amount), aside=f"{price} gold")
            for amount, price in prices.items()
            if amount <= held
        ]
        lower = ", ".join(dict.fromkeys(bonus.name for bonus in sheet.bonuses("size_bands")))
        hint = f"You have {held} {word}. Prices are for a warband of {market.band_name(sheet)}"
        hint += f": you number {sheet.size}, and have {lower}." if lower else "."
        options.append(Option("0", "Keep it all", minor=True))
        if amount := int(scene.pick("What do you sell?", options, hint=hint, style="list")[0].key):
            gain(scene, "treasure", -amount)
            gain(scene, "gold", prices[amount])
            scene.do(self.sell_treasure)

    def describe(self, words: Words) -> list[Point]:
        text = (
            f"You may sell {rules_of(words).resources.get('treasure', 'treasure')}, once, at the sale table's prices."
        )
        return [Point(text, link=("sale", "")), *words.branch("If you sell any", self.sell_treasure)]


def _price_text(scene: RosterScene, offer: Offer, discount: Percent | None) -> str:
    if offer.cost_dice:
        return f"{offer.cost}+{offer.cost_dice} gold"
    return f"{market.discounted(scene.sheet, offer.type, offer.cost, discount)} gold"


class _Dealing(RosterStep):
    discount: Percent | None = None
    rarity: int = 0

    def option(self, scene: RosterScene, offer: Offer) -> Option:
        rare = f"Rare: needs {offer.rarity + self.rarity}+ on 2D6" if offer.rarity else ""
        closed = ""
        if market.discounted(scene.sheet, offer.type, offer.cost, self.discount) > scene.roster.purse.get("gold", 0):
            closed = "Not enough gold."
        elif offer.rarity and not scene.sheet.searchers:
            closed = "No Hero is left to search."
        group, price = scene.rules.categories[offer.category].name, _price_text(scene, offer, self.discount)
        notice = "" if closed else bearers.notice(scene.sheet, offer.type)
        return Option(f"buy {offer.type}", offer.name, rare, notice, closed, group=group, aside=price)

    def acquire(self, scene: RosterScene, offer: Offer) -> bool:
        """Search for it if it is rare, then buy it if the player still wants to. True if it was bought."""
        sought = facts.AboutItem(scene.sheet, Item("", offer.type, offer.name))
        scene.variables["finder"] = facts.Nobody()
        copies = self._search(scene, offer, sought) if offer.rarity else 1
        if not copies:
            return False
        extra = scene.amount(offer.cost_dice, f"Added to the price of {offer.name}") if offer.cost_dice else 0
        price = market.discounted(scene.sheet, offer.type, offer.cost + extra, self.discount)
        with scene.given(price=price, sought=sought):
            scene.do(scene.rules.items[offer.type].when.get("priced", []))
            scene.fire("haggling", scene.sheet.all_sources())
            price = max(min(price, 1), whole(scene.variables["price"], "price"))
        gold = scene.roster.purse.get("gold", 0)
        if price > gold:
            scene.say(f"{offer.name} costs {price} gold, and the warband has {gold}.", "bad")
            return False
        buy = Option("buy", f"Buy {offer.name}", risk=bearers.notice(scene.sheet, offer.type), aside=f"{price} gold")
        ways = [buy, Option("", "Leave it", minor=True)]
        if (offer.rarity or offer.cost_dice) and not scene.pick("Do you buy it?", ways)[0].key:
            return False
        market.pay_for_equipment(scene.sheet, price, offer.name)
        scene.say(f"Bought for {price} gold, to the stash: {offer.name}{f' ×{copies}' * (copies > 1)}", "good")
        for _ in range(copies):
            receive(scene, offer.type, paid=price // copies)
        return True

    def _search(self, scene: RosterScene, offer: Offer, sought: facts.AboutItem) -> int:
        """How many are found. A pack's own procedure `rare-search` answers by setting `copies`."""
        if own := scene.rules.procedures.get("rare-search"):
            with scene.given(item=sought, needs=offer.rarity + self.rarity, copies=0):
                scene.do(own.do)
                return min(100, max(0, whole(scene.variables["copies"], "copies")))
        sheet, heroes = scene.sheet, {hero.id: hero for hero in scene.sheet.searchers}
        if not heroes:
            scene.say("No Hero is left to search.")
            return False
        needs = {
            id: (market.offer_of(sheet, offer.type, hero) or offer).rarity
            + self.rarity
            - market.search_bonus(sheet, hero, sought.item)
            for id, hero in heroes.items()
        }
        options = [option_for(facts.about(sheet, hero), f"Needs {needs[id]}+ on 2D6.") for id, hero in heroes.items()]
        hero = heroes[scene.pick(f"Who searches for {offer.name}?", options)[0].key]
        scene.variables["finder"] = facts.about(sheet, hero)
        if needs[hero.id] <= 2 and sheet.total("sure_finds", hero):
            scene.say(f"{hero.name} knows where to get one, with no search.")
            return True
        if hero.marks.get("spare_searches"):
            hero.marks["spare_searches"] -= 1
        else:
            hero.marks["searched"] = 1
        dice = 2 + min(4, max(0, sheet.total("search_dice", hero)))
        hint = f"Needs {needs[hero.id]}+{' on the best two' * (dice > 2)}."
        with scene.given(warrior=facts.about(sheet, hero), wanted=offer.name):
            faces = scene.roll(Expression(f"{dice}D6"), Sentence("{warrior} looks for {wanted}"), hint).faces
        rolled = sum(sorted(faces)[-2:])
        if rolled < needs[hero.id]:
            scene.say(f"None to be had: it needed {needs[hero.id]}+.", "bad")
            with scene.given(price=offer.cost):
                scene.do(scene.rules.items[offer.type].when.get("not found", []))
        return rolled >= needs[hero.id]

    def part_with(self, scene: RosterScene, item: Item, premium: Percent | None = None) -> None:
        value = market.resale_value(scene.sheet, item)
        price = value if isinstance(value, int) else scene.amount(value, f"What {item.name} fetches")
        if (dice := scene.sheet.rule_of(item).cost_dice) and item.value is None and scene.sheet.total("sells_dice"):
            price += market.resale_price(scene.sheet, scene.amount(dice, f"The rolled part of {item.name}'s price"))
        with scene.given(price=premium.on(price) if premium else price, sold=facts.about(scene.sheet, item)):
            scene.fire("selling an item", scene.sheet.all_sources())
            price = max(0, whole(scene.variables["price"], "price"))
        holder = scene.roster.warrior(item.holder)
        scene.roster.items = [other for other in scene.roster.items if other is not item]
        scene.say(f"Sold: {item.name}")
        gain(scene, "gold", price * (holder.count if holder else 1))

    def terms(self, words: Words) -> str:
        price = f" at {price_change(self.discount)}" if self.discount else ""
        harder = "harder" if self.rarity > 0 else "easier"
        return price + (f"; rare items are {abs(self.rarity)} {harder} to find" if self.rarity else "")


class Buy(_Dealing, verb="buy"):
    """Buy one item for the stash, by its id. A rare one takes a Hero's search."""

    buy: Fact

    menu = [MenuItem("Buy one item", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if offer := market.offer_of(scene.sheet, str(scene.value(self.buy))):
            self.acquire(scene, offer)

    def describe(self, words: Words) -> str:
        return f"Buy {words.value(self.buy)}{self.terms(words)}. A rare one takes a Hero's search."


class Sell(_Dealing, verb="sell"):
    """Sell items at what they fetch."""

    sell: Fact

    subjects = ("sell",)
    menu = [MenuItem("Sell items", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        for thing in scene.things(self.sell):
            if isinstance(thing, facts.AboutItem) and not market.why_unsellable(scene.sheet, thing.item):
                self.part_with(scene, thing.item)

    def describe(self, words: Words) -> str:
        return f"Sell {words.value(self.sell)}."


class Shop(_Dealing, verb="shop"):
    """Trade until the player has done. `rarity` is added to each item's; with a `premium` the shop also buys."""

    shop: Annotated[Sentence, Label("Title of the shop")]
    most_rare: Annotated[int | None, Label("Rarest item on sale")] = None
    premium: Annotated[Percent | None, Label("Extra paid for what you sell")] = None

    usual = ["discount"]
    menu = [MenuItem("Open a shop", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        rare_bought = 0
        while True:
            scene.do([])  # counts against the run's limit on steps
            sold_out = self.most_rare is not None and rare_bought >= self.most_rare
            offers = {
                f"buy {offer.type}": offer for offer in market.offers(scene.sheet) if not (offer.rarity and sold_out)
            }
            wares = self._wares(scene)
            options = [self.option(scene, offer) for offer in offers.values()]
            options += [self._sale(scene, key, item) for key, item in wares.items()]
            options.append(Option("", "Done trading", minor=True))
            hint = f"You have {scene.roster.purse.get('gold', 0)} gold. What you buy goes to the stash."
            key = scene.pick(self.shop, options, hint=hint, style="shop")[0].key
            if key in wares:
                self.part_with(scene, wares[key], self.premium)
            elif key:
                rare_bought += self.acquire(scene, offers[key]) and offers[key].rarity > 0
            else:
                return

    def _wares(self, scene: RosterScene) -> dict[str, Item]:
        holders = [None, *scene.roster.living] if self.premium else []
        items = [item for holder in holders for item in scene.roster.gear(holder)]
        return {f"sell {item.id}": item for item in items if not market.why_unsellable(scene.sheet, item)}

    def _sale(self, scene: RosterScene, key: str, item: Item) -> Option:
        value, holder = market.resale_value(scene.sheet, item), scene.roster.warrior(item.holder)
        price = self.premium.on(value) if self.premium and isinstance(value, int) else value
        each = " each" if holder and holder.count > 1 else ""
        where = facts.about(scene.sheet, item).detail
        return Option(key, f"Sell {item.name}", where, group="Sell", aside=f"{price} gold{each}")

    def describe(self, words: Words) -> str:
        rare = "" if self.most_rare is None else f" At most {self.most_rare} may be rare."
        buys = f" Sell yours for {price_change(self.premium, 'more than usual')}." if self.premium else ""
        return f"{words.sentence(self.shop)}: buy equipment{self.terms(words)}.{rare}{buys}"
