"""Verbs for what an advance gives."""

from dataclasses import replace
from typing import Annotated

from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.odds import throws
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.packs.steps import Steps
from campaign.engine.prose.expressions import capital, listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from rosters.rules import facts, ranks
from rosters.rules.legality import why_not_learn
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.sheet import Source
from rosters.rules.state import Warrior
from rosters.schema.labels import ONE, WARRIOR_STEPS
from rosters.schema.prose import rules_of
from rosters.schema.traits import Characteristic, LoreId, SkillListId

WARRIOR = Expression("warrior")


class TakeAdvance(RosterStep, verb="take_advance"):
    """Count one of a warrior's advances as taken."""

    subjects = ("take_advance",)

    take_advance: Fact

    def apply(self, scene: RosterScene) -> None:
        if warrior := scene.warrior(self.take_advance):
            warrior.advances += 1

    def describe(self, words: Words) -> str:
        return f"One of {words.value(self.take_advance)}'s advances counts as taken."


class Improve(RosterStep, verb="improve"):
    """Raise one of these characteristics that is not at its maximum, by choice or `by_roll`.

    If all are, `or_any` offers the others. With nothing to raise, `otherwise` follows.
    """

    improve: Annotated[list[Characteristic], Label("One of")]
    by_roll: Annotated[bool, Label("Decided by a roll")] = False
    or_any: Annotated[bool, Label("Any other, if these are at their highest")] = False
    otherwise: Steps = []

    menu = [MenuItem("Raise a characteristic", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if not (warrior := scene.warrior(WARRIOR)):
            return
        sheet, names = scene.sheet, scene.rules.characteristics
        raisable = sheet.can_raise(warrior)
        among = [id for id in self.improve if id in raisable]
        if capped := [names[id] for id in self.improve if id not in raisable]:
            scene.say(f"{listed(capped)} can {'improve no further' if scene.rules.scales else 'go no higher'}.")
        if self.by_roll and len(among) == 2:
            hint = f"1–3: {names[among[0]]}. 4–6: {names[among[1]]}."
            among = [among[scene.amount(Expression("D6"), " or ".join(names[id] for id in among), hint) > 3]]
        among = among or (raisable if self.or_any else [])
        if not among:
            scene.do(self.otherwise)
            return
        now = {id: sheet.characteristic(warrior, id) for id in among}
        scales = {id: scene.rules.scale(id) for id in among}
        changes = {id: f"{now[id]}{s.suffix} → {now[id] + s.step}{s.suffix}" for id, s in scales.items()}
        id = scene.pick("What improves?", [Option(id, names[id], changes[id]) for id in among])[0].key
        warrior.increases[id] = warrior.increases.get(id, 0) + scales[id].step
        scene.say(f"{names[id]} {changes[id]}", "good")

    def describe(self, words: Words) -> list[Point]:
        rules = rules_of(words)
        steps = [f"{rules.scale(id).step:+} ".replace("-", "−") for id in self.improve]
        steps = steps if len(set(steps)) > 1 else steps[:1] + [""] * len(steps)
        text = listed([step + rules.characteristics[id] for step, id in zip(steps, self.improve, strict=False)], "or")
        if len(self.improve) > 1:
            text += ", by a D6 (1–3 the first)" if self.by_roll and len(self.improve) == 2 else ", as you choose"
        text += ". At the maximum, raise any other." if self.or_any else ", up to the maximum."
        return [Point(text), *words.branch("If nothing can rise", self.otherwise)]


def learn_spell(scene: RosterScene, warrior: Warrior, lores: list[str], chosen: bool = False) -> str:
    """Roll for a spell and return its id, or "" if he can learn none. One that he knows is re-rolled or made easier."""
    options = [Option(id, scene.rules.lores[id].name) for id in lores]
    lore = scene.rules.lores[scene.pick("From which list?", options)[0].key]
    sheet, known = scene.sheet, scene.sheet.spells(warrior)
    ids = [id for id, spell in lore.spells.items() if not spell.only_if or sheet.value(spell.only_if, warrior=warrior)]
    if not ids:
        scene.say(f"{lore.name} has nothing that {warrior.name} can learn.")
        return ""
    dice = Expression(f"D{max(2, len(ids))}")
    if chosen or len(ids) == 1 or sheet.total("chooses_spells", warrior):
        options = [Option(id, lore.spells[id].name, lore.spells[id].text) for id in ids]
        id, unknown = scene.pick("Which spell?", options, style="list")[0].key, []
    else:
        with scene.given(warrior=facts.about(sheet, warrior), lore=lore.name):
            id = ids[scene.amount(dice, Sentence("{lore}, for {warrior}")) - 1]
        unknown = [faces for faces, total in throws(dice) if ids[total - 1] not in known]
    if id in known and unknown:
        keep = Option("easier", f"Make {lore.spells[id].name} easier", "Its difficulty drops by 1.")
        closed = "" if lore.spells[id].difficulty else "It always works as it is."
        ways = [Option("again", "Roll again", "For one not yet known."), replace(keep, closed=closed)]
        if scene.pick("That one is known already", ways)[0].key == "again":
            id = ids[(scene.roll(dice, f"{lore.name}, again", allowed=unknown).total or 1) - 1]
    name = lore.spells[id].name
    scene.say(f"{name} is 1 easier for {warrior.name}" if id in known else f"{warrior.name} learns {name}", "good")
    return id


class LearnSpell(RosterStep, verb="learn_spell"):
    """A warrior learns a random spell from his lores, or `from` one. Kept `in` an item, it goes with the item."""

    learn_spell: Annotated[Fact, Label("Who", suggests=ONE)]
    from_: LoreId | None = None
    in_: Fact | None = None
    chosen: Annotated[bool, Label("The player chooses it")] = False

    subjects = ("learn_spell",)
    menu = [MenuItem("Learn a spell", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        warrior = scene.warrior(self.learn_spell)
        if warrior and (lores := [self.from_] if self.from_ else scene.sheet.lores(warrior)):
            id = learn_spell(scene, warrior, lores, self.chosen)
            keeper = scene.value(self.in_) if self.in_ else None
            if isinstance(keeper, facts.AboutItem):
                keeper.item.spell = id
            elif id:
                warrior.spells.append(id)

    def describe(self, words: Words) -> str:
        lore = f" from {rules_of(words).lores[self.from_].name}" if self.from_ else ""
        kept = f", which stays with {words.value(self.in_)}" if self.in_ else ""
        which = "chosen" if self.chosen else "random"
        return f"{capital(words.value(self.learn_spell))} learns a {which} spell{lore}{kept}."


class LearnSkill(RosterStep, verb="learn_skill"):
    """A warrior picks a skill from his own lists, or `from` others. With his own, a caster may take a spell."""

    learn_skill: Annotated[Fact, Label("Who", suggests=ONE)]
    from_: list[SkillListId] = []
    otherwise: Steps = []

    subjects = ("learn_skill",)
    menu = [MenuItem("Learn $a_skill", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if not (warrior := scene.warrior(self.learn_skill)):
            return
        sheet, rules = scene.sheet, scene.rules
        lists = self.from_ or sheet.skill_lists(warrior)
        ids = [id for list_id in lists for id, skill in rules.skills.items() if skill.list_ == list_id]
        ids += [] if self.from_ else [id for id in sheet.type_of(warrior).extra_skills if id not in ids]
        options = [
            Option(
                id,
                skill.name,
                skill.text,
                closed=why_not_learn(sheet, warrior, id),
                group=rules.skill_lists[skill.list_],
            )
            for id in ids
            if (skill := rules.skills[id]).repeatable or id not in warrior.skills
        ]
        if not self.from_ and sheet.lores(warrior):
            options.insert(0, Option("", "A random spell or prayer", "In place of a skill.", group="Magic"))
        ask = "Pick one to learn" if self.from_ else rules.terms.fill("Pick $a_skill")
        if all(option.closed for option in options):
            scene.say(f"{warrior.name} {rules.terms.fill('has no $skill left to learn')}.")
            scene.do(self.otherwise)
        elif id := scene.pick(ask, options, style="list")[0].key:
            warrior.skills.append(id)
            scene.say(f"{warrior.name} learns {rules.skills[id].name}", "good")
            scene.fire("gained", [Source(rules.skills[id].name, rules.skills[id], warrior)])
        elif id := learn_spell(scene, warrior, sheet.lores(warrior)):
            warrior.spells.append(id)

    def describe(self, words: Words) -> list[Point]:
        lists = listed([rules_of(words).skill_lists[id] for id in self.from_], "or")
        source = (
            f"the {lists} list"
            if lists
            else f"his own lists{' (or a spell, if he casts)' * bool(rules_of(words).lores)}"
        )
        text = f"{capital(words.value(self.learn_skill))} {words.pack.terms.fill('learns $a_skill')} from {source}."
        return [Point(text), *words.branch("If none is left", self.otherwise)]


class Promote(RosterStep, verb="promote"):
    """One of a group becomes a Hero, known as `hero`. He picks `lists` skill lists, unless his type names them."""

    promote: Annotated[Fact, Label("Who", suggests=ONE)]
    lists: int = 2

    subjects = ("promote",)
    menu = [MenuItem("Make a henchman $a_hero", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        group = scene.warrior(self.promote)
        if not (group and group.alive):
            return
        if group.role != "henchman":
            scene.say(f"Only a henchman can become a Hero, and {group.name} is not one.")
            return
        sheet, kind = scene.sheet, scene.sheet.type_of(group)
        used = [id for other in sheet.type.fighters.values() if other.role == "hero" for id in other.skill_lists]
        left = [id for id in dict.fromkeys(used) if id not in kind.barred_lists + kind.skill_lists]
        lists = list(kind.skill_lists)
        while left and len(lists) < self.lists:
            options = [Option(id, scene.rules.skill_lists[id]) for id in left if id not in lists]
            lists.append(scene.pick(f"Skill list {len(lists) + 1} of {self.lists} for the new Hero", options)[0].key)
            left.remove(lists[-1])
        hero = ranks.promote(sheet, group, lists)
        scene.variables["hero"] = facts.about(sheet, hero)
        scene.say(f"{hero.name} steps up {f'from {group.name} ' * (hero is not group)}to be a Hero.", "good")

    def describe(self, words: Words) -> str:
        if not rules_of(words).has_groups:
            return f"{capital(words.value(self.promote))} becomes a Hero."
        return f"One model of {words.value(self.promote)} becomes a Hero, with {self.lists} skill lists."
