"""Verbs that give experience."""

from collections import Counter
from typing import Annotated

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.packs.labels import COMMON, Label, MenuItem
from campaign.engine.prose.expressions import capital
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.verbs.choices import option_for
from rosters.rules.facts import AboutWarrior
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.state import Warrior
from rosters.schema.labels import MANY, ONE, WARRIOR_STEPS

MOST_SHARED = 100


def _learns(scene: RosterScene, warrior: Warrior) -> bool:
    return warrior.alive and scene.sheet.type_of(warrior).pace > 0


def award(scene: RosterScene, warrior: Warrior, amount: int, reason: str = "") -> None:
    if amount and _learns(scene, warrior):
        before, warrior.experience = warrior.experience, max(0, warrior.experience + amount)
        why = f" ({reason})" if reason else ""
        scene.say(
            f"{warrior.name}: {before} → {warrior.experience} {scene.rules.terms.xp}{why}",
            "good" if amount > 0 else "bad",
        )


class Experience(RosterStep, verb="experience"):
    """Give a warrior experience, if he can gain it. `for` lists awards by reason, and is added to it."""

    experience: Annotated[Expression, Label("Points")]
    to: Annotated[Fact, Label("Who gets it", suggests=ONE)] = Expression("warrior")
    for_: Annotated[dict[str, Fact], Label("More, by reason")] = {}

    subjects = ("to",)
    amounts = ("experience", "for_")
    usual = ["to"]
    menu = [MenuItem("Give one $warrior $experience", WARRIOR_STEPS, {"experience": "1", "to": "leader"})]

    def apply(self, scene: RosterScene) -> None:
        if warrior := scene.warrior(self.to):
            awards = {reason: scene.number(amount) for reason, amount in self.for_.items()}
            # The first reason is the one that everybody has, and alone it goes without saying.
            reason = ", ".join(f"{reason} {amount:+}" for reason, amount in awards.items() if amount)
            reason = reason if any(list(awards.values())[1:]) else ""
            award(scene, warrior, scene.amount(self.experience, "Experience") + sum(awards.values()), reason)

    def describe(self, words: Words) -> Point:
        gained, size = words.signed(self.experience)
        who = capital(words.value(self.to))
        reasons = [Point(f"{capital(reason)}: {words.value(amount)}.") for reason, amount in self.for_.items()]
        if reasons and self.experience.constant == 0:
            return Point(f"{who} gains experience for:", reasons)
        text = f"{who} {'gains' if gained else 'loses'} {words.so_many(size, words.pack.terms.experience)}"
        return Point(f"{text}, and more for:" if reasons else f"{text}.", reasons)


class ShareExperience(RosterStep, verb="share_experience"):
    """Share out experience a point at a time, as the player likes or `at_random`."""

    share_experience: Annotated[Expression, Label("Points")]
    among: Annotated[Fact, Label(suggests=MANY)] = Expression("able_heroes")
    at_random: bool = False
    for_: Sentence = Sentence("Experience to share")

    subjects = ("among",)
    amounts = ("share_experience",)
    menu = [MenuItem("Share out $experience", COMMON)]

    def apply(self, scene: RosterScene) -> None:
        points = scene.amount(self.share_experience, self.for_)
        if points > MOST_SHARED:
            raise RuleError(f"At most {MOST_SHARED} experience can be shared out at once.")
        takers = {
            thing.id: thing
            for thing in scene.things(self.among)
            if isinstance(thing, AboutWarrior) and _learns(scene, thing.warrior)
        }
        if not takers or points < 1:
            scene.say("Nobody is able to gain the experience.")
            return
        options = [option_for(thing) for thing in takers.values()]
        if self.at_random:
            picked = [scene.pick_at_random("Who gains a point", options) for _ in range(points)]
        else:
            picked = scene.pick("Share out the experience", options, style="share", picks=points)
        for id, amount in Counter(option.key for option in picked).items():
            award(scene, takers[id].warrior, amount)

    def describe(self, words: Words) -> str:
        amount = words.so_many(words.value(self.share_experience), "experience")
        return f"Share {amount} among {words.value(self.among)}, {'at random' if self.at_random else 'as you like'}."
