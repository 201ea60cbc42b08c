"""The verb that opens a post-battle."""

from typing import Any

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Fact
from campaign.engine.packs.labels import MenuItem
from campaign.engine.prose.steps import Words
from rosters.rules.scene import RosterScene, RosterStep
from rosters.schema.labels import SEQUENCE_STEPS


class TakeTheField(RosterStep, verb="take_the_field"):
    """Forget the marks of the last battle, and mark how each warrior fared in this one."""

    take_the_field: Fact

    subjects = ("take_the_field",)
    menu = [MenuItem("Note how each $warrior fared", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if scene.value(self.take_the_field) is not scene.surroundings.battle:
            raise RuleError(f"“{self.take_the_field}” is not the battle.")
        roster, reported = scene.roster, scene.surroundings.battle.get("warriors", {})
        absences = {warrior.id: scene.sheet.absences(warrior) for warrior in roster.living}
        present = scene.surroundings.battle.get("line_up", [id for id, reasons in absences.items() if not reasons])
        roster.marks = {name: value for name, value in roster.marks.items() if name not in scene.rules.marks}
        for warrior in roster.living:
            if warrior.id not in present:
                recruit = warrior.marks.get("fresh") and not absences[warrior.id]
                # A recruit keeps what he is still owed on joining.
                warrior.marks = warrior.marks if recruit else {}
                why = ", ".join(absences[warrior.id]) or ("joined afterwards" if recruit else "not in the line-up")
                scene.say(f"{warrior.name} missed the battle: {why}")
                continue
            marks: dict[str, Any] = {"fought": 1, "led": int(warrior.leader)} | reported.get(warrior.id, {})
            down = marks["down"] = min(marks.get("down", 0), warrior.count)
            warrior.marks = {name: value for name, value in (marks | {"able": warrior.count - down}).items() if value}
            if kills := marks.get("kills"):
                scene.say(f"{warrior.name} downed {kills}", "good")
            if down:
                by = f" by {marks['attacker']}" if marks.get("attacker") else ""
                scene.say(f"{warrior.name}: {f'{down} ' if warrior.count > 1 else ''}put out of action{by}", "bad")

    def describe(self, words: Words) -> str:
        return "Note who fought, who went out of action and who downed an enemy. Last battle's notes are forgotten."
