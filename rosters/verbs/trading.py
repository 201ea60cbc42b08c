"""Offers that one warband makes to another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Fact
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.prose.expressions import listed
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from rosters.rules import legality, market
from rosters.rules.scene import Opponent, RosterScene, RosterStep
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item
from rosters.schema.labels import GEAR_STEPS
from rosters.schema.traits import ResourceId
from rosters.verbs.belongings import gain


@dataclass(frozen=True)
class Lot:
    """What one side of a trade gives up. `amounts` are by resource."""

    sheet: Sheet
    items: Sequence[Item]
    amounts: Mapping[str, int]

    def __str__(self) -> str:
        words = self.sheet.rules.resources
        amounts = [f"{amount} {words.get(id, id)}" for id, amount in self.amounts.items() if amount > 0]
        return listed([*(item.name for item in self.items), *amounts]) or "nothing"

    @property
    def shortfall(self) -> str:
        roster, words = self.sheet.roster, self.sheet.rules.resources
        short = [id for id, amount in self.amounts.items() if amount > roster.purse.get(id, 0)]
        return f"{roster.name} have only {roster.purse.get(short[0], 0)} {words[short[0]]}." if short else ""


def tradable(sheet: Sheet) -> list[Item]:
    return [item for item in sheet.roster.gear(None) if not (item.issued or sheet.bound(item))]


def rival_of(scene: RosterScene) -> Sheet:
    rival = scene.name("opponent")
    if not (isinstance(rival, Opponent) and (theirs := scene.sheet_of(rival))):
        raise RuleError(scene.rules.terms.fill("A trade needs another $warband of this campaign."))
    return theirs


def put_offer(scene: RosterScene, given: Lot, wanted: Lot, not_now: str = "") -> None:
    """The other side answers. With a reason why `not_now`, the offer waits for them."""
    ours, theirs = given.sheet, wanted.sheet
    ways = [
        Option("accept", "Accept", f"You get {given}, and give {wanted}.", closed=not_now),
        Option("decline", "Decline", "Nothing changes hands."),
    ]
    ask = f"{ours.roster.name} offer {given} for {wanted}"
    if scene.pick(ask, ways, audience="opponent", always_asked=True)[0].key != "accept":
        return scene.say(f"{theirs.roster.name} decline.")
    for lot, taker in ((given, theirs), (wanted, ours)):
        for item in lot.items:
            lot.sheet.roster.items.remove(item)
            taker.roster.items.append(replace(item, id=scene.new_id(), holder=None, paid=0))
            scene.say(f"To the stash of {taker.roster.name}: {item.name}", "good")
    for id in dict.fromkeys([*given.amounts, *wanted.amounts]):
        change = max(0, wanted.amounts.get(id, 0)) - max(0, given.amounts.get(id, 0))
        gain(scene, id, change)
        with scene.acting_for(theirs):
            gain(scene, id, -change)
    return None


class Barter(RosterStep, verb="barter"):
    """Offer `opponent` the items of the stash that have these ids, `for` those of theirs.

    The warband also `pays` so much of each resource, or with a minus asks for it.
    """

    barter: Annotated[Fact, Label("Ids of the items offered")]
    for_: Annotated[Fact, Label("Ids of the items asked for")]
    pays: Annotated[dict[ResourceId, Fact], Label("Also pays")] = {}

    amounts = ("pays",)
    menu = [MenuItem("Offer another $warband a trade", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        paid, lots = {id: scene.number(amount) for id, amount in self.pays.items()}, []
        for sheet, written, sign in ((scene.sheet, self.barter, 1), (rival_of(scene), self.for_, -1)):
            ids = found if isinstance(found := scene.value(written), list) else []
            items = [item for item in tradable(sheet) if item.id in ids]
            if len(items) < len(ids) or sheet.roster.status != "active":
                return scene.say("The trade is off: something in it has gone.", "bad")
            lots.append(Lot(sheet, items, {id: sign * amount for id, amount in paid.items()}))
        busy = [
            f"{lot.sheet.roster.name}: {why}"
            for lot in lots
            if (why := legality.why_locked(lot.sheet) or market.why_not_spend(lot.sheet))
        ]
        return put_offer(scene, lots[0], lots[1], next(filter(None, [*busy, *(lot.shortfall for lot in lots)]), ""))

    def describe(self, words: Words) -> str:
        return words.pack.terms.fill("Another $warband is offered a trade, which it may accept or decline.")
