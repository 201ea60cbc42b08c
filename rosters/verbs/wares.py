"""Verbs for wares that do not come over the trading post's counter."""

from typing import Annotated

from pydantic import Field

from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.packs.steps import Steps
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from rosters.rules import bearers, facts, market
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.state import Item
from rosters.schema.labels import GEAR_STEPS
from rosters.schema.prose import item_line, rules_of
from rosters.schema.traits import ItemId
from rosters.verbs.belongings import receive


class OfferItems(RosterStep, verb="offer_items"):
    """Offer one of these items, each at its own price. Up to `most` of it may be bought, and the last is `found`."""

    offer_items: Annotated[dict[ItemId, Fact], Field(min_length=1), Label("Items and their prices")]
    most: Annotated[Expression, Label("How many there are")] = Expression("1")
    do: Annotated[Steps, Label("For each that is bought")] = []

    amounts = ("offer_items", "most")
    menu = [MenuItem("Offer items at a special price", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        prices = {id: max(0, scene.number(price)) for id, price in self.offer_items.items()}
        for _ in range(min(100, scene.amount(self.most, "How many are on offer"))):
            options = [self._option(scene, id, price) for id, price in prices.items()]
            hint = f"You have {market.money(scene.sheet, market.gold(scene.sheet))}."
            options.append(Option("", "Buy nothing", minor=True))
            if not (id := scene.pick("What do you buy?", options, hint=hint, always_asked=True)[0].key):
                return
            prices, name = {id: prices[id]}, scene.rules.items[id].name
            market.pay_for_equipment(scene.sheet, prices[id], name)
            scene.say(f"Bought for {market.money(scene.sheet, prices[id])}, to the stash: {name}", "good")
            scene.variables["found"] = facts.about(scene.sheet, receive(scene, id, paid=prices[id]))
            scene.do(self.do)

    def _option(self, scene: RosterScene, id: str, price: int) -> Option:
        sheet, rule = scene.sheet, scene.rules.items[id]
        closed, aside = market.too_dear(sheet, price), market.money(sheet, price)
        return Option(id, rule.name, item_line(scene.rules, rule), bearers.notice(sheet, id), closed, aside=aside)

    def describe(self, words: Words) -> list[Point]:
        items = rules_of(words).items
        offers = [
            Point(f"{items[id].name}, for {words.so_many(words.value(price), 'gold')}.", link=("items", id))
            for id, price in self.offer_items.items()
        ]
        most = "" if self.most.constant == 1 else f", up to {words.value(self.most)} times"
        return [Point(f"You may buy one of these{most}:", offers), *words.branch("For each bought", self.do)]


class PickWare(RosterStep, verb="pick_ware"):
    """Have one of the trading post's items picked, and take steps with it as `sought`. The value is the question."""

    pick_ware: Annotated[Sentence, Label("Question")]
    do: Steps

    def apply(self, scene: RosterScene) -> None:
        sheet, offers = scene.sheet, {offer.type: offer for offer in market.offers(scene.sheet)}
        options = [
            Option(id, each.name, f"Rare {each.rarity}" * bool(each.rarity), group=shelf.name)
            for category, shelf in scene.rules.categories.items()
            for id, each in offers.items()
            if each.category == category
        ]
        if id := scene.pick(self.pick_ware, [*options, Option("", "Nothing", minor=True)], style="shop")[0].key:
            with scene.given(sought=facts.about(sheet, Item("", id, offers[id].name)), needs=offers[id].rarity):
                scene.do(self.do)

    def describe(self, words: Words) -> list[Point]:
        return words.branch("Pick an item that the trading post sells", self.do)
