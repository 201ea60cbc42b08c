"""Verbs for what a newcomer or a new warband picks, and for one whose contract ends."""

from collections.abc import Mapping
from typing import Annotated, Any

from campaign.engine.expressions.parsing import Fact, Sentence
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.prose.expressions import capital
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from rosters.rules import facts, perks, ranks
from rosters.rules.scene import RosterScene, RosterStep
from rosters.schema.labels import ONE, SEQUENCE_STEPS, WARRIOR_STEPS
from rosters.verbs.warriors import enlist, recruit


class OfferRecruit(RosterStep, verb="offer_recruit"):
    """Offer a free fighter of the warband's own types that meet `where`. The value is the question.

    He is then known as `recruit`.
    """

    offer_recruit: Annotated[Sentence, Label("Question")]
    where: Fact | None = None

    menu = [MenuItem("Offer a free $fighter of the $warband's own", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        sheet, options = scene.sheet, []
        scene.variables["recruit"] = facts.Nobody()
        for id, kind in sheet.type.fighters.items():
            newcomer = ranks.newcomer(id, kind)
            with scene.given(warrior=facts.about(sheet, newcomer)):
                if kind.for_hire and not kind.leader and scene.holds(self.where):
                    closed = ranks.no_room(sheet, id, kind) or " ".join(sheet.broken(kind.limits, warrior=newcomer))
                    options.append(Option(id, kind.name, f"Worth {kind.cost} gold.", closed=closed))
        if all(option.closed for option in options):
            scene.say(f"Nobody joins. {options[0].closed if options else 'The warband has no such fighter.'}")
        elif id := scene.pick(self.offer_recruit, [*options, Option("", "Nobody joins", minor=True)])[0].key:
            recruit(scene, id, sheet.type.fighters[id])

    @classmethod
    def names(cls, written: Mapping[str, Any]) -> set[str]:
        return {"warrior"}

    def describe(self, words: Words) -> str:
        return f"If there is room, you may take a free fighter of your own types{words.where(self.where)}."


class TakeOn(RosterStep, verb="take_on"):
    """The `candidate` of a procedure that hires him joins, and is then known as `recruit`. Take his fee first."""

    subjects = ("take_on",)

    take_on: Fact

    def apply(self, scene: RosterScene) -> None:
        if candidate := scene.warrior(self.take_on):
            kind = scene.sheet.type_of(candidate)
            warrior = enlist(scene, candidate.type, kind)
            warrior.paid, warrior.marks["fresh"] = kind.cost, 1
            scene.variables["recruit"] = facts.about(scene.sheet, warrior)
            scene.say(f"{kind.name} joins {scene.roster.name}.", "good")

    def describe(self, words: Words) -> str:
        return f"{capital(words.value(self.take_on))} joins the warband."


class Enlarge(RosterStep, verb="enlarge"):
    """One more joins a group for nothing, equipped like the rest."""

    enlarge: Annotated[Fact, Label("Which group", suggests=ONE)]

    subjects = ("enlarge",)
    menu = [MenuItem("Add one to a group, with his gear", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if not (group := scene.warrior(self.enlarge)):
            return
        kind = scene.sheet.type_of(group)
        full = "The group is full." if group.count >= ranks.group_size(scene.sheet, kind) else ""
        if reason := full or ranks.no_room(scene.sheet, group.type, kind):
            scene.say(f"Nobody joins {group.name}. {reason}", "bad")
        else:
            group.count += 1
            scene.say(f"One more joins {group.name}.", "good")

    def describe(self, words: Words) -> str:
        return f"One more joins {words.value(self.enlarge)} for nothing, if there is room."


class PickPerks(RosterStep, verb="pick_perks"):
    """Ask for any of its type's `perks` that the warband has yet to pick. The value is the question."""

    pick_perks: Annotated[Sentence, Label("Question")]

    menu = [MenuItem("Pick the $warband's perks", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if count := scene.sheet.perks_due:
            offered = perks.on_offer(scene.sheet)
            options = [Option(id, rule.name.text, rule.text.text) for id, rule in offered.items()]
            picked = scene.pick(self.pick_perks, options, style="several", picks=count, least=count)
            perks.take(scene.sheet, [option.key for option in picked])

    def describe(self, words: Words) -> str:
        return "Pick what the warband did not pick when it was founded."


class Release(RosterStep, verb="release"):
    """A warrior leaves with his gear, and is not kept among the fallen."""

    release: Annotated[Fact, Label("Who", suggests=ONE)]

    subjects = ("release",)
    menu = [MenuItem("End a hired sword's contract", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if warrior := scene.warrior(self.release):
            ranks.forget(scene.sheet, warrior)
            scene.say(f"{warrior.name} moves on.")

    def describe(self, words: Words) -> str:
        return f"{capital(words.value(self.release))} leaves the warband."
