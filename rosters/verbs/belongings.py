"""Verbs for gold, treasure and items."""

from dataclasses import replace
from typing import Annotated

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.packs.labels import COMMON, Label, MenuItem
from campaign.engine.packs.steps import Steps
from campaign.engine.prose.expressions import capital, listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from rosters.rules import bearers, facts, ranks
from rosters.rules.legality import why_never
from rosters.rules.scene import Opponent, RosterScene, RosterStep
from rosters.rules.sheet import GONE_FOR_GOOD, Source
from rosters.rules.state import Item, Warrior
from rosters.schema.labels import GEAR_STEPS, ONE, SEQUENCE_STEPS
from rosters.schema.prose import rules_of
from rosters.schema.traits import CategoryId, ItemId, ResourceId


def gain(scene: RosterScene, resource: str, amount: int) -> None:
    """A purse never goes below nothing."""
    held = scene.roster.purse.get(resource, 0)
    if amount := max(amount, -held):
        scene.roster.purse[resource] = held + amount
        whose = f"{scene.roster.name}: " if scene.sheet in scene.others.values() else ""
        word = scene.rules.resources.get(resource, resource)
        scene.say(f"{whose}{'+' if amount > 0 else '−'}{abs(amount)} {word}", "good" if amount > 0 else "bad")


def receive(scene: RosterScene, type_id: str, holder: Warrior | None = None, paid: int = 0) -> Item:
    item = ranks.add_item(scene.sheet, type_id, holder, paid)
    scene.fire("gained", [Source(item.name, scene.sheet.rule_of(item), holder, item=item)])
    return item


class _Gain(RosterStep):
    for_: Sentence | None = None

    amounts = ("gold", "treasure", "amount")

    def add(self, scene: RosterScene, resource: str, amount: Expression) -> None:
        if resource not in scene.rules.resources:
            raise RuleError(f"These rules have no resource “{resource}”.")
        work_out = scene.gained if resource == "gold" else scene.amount
        gain(scene, resource, work_out(amount, self.for_ or capital(scene.rules.resources[resource])))

    def told(self, words: Words, resource: str, amount: Expression) -> str:
        word = rules_of(words).resources.get(resource, resource)
        if amount.text == f"-warband.{resource}":
            return f"Lose all your {word}."
        gained, size = words.signed(amount)
        return f"{'Gain' if gained else 'Lose'} {words.so_many(size, word)}."


class Gold(_Gain, verb="gold"):
    """Gain gold, or with a minus lose it."""

    gold: Annotated[Expression, Label("Amount", "10 or 2D6; -D6 loses it.")]

    menu = [MenuItem("Gain or lose gold", COMMON)]

    def apply(self, scene: RosterScene) -> None:
        self.add(scene, "gold", self.gold)

    def describe(self, words: Words) -> str:
        return self.told(words, "gold", self.gold)


class Treasure(_Gain, verb="treasure"):
    """Gain treasure (wyrdstone, valuables), or with a minus lose it."""

    treasure: Annotated[Expression, Label("Amount", "1 or D3; -1 loses it.")]

    menu = [MenuItem("Gain or lose treasure", COMMON)]

    def apply(self, scene: RosterScene) -> None:
        self.add(scene, "treasure", self.treasure)

    def describe(self, words: Words) -> str:
        return self.told(words, "treasure", self.treasure)


class Resource(_Gain, verb="resource"):
    """Gain or lose an `amount` of any resource that the pack declares."""

    resource: ResourceId
    amount: Expression

    menu = [MenuItem("Gain or lose another resource", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        self.add(scene, self.resource, self.amount)

    def describe(self, words: Words) -> str:
        return self.told(words, self.resource, self.amount)


class GainItem(RosterStep, verb="item"):
    """Gain items, in the stash unless given `to` a warrior who can carry them. `value` is what this one sells for.

    The last one is known as `found` for the rest of the run.
    """

    item: ItemId
    count: Annotated[Expression, Label("How many")] = Expression("1")
    to: Annotated[Fact | None, Label("Who gets it", unset="The stash", suggests=ONE)] = None
    value: Fact | None = None

    subjects = ("to",)
    amounts = ("count", "value")
    usual = ["count"]
    menu = [MenuItem("Gain an item", COMMON)]

    def apply(self, scene: RosterScene) -> None:
        if self.item not in scene.rules.items:  # a stored effect can outlive it
            raise RuleError(f"These rules no longer have the item “{self.item}”.")
        name = scene.rules.items[self.item].name
        count = scene.gained(self.count, f"{name}: how many")
        if count > 100:
            raise RuleError("A step gives at most 100 items.")
        holder = scene.warrior(self.to) if self.to else None
        never = why_never(scene.sheet, holder, Item("", self.item, name)) if holder else ""
        holder = holder if holder and holder.alive and (not never or scene.rules.items[self.item].fixed) else None
        if count > 0:
            what = name if count == 1 else f"{name} ×{count}"
            scene.say(f"{holder.name} takes: {what}" if holder else f"To the stash: {what}", "good")
            if not holder and (notice := never or bearers.notice(scene.sheet, self.item)):
                scene.say(f"{name}: {notice}")
        for _ in range(count):
            item = receive(scene, self.item, holder)
            item.value = max(0, scene.number(self.value)) if self.value else None
            scene.variables["found"] = facts.about(scene.sheet, item)

    def describe(self, words: Words) -> Point:
        name, count = rules_of(words).items[self.item].name, words.value(self.count)
        what = name if self.count.constant == 1 else f"{name} × {count}"
        worth = f", worth {words.so_many(words.value(self.value), 'gold')}" if self.value else ""
        start = f"{capital(words.value(self.to))} takes" if self.to else "To the stash"
        return Point(f"{start}: {what}{worth}.", link=("items", self.item))


class Take(RosterStep, verb="take"):
    """The stash gains one like each of these items, which may be another warband's, a dead warrior's or a trader's."""

    take: Fact

    subjects = ("take",)
    menu = [MenuItem("Take items from elsewhere", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        items = [thing.item for thing in scene.things(self.take) if isinstance(thing, facts.AboutItem)]
        scene.roster.items += [replace(item, id=scene.new_id(), holder=None) for item in items]
        if items:
            scene.say(f"To the stash of {scene.roster.name}: {', '.join(item.name for item in items)}", "good")

    def describe(self, words: Words) -> str:
        return f"To the stash: {words.value(self.take)}."


class Discard(RosterStep, verb="discard"):
    """Take items off the roster, without a word: say why in a step of its own.

    A unique item that goes `for_good` is never found again, even under the number `uniques_found_again`.
    """

    discard: Fact
    for_good: bool = False

    subjects = ("discard",)
    menu = [MenuItem("Lose items", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        gone = {thing.id for thing in scene.things(self.discard)}
        roster = scene.roster
        if self.for_good and (types := [item.type for item in roster.items if item.id in gone]):
            roster.marks[GONE_FOR_GOOD] = sorted({*roster.marks.get(GONE_FOR_GOOD, ()), *types})
        roster.items = [item for item in roster.items if item.id not in gone]

    def describe(self, words: Words) -> str:
        return f"Lose {words.value(self.discard)}{' for good' * self.for_good}."


class HandOver(RosterStep, verb="hand_over"):
    """Move items that the warband already owns `to` a warrior or an opponent, or else to the stash."""

    hand_over: Fact
    to: Annotated[Fact | None, Label("Who gets it", suggests=ONE)] = None

    subjects = ("hand_over", "to")
    menu = [MenuItem("Hand items to $a_warrior", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        items = [thing.item for thing in scene.things(self.hand_over) if isinstance(thing, facts.AboutItem)]
        taker = scene.value(self.to) if self.to else None
        if items and isinstance(taker, Opponent):
            scene.say(f"Lost to {taker.label}: {', '.join(item.name for item in items)}", "bad")
            _lose(scene, items, taker)
        elif items and (not self.to or scene.warrior(self.to)):
            holder = scene.warrior(self.to) if self.to else None
            for item in items:
                item.holder = holder.id if holder else None
                scene.say(f"{holder.name} takes: {item.name}" if holder else f"To the stash: {item.name}", "good")

    def describe(self, words: Words) -> str:
        return f"Give {words.value(self.hand_over)} to {words.value(self.to) if self.to else 'the stash'}."


def _lose(scene: RosterScene, items: list[Item], taker: Opponent | None) -> bool:
    """True if they reach the taker's stash. A guest has none."""
    scene.roster.items = [item for item in scene.roster.items if item not in items]
    if theirs := taker and scene.sheet_of(taker):
        theirs.roster.items += [Item(**vars(item) | {"id": scene.new_id(), "holder": None}) for item in items]
    return bool(theirs)


class Rename(RosterStep, verb="rename"):
    """Give an item another name, such as to mark it as blessed. With an empty one it has its usual name again."""

    rename: Fact
    to: Annotated[Sentence, Label("New name")]

    subjects = ("rename",)
    menu = [MenuItem("Rename an item", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        for thing in scene.things(self.rename):
            if isinstance(thing, facts.AboutItem):
                thing.item.name = scene.fill(self.to)[:120] or scene.sheet.rule_of(thing.item).name

    def describe(self, words: Words) -> str:
        name = f"is now called “{words.sentence(self.to)}”" if self.to else "has its usual name again"
        return f"{capital(words.value(self.rename))} {name}."


class LoseGear(RosterStep, verb="lose_gear"):
    """A warrior loses what he carries, or `only` some categories of it. `to` an opponent, it goes to their stash."""

    lose_gear: Annotated[Fact, Label("Who", suggests=ONE)]
    only: list[CategoryId] = []
    to: Annotated[Fact | None, Label("Who gets it")] = None

    subjects = ("lose_gear", "to")
    menu = [MenuItem("Lose $a_warrior's gear", GEAR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        warrior, sheet = scene.warrior(self.lose_gear), scene.sheet
        lost = [
            item
            for item in (scene.roster.gear(warrior) if warrior else [])
            if not sheet.bound(item) and (not self.only or sheet.rule_of(item).category in self.only)
        ]
        if not lost or not warrior:
            return
        taker = _opponent(scene, self.to) if self.to else None
        scene.say(f"{warrior.name} loses: {', '.join(item.name for item in lost)}", "bad")
        if _lose(scene, lost, taker) and taker:
            scene.say(f"It goes to the stash of {taker.label}.")

    def describe(self, words: Words) -> str:
        what = listed([rules_of(words).categories[id].name.lower() for id in self.only]) or "equipment"
        taker = f", which goes to {words.value(self.to)}" if self.to else ""
        return f"{capital(words.value(self.lose_gear))} loses all his {what}{taker}."


def _opponent(scene: RosterScene, expression: Expression) -> Opponent:
    found = scene.value(expression)
    if not isinstance(found, Opponent):
        raise RuleError(f"“{expression}” is not an opponent.")
    return found


class ForOpponent(RosterStep, verb="for_opponent"):
    """Take steps on the roster of `opponent`. Against a guest they are skipped."""

    for_opponent: Steps

    menu = [MenuItem("Do something to the opponent", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if theirs := scene.sheet_of(_opponent(scene, Expression("opponent"))):
            with scene.acting_for(theirs):
                scene.do(self.for_opponent)

    def describe(self, words: Words) -> list[Point]:
        return words.branch(words.pack.terms.fill("For the opponent's $warband"), self.for_opponent)
