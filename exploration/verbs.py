"""The verbs that open a post-battle and roll its exploration dice."""

from dataclasses import dataclass
from typing import Any

from campaign.engine.errors import RuleError
from campaign.engine.expressions import Expression, Fact, Sentence
from campaign.engine.odds import multiple_in as multiple_in
from campaign.engine.questions import Option
from campaign.engine.references import TableId
from campaign.engine.steps import Rule
from campaign.engine.story import Line
from campaign.engine.tables import row_at
from campaign.engine.wording import Point, Words
from rosters.facts import AboutWarrior
from rosters.scene import RosterScene, RosterStep

MOST_IN_POOL = 30


class TakeTheField(RosterStep, verb="take_the_field"):
    """Forget the marks of the last battle, and mark how each warrior fared in this one."""

    take_the_field: Fact

    def apply(self, scene: RosterScene) -> None:
        if scene.value(self.take_the_field) is not scene.surroundings.battle:
            raise RuleError(f"“{self.take_the_field}” is not the battle.")
        roster, reported = scene.roster, scene.surroundings.battle.get("warriors", {})
        absences = {warrior.id: scene.sheet.absences(warrior) for warrior in roster.living}
        roster.marks = {name: value for name, value in roster.marks.items() if name not in scene.rules.marks}
        for warrior in roster.living:
            if absences[warrior.id]:
                warrior.marks = {}
                scene.say(f"{warrior.name} missed the battle: {', '.join(absences[warrior.id])}")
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


def _key(faces: list[int]) -> str:
    return " ".join(map(str, multiple_in(faces)))


class PoolDice(Rule):
    dice: Fact
    for_: Sentence

    amounts = ("dice",)


@dataclass
class _Die:
    face: int
    rerolled: bool = False


class Explore(RosterStep, verb="explore"):
    """Roll the exploration dice, with every extra die, re-roll and change that the roster grants.

    Afterwards `total` is their sum, and `multiple` the matching set, such as "3 3 3". The tables `finds` and
    `chart` are read only to show what is at stake.
    """

    explore: list[PoolDice]
    keep: Fact
    finds: TableId
    chart: TableId

    amounts = ("keep",)

    def apply(self, scene: RosterScene) -> None:
        pool = _Pool(self, scene)
        pool.roll()
        spare = scene.sheet.total("spare_dice")
        pool.drop_to(min(len(pool.dice) - spare, scene.number(self.keep)))
        pool.reroll()
        pool.nudge()
        faces = pool.faces()
        scene.variables |= {"total": sum(faces), "multiple": _key(faces)}
        if faces:
            scene.story.append(pool.line(f"{pool.why} · total {sum(faces)}"))

    def describe(self, words: Words) -> Point:
        dice = [Point(f"Dice: {words.value(part.dice)}.") for part in self.explore]
        extras = Point("Skills, items and effects may add dice, re-roll them or move them by 1.")
        text = f"Roll the exploration dice, keeping at most {words.value(self.keep)}:"
        return Point(text, [*dice, extras], link=("tables", self.chart))

    def totalled_in(self) -> str:
        return self.finds


class _Pool:
    def __init__(self, step: Explore, scene: RosterScene) -> None:
        self.step, self.scene = step, scene
        self.dice: list[_Die] = []
        self.why = ""

    def faces(self) -> list[int]:
        return sorted(die.face for die in self.dice)

    def line(self, text: str) -> Line:
        faces = self.faces()
        marked = [place for place, face in enumerate(faces) if face in multiple_in(faces)]
        return Line("dice", text, sides=[6] * len(faces), faces=faces, marked=marked)

    def outlook(self, faces: list[int]) -> str:
        """What these dice would find."""
        tables = self.scene.pack.tables
        found, met = row_at(tables[self.step.finds].rows, sum(faces)), row_at(tables[self.step.chart].rows, _key(faces))
        return f"Total {sum(faces)}: {self.scene.fill(found.stakes if found else None) or 'nothing'}" + (
            f", and {met.name}." if met else "."
        )

    def _with(self, old: int, *new: int) -> list[int]:
        faces = self.faces()
        faces.remove(old)
        return sorted([*faces, *new])

    def _sources(self, modifier: str) -> str:
        return ", ".join(dict.fromkeys(bonus.name for bonus in self.scene.sheet.bonuses(modifier)))

    def roll(self) -> None:
        scene, sheet = self.scene, self.scene.sheet
        parts = [(scene.number(part.dice), scene.fill(part.for_)) for part in self.step.explore]
        for modifier in ("exploration_dice", "spare_dice"):
            parts += [(bonus.value, f"for {bonus.name}") for bonus in sheet.bonuses(modifier)]
        seers = [bonus.source.warrior for bonus in sheet.bonuses("second_sight") if bonus.source.warrior]
        why = self.why = " + ".join(f"{count} {reason}" for count, reason in parts if count)
        count = sum(count for count, _ in parts) - len(seers)
        if max(count, 0) + len(seers) > MOST_IN_POOL:
            raise RuleError(f"At most {MOST_IN_POOL} exploration dice are rolled.")
        if count > 0:
            rolled = scene.roll(Expression(f"{count}D6"), "Exploration dice", why, table=self.step.chart)
            self.dice = [_Die(face) for face in rolled.faces]
        for seer in seers:
            with scene.given(warrior=AboutWarrior(sheet, seer)):
                pair = scene.roll(Expression("2D6"), Sentence("{warrior}: two dice, keeping one")).faces
            options = [
                Option(str(face), f"Keep the {face}", self.outlook([*self.faces(), face]), faces=[face])
                for face in sorted(set(pair))
            ]
            self.dice.append(_Die(int(self._ask(f"Which of {seer.name}'s dice do you keep?", options))))

    def _ask(self, prompt: str, options: list[Option], hint: str = "") -> str:
        return self.scene.pick(prompt, options, hint=hint, style="dice", showing=self.line(""))[0].key

    def _stand(self) -> Option:
        return Option("", "Keep these dice", self.outlook(self.faces()))

    def drop_to(self, most: int) -> None:
        while len(self.dice) > max(most, 0):
            options = [
                Option(str(face), f"Drop a {face}", self.outlook(self._with(face)), faces=[face])
                for face in sorted(set(self.faces()))
            ]
            face = int(self._ask("Which die do you drop?", options, f"You keep {most} of {len(self.dice)}."))
            self.dice.remove(_Die(face))

    def reroll(self) -> None:
        for left in range(self.scene.sheet.total("rerolls"), 0, -1):
            fresh = sorted({die.face for die in self.dice if not die.rerolled})
            options = [Option(str(face), f"Re-roll a {face}", faces=[face]) for face in fresh]
            hint = f"{left} left, from {self._sources('rerolls')}. No die is re-rolled twice."
            if not (key := self._ask("Re-roll a die?", [self._stand(), *options], hint)):
                return
            self.dice.remove(_Die(int(key)))
            self.dice.append(_Die(self.scene.amount(Expression("D6"), "The re-roll"), rerolled=True))

    def nudge(self) -> None:
        for left in range(min(self.scene.sheet.total("nudges"), MOST_IN_POOL), 0, -1):
            moves = [(face, face + by) for face in sorted(set(self.faces())) for by in (-1, 1) if 1 <= face + by <= 6]
            options = [
                Option(f"{old} {new}", f"Turn a {old} to a {new}", self.outlook(self._with(old, new)), faces=[new])
                for old, new in moves
            ]
            hint = f"{left} left, from {self._sources('nudges')}."
            if not (key := self._ask("Change a die by 1?", [self._stand(), *options], hint)):
                return
            old, new = map(int, key.split())
            next(die for die in self.dice if die.face == old).face = new
