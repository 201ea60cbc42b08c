"""Verbs that make one kind of warrior out of another."""

from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Fact
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.prose.expressions import capital, listed
from campaign.engine.prose.steps import Words
from rosters.rules import facts, legality, ranks
from rosters.rules.scene import RosterScene, RosterStep
from rosters.schema.labels import ONE, WARRIOR_STEPS, fighter_options
from rosters.schema.prose import fighter_name, rules_of
from rosters.schema.traits import CategoryId, Characteristic
from rosters.verbs.warriors import check_fighter


class SingleOut(RosterStep, verb="single_out"):
    """One model of a group becomes a group of his own, so that something can happen to him alone.

    He is then known as `model`. So is a warrior who was alone already.
    """

    single_out: Annotated[Fact, Label("Who", suggests=ONE)]

    subjects = ("single_out",)
    menu = [MenuItem("Single out one of a group", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        sheet, one = scene.sheet, scene.warrior(self.single_out)
        if (group := one) and group.count > 1:
            one = ranks.single_out(sheet, group, ranks.fresh_name(sheet, sheet.type_of(group)))
            scene.say(f"One of {group.name} now stands alone, as {one.name}.")
        scene.variables["model"] = facts.about(sheet, one)

    def describe(self, words: Words) -> str:
        return f"One model of {words.value(self.single_out)} becomes a group of his own."


class SetProfile(RosterStep, verb="set_profile"):
    """Give a warrior these characteristics in place of his own. Advances in them are lost."""

    set_profile: dict[Characteristic, Fact]
    on: Annotated[Fact, Label("Who", suggests=ONE)]

    subjects = ("on",)
    amounts = ("set_profile",)
    menu = [MenuItem("Set a characteristic", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if not (warrior := scene.warrior(self.on)):
            return
        for id, value in self.set_profile.items():
            warrior.profile[id] = max(0, scene.number(value))
            warrior.increases.pop(id, None)
            scene.say(f"{warrior.name} now has {scene.rules.characteristics[id]} {warrior.profile[id]}.", "good")

    def describe(self, words: Words) -> str:
        names = rules_of(words).characteristics
        scores = [f"{names[id]} becomes {words.value(value)}" for id, value in self.set_profile.items()]
        return f"For {words.value(self.on)}, {listed(scores)}."


class Become(RosterStep, verb="become"):
    """A warrior takes another type, by its id, with its rules and its `lists`. His profile and his skills stay.

    What the new type may not carry goes to the stash.
    """

    become: Annotated[Fact, Label("Type", "Its id in quotes, or something like leader.type.")]
    who: Annotated[Fact, Label("Who", suggests=ONE)]
    lists: Annotated[bool, Label("Takes its $skill lists too")] = True

    subjects = ("who",)
    menu = [MenuItem("Change $a_warrior's type", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        sheet, warrior, type_id = scene.sheet, scene.warrior(self.who), str(scene.value(self.become))
        if not (kind := sheet.fighter_type(type_id)):
            raise RuleError(f"This warband has no type of fighter “{type_id}”.")
        if not warrior or warrior.type == type_id:
            return
        taken = warrior.advances - sheet.advances_earned(warrior)
        warrior.type, warrior.title, warrior.custom = type_id, kind.name, {}
        warrior.advances = sheet.advances_earned(warrior) + taken
        warrior.skill_lists = list(kind.skill_lists) if self.lists else warrior.skill_lists
        warrior.skills += [id for id in kind.skills if id not in warrior.skills]
        scene.say(f"{warrior.name} is now of the type {kind.name}.", "good")
        for item in scene.roster.gear(warrior):
            if not sheet.bound(item) and legality.why_barred(sheet, warrior, item):
                item.holder = None
                scene.say(f"To the stash: {item.name}")

    def describe(self, words: Words) -> str:
        what = fighter_name(words, self.become.text.strip("'")) if "'" in self.become.text else words.value(self.become)
        return f"{capital(words.value(self.who))} changes type, to {what}."


class Convert(RosterStep, verb="convert"):
    """A warrior of any warband, living or dead, is copied `into` this one as a fighter of another type.

    He keeps his name, profile, experience, his `gear` of some categories, and perhaps his `skills`.
    He is then known as `recruit`, who is nobody if there was no room.
    """

    convert: Annotated[Fact, Label("Who", suggests=ONE)]
    into: Annotated[str, AfterValidator(check_fighter), Label("$Fighter", options=fighter_options)]
    gear: list[CategoryId] = []
    skills: bool = False
    experience: bool = True

    menu = [MenuItem("Take $a_warrior over", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        sheet, kind, was = scene.sheet, scene.sheet.fighter_type(self.into), scene.value(self.convert)
        scene.variables["recruit"] = facts.Nobody()
        if not (kind and isinstance(was, facts.AboutWarrior)):
            return scene.say("This warband has no place for him.")
        if reason := ranks.no_room(sheet, self.into, kind):
            return scene.say(f"No {kind.name} joins. {reason}", "bad")
        old, theirs = was.warrior, was.sheet
        free = old.role == "hero" and all(other.name != old.name for other in scene.roster.warriors)
        new = ranks.enlist(sheet, self.into, kind, old.name if free else "")
        new.profile = {id: theirs.characteristic(old, id, natural=True) for id in old.profile}
        new.experience = old.experience if self.experience else 0
        new.advances, new.skills = sheet.advances_earned(new), list(old.skills) if self.skills else new.skills
        kept = [each for each in theirs.roster.gear(old) if theirs.rule_of(each).category in self.gear]
        scene.roster.items += [replace(item, id=scene.new_id(), holder=new.id) for item in kept]
        if not self.gear:
            ranks.issue_kit(sheet, new)
        scene.variables["recruit"] = facts.about(sheet, new)
        return scene.say(f"{old.name} joins {scene.roster.name}: {kind.name}.", "good")

    def describe(self, words: Words) -> str:
        gear = [rules_of(words).categories[id].name.lower() for id in self.gear]
        kept = listed(["profile", *["experience"] * self.experience, *["skills"] * self.skills, *gear])
        who, what = capital(words.value(self.convert)), fighter_name(words, self.into)
        return f"{who} joins as one of the type {what}, if there is room. He keeps his {kept}."
