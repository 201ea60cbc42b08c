"""Verbs for who is on the roster, and how they stand."""

from typing import Annotated, Any

from pydantic import AfterValidator, ValidationInfo

from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.packs.references import did_you_mean, refers_to
from campaign.engine.prose.expressions import capital, listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from rosters.rules import access, facts, market, ranks, recruiting
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.state import Item, Warrior
from rosters.schema.fighters import FighterType
from rosters.schema.labels import ONE, SEQUENCE_STEPS, WARRIOR_STEPS, fighter_options
from rosters.schema.prose import fighter_name, rules_of


def check_fighter(id: str, info: ValidationInfo) -> str:
    if pack := info.context:
        lists: list[Any] = [pack.get(each) for each in ("hired_swords", "dramatis_personae", "other_fighters")]
        bands = pack["warbands"].values() if isinstance(pack.get("warbands"), dict) else ()
        lists += [band.get("fighters") for band in bands if isinstance(band, dict)]
        lists = [fighters for fighters in lists if isinstance(fighters, dict)]
        if not any(id in fighters for fighters in lists):
            hint = did_you_mean(id, (name for fighters in lists for name in fighters))
            raise ValueError(f"“{id}” is not a type of fighter.{hint}")
    return id


def _join(scene: RosterScene, type_id: str, kind: FighterType) -> Warrior:
    """Into a raw group of his type with the same gear and a place free, or else as a new entry on the roster."""
    for group in scene.roster.living:
        raw = group.experience == kind.experience and not group.increases
        same_gear = sorted(item.type for item in scene.roster.gear(group)) == sorted(kind.items)
        like = group.type == type_id and group.role == "henchman" and raw and same_gear
        if like and group.count < ranks.group_size(scene.sheet, kind):
            group.count += 1
            return group
    return enlist(scene, type_id, kind)


def enlist(scene: RosterScene, type_id: str, kind: FighterType) -> Warrior:
    warrior = ranks.enlist(scene.sheet, type_id, kind)
    kits = [", ".join(scene.rules.items[id].name for id in kit) for kit in kind.kits]
    options = [Option(str(place), kit) for place, kit in enumerate(kits)]
    ranks.issue_kit(scene.sheet, warrior, int(scene.pick("Which equipment?", options)[0].key) if kits else 0)
    return warrior


def recruit(scene: RosterScene, type_id: str, kind: FighterType) -> None:
    if reason := ranks.no_room(scene.sheet, type_id, kind):
        scene.say(f"No {kind.name} joins. {reason}", "bad")
    else:
        scene.variables["recruit"] = facts.about(scene.sheet, _join(scene, type_id, kind))
        scene.say(f"{kind.name} joins {scene.roster.name}.", "good")


class Recruit(RosterStep, verb="recruit"):
    """Gain fighters for nothing, as far as there is room. The last is known as `recruit`."""

    recruit: Annotated[str, AfterValidator(check_fighter), Label("$Fighter", options=fighter_options)]
    count: Annotated[Expression, Label("How many")] = Expression("1")

    amounts = ("count",)
    usual = ["count"]
    menu = [MenuItem("Gain $a_fighter", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        scene.variables["recruit"] = facts.Nobody()
        kind = scene.sheet.fighter_type(self.recruit)
        if kind is None:
            scene.say(f"This warband has no place for a {self.recruit}.")
            return
        for _ in range(min(100, scene.amount(self.count, f"{kind.name}: how many"))):
            recruit(scene, self.recruit, kind)

    def describe(self, words: Words) -> str:
        name = fighter_name(words, self.recruit)
        what = name if self.count.constant == 1 else f"{name} × {words.value(self.count)}"
        return f"Joins for nothing, if there is room: {what}."


class FreeHiredSword(RosterStep, verb="free_hired_sword"):
    """Offer any hired sword that the warband could hire, with no fee. The value is the question."""

    free_hired_sword: Annotated[Sentence, Label("Question")]

    menu = [MenuItem("Offer a free hired sword", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        sheet, kinds = scene.sheet, scene.rules.hired_swords
        options = [
            Option(id, kind.name, f"Upkeep {sheet.value(kind.upkeep, warrior=None)} gold after each battle.")
            for id, kind in kinds.items()
            if kind.role == "hired"
            and not kind.engaged_by
            and access.will_serve(sheet, id, kind)
            and not recruiting.why_not_join(sheet, id, kind)
        ]
        if not options:
            scene.say("No hired sword will serve this warband.")
            return
        [picked] = scene.pick(self.free_hired_sword, [*options, Option("", "Nobody", minor=True)], style="list")
        if picked.key:
            recruit(scene, picked.key, kinds[picked.key])

    def describe(self, words: Words) -> str:
        return "You may take any hired sword who would serve the warband, with no hiring fee."


def _broken_by_one_more(scene: RosterScene, group: Warrior) -> str:
    group.count += 1
    broken = scene.sheet.broken(scene.sheet.type_of(group).limits, warrior=group)
    group.count -= 1
    return " ".join(broken)


def _from_the_stash(spares: list[Item]) -> str:
    return f" From the stash: {', '.join(item.name for item in spares)}." if spares else ""


class JoinGroup(RosterStep, verb="join_group"):
    """Offer one recruit to a group in a list, paying only for equipment that the stash lacks."""

    join_group: Fact
    ask: Sentence

    subjects = ("join_group",)
    menu = [MenuItem("Offer a recruit to a group", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        sheet, options, groups = scene.sheet, [], {}
        for thing in scene.things(self.join_group):
            if isinstance(thing, facts.AboutWarrior):
                group, kind = thing.warrior, sheet.type_of(thing.warrior)
                price, spares = recruiting.kit_for(sheet, group)
                closed = ranks.no_room(sheet, group.type, kind) or _broken_by_one_more(scene, group)
                if group.count >= ranks.group_size(sheet, kind):
                    closed = "The group is full."
                elif price > scene.roster.purse.get("gold", 0):
                    closed = f"The equipment costs {price} gold."
                groups[group.id] = group, price, spares
                detail = f"{price} gold for equipment.{_from_the_stash(spares)}"
                options.append(Option(group.id, group.name, detail, closed=closed, kind="warrior"))
        [picked] = scene.pick(self.ask, [*options, Option("", "Nobody joins", minor=True)])
        if picked.key:
            group, price, spares = groups[picked.key]
            market.pay(sheet, price, "The equipment")
            scene.roster.items = [item for item in scene.roster.items if item not in spares]
            group.count += 1
            scene.say(f"One more joins {group.name}, equipped for {price} gold.{_from_the_stash(spares)}", "good")

    def describe(self, words: Words) -> str:
        return f"A recruit may join one of {words.value(self.join_group)}. You pay only for equipment."


class Remove(RosterStep, verb="remove"):
    """Take a warrior, or one model of a group, off the roster for good. His gear goes with him.

    With `keep_gear`, what he can part with goes to the stash.
    """

    remove: Annotated[Fact, Label("Who", suggests=ONE)]
    fate: Annotated[Sentence, Label("His fate", "Such as: killed by wolves.")]
    keep_gear: Annotated[bool, Label("The gear goes to the stash")] = False

    subjects = ("remove",)
    menu = [MenuItem("Lose $a_warrior for good", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        warrior = scene.warrior(self.remove)
        if warrior and warrior.alive:
            fate = scene.fill(self.fate)
            kept = recruiting.see_off(scene.sheet, warrior, fate, keep_gear=self.keep_gear)
            rest = f" That leaves {warrior.count}." if warrior.count else ""
            who = f"One of the {warrior.name} group" if rest else warrior.name
            scene.say(f"{who}: {fate}{rest}", "bad")
            if kept:
                scene.say(f"To the stash: {', '.join(item.name for item in kept)}")

    def describe(self, words: Words) -> Point:
        gear = ", and his equipment goes to the stash" if self.keep_gear else ", with his equipment"
        return Point(f"{capital(words.value(self.remove))} is gone for good{gear}.", aside=words.sentence(self.fate))


class KnockOut(RosterStep, verb="knock_out"):
    """One able model goes out of action, and is able no more."""

    knock_out: Annotated[Fact, Label("Who", suggests=ONE)]

    subjects = ("knock_out",)
    menu = [MenuItem("Put $a_warrior out of action", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if warrior := scene.warrior(self.knock_out):
            warrior.marks["able"] = max(0, warrior.marks.get("able", 0) - 1)
            scene.say(f"{scene.value(self.knock_out)}: out of action", "bad")

    def describe(self, words: Words) -> str:
        return f"{capital(words.value(self.knock_out))} goes out of action."


class Lead(RosterStep, verb="lead"):
    """Make a warrior the leader."""

    lead: Annotated[Fact, Label("Who", suggests=ONE)]

    subjects = ("lead",)
    menu = [MenuItem("Make $a_warrior the leader", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if warrior := scene.warrior(self.lead):
            ranks.make_leader(scene.sheet, warrior)
            scene.say(f"{warrior.name} now leads the warband.", "good")

    def describe(self, words: Words) -> str:
        return f"{capital(words.value(self.lead))} becomes the leader."


class Disband(RosterStep, verb="disband"):
    """End the warband. The value says why."""

    disband: Annotated[Sentence, Label("Why")]

    menu = [MenuItem("End the $warband", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        scene.roster.status = "retired"
        scene.say(scene.fill(self.disband), "bad")

    def describe(self, words: Words) -> Point:
        return Point("The warband is disbanded.", aside=words.sentence(self.disband))


class Mark(RosterStep, verb="mark"):
    """Remember values until the next battle, about the warband or `on` a warrior."""

    mark: dict[Annotated[str, refers_to("marks")], Fact]
    on: Annotated[Fact | None, Label(suggests=ONE)] = None

    subjects = ("on",)
    menu = [MenuItem("Remember something until the next $battle", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        holder = scene.warrior(self.on) if self.on else scene.roster
        if holder:
            values = {name: scene.value(value) for name, value in self.mark.items()}
            plain = {
                name: value if isinstance(value, int | str) else str(value)[:200] for name, value in values.items()
            }
            holder.marks = {name: value for name, value in (holder.marks | plain).items() if value}

    def describe(self, words: Words) -> Point:
        names, values = rules_of(words).marks, {"1": "yes", "0": "no"}
        marks = [f"“{names[id]}”: {values.get(value.text) or words.value(value)}" for id, value in self.mark.items()]
        who = words.value(self.on) if self.on else words.pack.terms.fill("the $warband")
        until = words.pack.terms.fill("until the next $battle")
        return Point(f"Remember about {who}, {until}, {listed(marks)}.", kind="working")
