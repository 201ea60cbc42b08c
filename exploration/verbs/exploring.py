"""The verb that rolls the exploration dice, and lets the player change them."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.odds import multiple_in
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.packs.references import TableId
from campaign.engine.packs.steps import Rule
from campaign.engine.packs.tables import Row, Span, row_at
from campaign.engine.prose.expressions import listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from campaign.engine.story import Line
from rosters.rules.facts import AboutWarrior
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.sheet import Source
from rosters.schema.labels import SEQUENCE_STEPS

MOST_IN_POOL = 30
USED = "used on a die"


def _key(faces: list[int]) -> str:
    return " ".join(map(str, faces))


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

    Afterwards `total` is their sum, and `multiple` the best matching set, such as "3 3 3". With `free_choice`,
    `multiples` has every set on the `chart`, unless one is `forced`. A die that shows a `fixed` face stays.
    The tables `finds` and `chart` are read only to show what is at stake.
    """

    explore: list[PoolDice]
    keep: Fact = Expression(str(MOST_IN_POOL))
    finds: TableId | None = None
    chart: TableId
    free_choice: Annotated[bool, Label("Every matching set counts")] = False
    forced: Annotated[list[Span], Label("Results that must be faced")] = []
    fixed: Annotated[list[int], Label("Faces that are never changed")] = []

    amounts = ("keep",)
    menu = [MenuItem("Roll the exploration dice", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        pool = _Pool(self, scene)
        pool.roll()
        pool.add_chosen()
        spare = scene.sheet.total("spare_dice")
        pool.drop_to(min(len(pool.dice) - spare, scene.number(self.keep)))
        pool.reroll()
        pool.reroll_keeping_either()
        pool.set_dice()
        pool.match()
        pool.nudge()
        faces = pool.faces()
        multiples = [row.roll for row in pool.met(faces)]
        scene.variables |= {"total": sum(faces), "multiple": _key(multiple_in(faces)), "multiples": multiples}
        if faces:
            scene.story.append(pool.line(f"{pool.why} · total {sum(faces)}" if self.finds else pool.why))

    def describe(self, words: Words) -> Point:
        under = [Point(f"Dice: {words.value(part.dice)}.") for part in self.explore]
        under.append(
            Point(words.pack.terms.fill("$Skills, items and effects may add dice, re-roll them or change them."))
        )
        if self.fixed:
            under.append(Point(f"A {listed(list(map(str, self.fixed)), 'or')} is never changed."))
        if self.forced:
            under.append(Point(f"{listed(self.forced, 'or')} must be faced, whatever else was rolled."))
        keeping = f", keeping at most {words.value(self.keep)}" if "keep" in self.model_fields_set else ""
        return Point(f"Roll the exploration dice{keeping}:", under, link=("tables", self.chart))

    def totalled_in(self) -> str:
        return self.finds or ""

    def open_to_choice_in(self) -> str:
        return self.chart if self.free_choice else ""


class _Pool:
    def __init__(self, step: Explore, scene: RosterScene) -> None:
        self.step, self.scene = step, scene
        self.dice: list[_Die] = []
        self.why = ""

    def faces(self) -> list[int]:
        return sorted(die.face for die in self.dice)

    def met(self, faces: list[int]) -> list[Row]:
        """The rows that these dice lead to. More alike than the chart knows count as its longest set."""
        rows = self.scene.pack.tables[self.step.chart].rows
        if not self.step.free_choice:
            return [row] if (row := row_at(rows, _key(multiple_in(faces)))) else []
        found = []
        for face, count in sorted(Counter(faces).items()):
            sets = (row_at(rows, _key([face] * size)) for size in range(count, 1, -1))
            found += [row] if (row := next(filter(None, sets), None)) else []
        return [row for row in found if row.roll in self.step.forced] or found

    def line(self, text: str) -> Line:
        faces = self.faces()
        matching = [int(row.roll[0]) for row in self.met(faces)] if self.step.free_choice else multiple_in(faces)
        marked = [place for place, face in enumerate(faces) if face in matching]
        return Line("dice", text, sides=[6] * len(faces), faces=faces, marked=marked)

    def outlook(self, faces: list[int]) -> str:
        """What these dice would find."""
        met = self.met(faces)
        names = listed([row.name for row in met], "or")
        if not self.step.finds:
            return (
                f"{names}, which must be faced."
                if met and met[0].roll in self.step.forced
                else f"{names or 'Nothing'}."
            )
        found = row_at(self.scene.pack.tables[self.step.finds].rows, sum(faces))
        stakes = self.scene.fill(found.stakes if found else None) or "nothing"
        return f"Total {sum(faces)}: {stakes}{f', and {names}' if met else ''}."

    def _with(self, old: int, *new: int) -> list[int]:
        faces = self.faces()
        faces.remove(old)
        return sorted([*faces, *new])

    def _grants(self, modifier: str) -> list[Source]:
        """Its source, once for each use."""
        bonuses = self.scene.sheet.bonuses(modifier)
        uses = [bonus.source for bonus in bonuses for _ in range(min(bonus.value, MOST_IN_POOL))]
        return uses[: max(0, min(MOST_IN_POOL, sum(bonus.value for bonus in bonuses)))]

    def _left(self, grants: list[Source]) -> str:
        return f"{len(grants)} left, from {', '.join(dict.fromkeys(source.name for source in grants))}."

    def _loose(self) -> list[int]:
        return sorted(set(self.faces()) - set(self.step.fixed))

    def _turn(self, old: int, new: int, source: Source) -> None:
        next(die for die in self.dice if die.face == old).face = new
        self.scene.fire(USED, [source])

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

    def add_chosen(self) -> None:
        for source in self._grants("chosen_dice"):
            options = [
                Option(str(face), f"Add a {face}", self.outlook([*self.faces(), face]), faces=[face])
                for face in range(1, 7)
            ]
            self.dice.append(_Die(int(self._ask(f"{source.name}: which die do you add?", options))))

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
        grants = self._grants("rerolls")
        while grants:
            fresh = [face for face in self._loose() if _Die(face) in self.dice]
            options = [Option(str(face), f"Re-roll a {face}", faces=[face]) for face in fresh]
            hint = f"{self._left(grants)} No die is re-rolled twice."
            if not (key := self._ask("Re-roll a die?", [self._stand(), *options], hint)):
                return
            self.dice.remove(_Die(int(key)))
            self.dice.append(_Die(self.scene.amount(Expression("D6"), "The re-roll"), rerolled=True))
            self.scene.fire(USED, [grants.pop()])

    def reroll_keeping_either(self) -> None:
        for source in self._grants("safe_rerolls"):
            options = [Option(str(f), f"Re-roll a {f}", faces=[f]) for f in self._loose() if _Die(f) in self.dice]
            hint = f"From {source.name}. You may then keep either die."
            if not (old := int(self._ask("Re-roll a die?", [self._stand(), *options], hint) or 0)):
                return
            options = [
                Option(str(face), f"Keep the {face}", self.outlook(self._with(old, face)), faces=[face])
                for face in sorted({old, self.scene.amount(Expression("D6"), "The re-roll")})
            ]
            kept = int(self._ask("Which die do you keep?", options))
            self.dice[self.dice.index(_Die(old))] = _Die(kept, rerolled=True)

    def match(self) -> None:
        for source in self._grants("matched_dice"):
            moves = [(old, new) for old in self._loose() for new in sorted(set(self.faces())) if new != old]
            self._move("Make a die match another?", moves, [source])

    def set_dice(self) -> None:
        grants = self._grants("set_dice")
        while grants:
            options = [Option(str(face), f"Change a {face}", self._reach(face), faces=[face]) for face in self._loose()]
            if not (old := int(self._ask("Change a die?", [self._stand(), *options], self._left(grants)) or 0)):
                return
            options = [
                Option(str(new), f"Make it a {new}", self.outlook(self._with(old, new)), faces=[new])
                for new in range(1, 7)
                if new != old
            ]
            self._turn(old, int(self._ask(f"What does the {old} become?", options)), grants.pop())

    def _reach(self, old: int) -> str:
        now = self.met(self.faces())
        rows = (row for new in range(1, 7) for row in self.met(self._with(old, new)))
        names = list(dict.fromkeys(row.name for row in rows if row not in now and row.roll not in self.step.forced))
        return f"Could make {listed(names, 'or')}." if names else "It can make nothing new."

    def nudge(self) -> None:
        grants = self._grants("nudges")
        while grants:
            moves = [(face, face + by) for face in self._loose() for by in (-1, 1) if 1 <= face + by <= 6]
            if not self._move("Change a die by 1?", moves, grants):
                return

    def _move(self, prompt: str, moves: list[tuple[int, int]], grants: list[Source]) -> bool:
        """Offer to turn one die, which uses up one of the grants. False if the dice are kept."""
        options = [
            Option(f"{old} {new}", f"Turn a {old} to a {new}", self.outlook(self._with(old, new)), faces=[new])
            for old, new in moves
        ]
        if key := self._ask(prompt, [self._stand(), *options], self._left(grants)):
            old, new = map(int, key.split())
            self._turn(old, new, grants.pop())
        return bool(key)
