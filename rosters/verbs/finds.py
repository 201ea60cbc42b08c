"""The verb for a find that the player keeps or turns into gold."""

from typing import Annotated

from campaign.engine.expressions.parsing import Fact
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from campaign.engine.verbs.choices import option_for
from rosters.rules import bearers, facts, market
from rosters.rules.legality import why_never
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.state import Item, Warrior
from rosters.schema.labels import GEAR_STEPS, MANY
from rosters.schema.prose import item_line, rules_of
from rosters.schema.traits import ItemId
from rosters.verbs.belongings import gain, receive


class KeepOrSell(RosterStep, verb="keep_or_sell"):
    """Roll what an item `sells_for`, then offer that or the item. A kept one remembers its value.

    It goes to the stash, or to the player's pick of the warriors in `carried_by`.
    """

    keep_or_sell: Annotated[ItemId, Label("Item")]
    carried_by: Annotated[Fact | None, Label(suggests=MANY)] = None

    subjects = ("carried_by",)
    menu = [MenuItem("Find an item to keep or sell", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        rule = scene.rules.items[self.keep_or_sell]
        half = market.resale_price(scene.sheet, rule.cost)
        worth = scene.gained(rule.sells_for, f"{rule.name}: what it is worth") if rule.sells_for else half
        later = f"{item_line(scene.rules, rule)} You can still sell it for {worth} gold later.".strip()
        keep = Option("keep", "Keep it", later, bearers.notice(scene.sheet, self.keep_or_sell))
        sell = Option("sell", "Sell it", f"{worth} gold.")
        if scene.pick(f"{rule.name}: keep it or sell it?", [keep, sell]) == [sell]:
            gain(scene, "gold", worth)
            return
        bearer = self._bearer(scene)
        scene.say(f"{bearer.name} takes: {rule.name}" if bearer else f"To the stash: {rule.name}", "good")
        receive(scene, self.keep_or_sell, bearer).value = worth

    def _bearer(self, scene: RosterScene) -> Warrior | None:
        things = scene.things(self.carried_by) if self.carried_by else []
        warriors = {thing.id: thing for thing in things if isinstance(thing, facts.AboutWarrior)}
        item = Item("", self.keep_or_sell, "")
        warriors = {id: thing for id, thing in warriors.items() if not why_never(scene.sheet, thing.warrior, item)}
        if not warriors:
            return None
        [picked] = scene.pick("Who carries it?", [option_for(thing) for thing in warriors.values()])
        return warriors[picked.key].warrior

    def describe(self, words: Words) -> Point:
        rule = rules_of(words).items[self.keep_or_sell]
        worth = words.so_many(words.value(rule.sells_for), "gold") if rule.sells_for else "its resale price"
        bearer = f" If kept, one of {words.value(self.carried_by)} carries it." if self.carried_by else ""
        return Point(f"{rule.name}: keep it, or sell it for {worth}.{bearer}", link=("items", self.keep_or_sell))
