"""The verbs that expeditions add."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.packs.references import TableId
from campaign.engine.packs.steps import Steps
from campaign.engine.prose.expressions import capital
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from campaign.engine.verbs.rolls import RollOnTable
from exploration.expeditions.rules.gear import owed_for, own_items, why_not_trade
from exploration.expeditions.rules.schema import EXPEDITIONS
from rosters.rules import facts
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.sheet import Sheet, Source
from rosters.rules.state import Warrior
from rosters.schema.prose import rules_of
from rosters.schema.traits import Limit, ResourceId
from rosters.verbs.advances import learn_spell
from rosters.verbs.belongings import gain
from rosters.verbs.trading import Lot, put_offer, rival_of


class ExpeditionStep(RosterStep):
    games: ClassVar[tuple[str, ...]] = ("expedition",)


class MeetEncounter(ExpeditionStep, verb="meet_encounter"):
    """Roll on the encounter table of the expedition's scenario. Away from any expedition, roll on this one."""

    meet_encounter: Annotated[TableId, Label("Table, when there is no scenario")]

    menu = [MenuItem("Roll the scenario's encounter", EXPEDITIONS)]

    def apply(self, scene: RosterScene) -> None:
        table = scene.surroundings.battle.get("encounters")
        RollOnTable(table=table if table in scene.rules.tables else self.meet_encounter).perform(scene)

    def describe(self, words: Words) -> Point:
        tables = dict.fromkeys(each.encounters for each in getattr(words.pack, "scenarios", {}).values())
        links = [Point(words.pack.tables[id].name, link=("tables", id)) for id in tables]
        return Point("Roll on the scenario's encounter table:", links)


class PlaceFoes(ExpeditionStep, verb="place_foes"):
    """Say what goes on the table. Afterwards `foe` describes it, and `foes` counts it with whoever it is `led_by`."""

    place_foes: Annotated[str, Label("Foes")]
    count: Annotated[Expression, Label("How many")] = Expression("1")
    led_by: Annotated[str, Label("Led by", "Such as: a Packmaster.")] = ""

    amounts = ("count",)
    usual = ["count", "led_by"]
    menu = [MenuItem("Place foes by the marker", EXPEDITIONS)]

    def _party(self, number: object) -> str:
        party = self.place_foes if self.count.constant == 1 else f"{number} × {self.place_foes}"
        return f"{party} and {self.led_by}" if self.led_by else party

    def apply(self, scene: RosterScene) -> None:
        number = max(1, scene.amount(self.count, f"{self.place_foes}: how many"))
        scene.variables |= {"foe": self._party(number), "foes": number + bool(self.led_by)}
        scene.say(f"Place by the marker: {self._party(number)}.", "bad")

    def describe(self, words: Words) -> str:
        return f"Place by the marker: {self._party(words.value(self.count))}."

    def gives(self) -> dict[str, Expression | None]:
        return {"foe": Expression("'foe'"), "foes": None}


class ResolveMarker(ExpeditionStep, verb="resolve_marker"):
    """The marker counts for the team, in its mark `resolved`. The value is what the player is told."""

    resolve_marker: Annotated[Sentence, Label("What the player is told")]

    menu = [MenuItem("Resolve the marker", EXPEDITIONS, {"resolve_marker": "The marker is resolved."})]

    def apply(self, scene: RosterScene) -> None:
        scene.roster.marks["resolved"] = scene.roster.marks.get("resolved", 0) + 1
        scene.say(scene.fill(self.resolve_marker), "good")

    def describe(self, words: Words) -> str:
        return words.sentence(self.resolve_marker)


class LeaveFoes(ExpeditionStep, verb="leave_foes"):
    """So many of `foe` stay by the marker, for any team to fight. A marker neither resolved nor left so is spent."""

    leave_foes: Annotated[Fact, Label("How many")]

    amounts = ("leave_foes",)
    menu = [MenuItem("Leave foes by the marker", EXPEDITIONS)]

    def apply(self, scene: RosterScene) -> None:
        left, marks = max(1, scene.number(self.leave_foes)), scene.roster.marks
        # The count makes even a second like retreat a change, which is how the table knows of it.
        marks |= {"retreats": marks.get("retreats", 0) + 1, "foe": str(scene.name("foe")), "foes_left": left}
        scene.say(f"Still by the marker: {left}.", "bad")

    def describe(self, words: Words) -> str:
        return "The foes who are left stay by the marker, and any team may take them on."


class DropItems(ExpeditionStep, verb="drop_items"):
    """Items leave their bearer, and lie where he stood. The team's stash keeps track of them."""

    drop_items: Annotated[Fact, Label("Items")]

    subjects = ("drop_items",)
    menu = [MenuItem("Drop items on the table", EXPEDITIONS)]

    def apply(self, scene: RosterScene) -> None:
        for thing in scene.things(self.drop_items):
            if isinstance(thing, facts.AboutItem):
                thing.item.holder = None
                scene.say(f"Dropped: {thing.label}", "bad")

    def describe(self, words: Words) -> str:
        return f"Drop {words.value(self.drop_items)}, for anyone to pick up."


class Train(ExpeditionStep, verb="train"):
    """One of a list, who meets the `limits`, learns any skill; or a random spell, if `spells_if` holds.

    The `cost` counts as his spent experience, and comes out of the resource `paid_in` if there is one.
    """

    train: Annotated[Fact, Label("One of")]
    cost: Annotated[Fact, Label("Price in $xp")]
    paid_in: ResourceId | None = None
    ask: Sentence = Sentence("Who learns something?")
    or_: Annotated[Sentence | None, Label("Button for training nobody")] = None
    spells_if: Annotated[Fact | None, Label("May take a spell if")] = None
    limits: Annotated[list[Limit], Label("Limits", one="limit")] = []
    do: Steps = []

    subjects = ("train",)
    amounts = ("cost",)
    menu = [MenuItem("Buy $a_skill or spell", EXPEDITIONS)]

    def apply(self, scene: RosterScene) -> None:
        things = {each.id: each for each in scene.things(self.train) if isinstance(each, facts.AboutWarrior)}
        options = []
        for thing in things.values():
            with scene.given(warrior=thing):
                options.append(self._pupil(scene, thing.warrior))
        if all(option.closed for option in options):
            return
        way_out = [Option("none", scene.fill(self.or_), minor=True)] if self.or_ else []
        [picked] = scene.pick(self.ask, options + way_out)
        if picked.key in things:
            with scene.given(warrior=things[picked.key]):
                self._teach(scene, things[picked.key].warrior)
                scene.do(self.do)

    def _pupil(self, scene: RosterScene, member: Warrior) -> Option:
        cost, closed = scene.number(self.cost), scene.sheet.broken(self.limits, warrior=member)
        if self.paid_in and cost > scene.roster.purse.get(self.paid_in, 0):
            closed.append("The team has too little XP.")
        if all(lesson.closed for lesson in self._lessons(scene, member)):
            closed.append("Has nothing left to learn.")
        known = [skill.name if (skill := scene.rules.skills.get(id)) else id for id in member.skills]
        detail = " · ".join([member.title, *known])
        price = f"{cost} XP" if self.paid_in else f"free, worth {cost} XP"
        return Option(member.id, member.name, detail, closed=next(iter(closed), ""), aside=price, kind="warrior")

    def _lessons(self, scene: RosterScene, member: Warrior) -> list[Option]:
        lessons = [
            Option(
                id,
                skill.name,
                skill.text,
                closed=" ".join(scene.sheet.broken(skill.limits, warrior=member)),
                group=scene.rules.skill_lists[skill.list_],
            )
            for id, skill in scene.rules.skills.items()
            if id not in member.skills
        ]
        if self.spells_if and scene.holds(self.spells_if) and _lores(scene.sheet, member):
            lessons.insert(0, Option("", "A spell", "Rolled at random, on a list that you pick.", group="Magic"))
        return lessons

    def _teach(self, scene: RosterScene, member: Warrior) -> None:
        cost, ask = max(0, scene.number(self.cost)), Sentence("What does {warrior.name} learn?")
        if id := scene.pick(ask, self._lessons(scene, member), style="shop")[0].key:
            skill = scene.rules.skills[id]
            member.skills.append(id)
            scene.say(f"{member.name} learns {skill.name}", "good")
            scene.fire("gained", [Source(skill.name, skill, member)])
        else:
            member.spells.append(learn_spell(scene, member, _lores(scene.sheet, member)))
        member.experience += cost
        if self.paid_in:
            gain(scene, self.paid_in, -cost)
        else:
            scene.say(f"It costs the team nothing, and counts as {cost} spent XP.")

    @classmethod
    def names(cls, written: Mapping[str, Any]) -> set[str]:
        return {"warrior"}

    def describe(self, words: Words) -> Point:
        price = words.value(self.cost)
        terms = [Point(f"It is free, and {price} counts as spent XP.")]
        if self.paid_in:
            terms = [Point(f"It costs {words.so_many(price, rules_of(words).resources[self.paid_in])}.")]
        terms += [Point(f"Only if {words.condition(limit.need)}.") for limit in self.limits]
        if self.spells_if:
            terms.append(Point(f"If {words.condition(self.spells_if)}, it may be a random spell instead."))
        text = f"One of {words.value(self.train)} {'may learn' if self.or_ else 'learns'} any skill:"
        return Point(text, terms + words.steps(self.do))


def _lores(sheet: Sheet, member: Warrior) -> list[str]:
    return list(dict.fromkeys([*sheet.lores(member), *sheet.type.lores]))


class TradeItem(ExpeditionStep, verb="trade_item"):
    """Offer one of the team's own items to `opponent`, who answers. `for` is the id of one of theirs, or empty.

    Each counts at what it would sell for, and the difference is paid in gold.
    """

    trade_item: Annotated[Fact, Label("Item offered")]
    for_: Annotated[Fact, Label("Id of the item asked for")]

    subjects = ("trade_item",)
    menu = [MenuItem("Offer another team a trade", EXPEDITIONS)]

    def apply(self, scene: RosterScene) -> None:
        ours, theirs = scene.sheet, rival_of(scene)
        offered, swap = [thing.id for thing in scene.things(self.trade_item)], scene.value(self.for_)
        given = next((item for item in own_items(ours) if item.id in offered), None)
        wanted = next((item for item in own_items(theirs) if item.id == swap), None)
        if not given or (swap and not wanted):
            return scene.say("The trade is off: an item in it has gone.", "bad")
        if closed := why_not_trade(ours, given, theirs, wanted):
            return scene.say(f"The trade is off. {closed}", "bad")
        owed = owed_for(ours, given, theirs, wanted)
        return put_offer(
            scene, Lot(ours, [given], {"gold": -owed}), Lot(theirs, [wanted] if wanted else [], {"gold": owed})
        )

    def describe(self, words: Words) -> str:
        return (
            f"{capital(words.value(self.trade_item))} is offered to the other team, for gold or for an item of theirs. "
            "Each counts at what it would sell for, and the difference is paid in gold."
        )
