"""The verb that gives or takes exploration dice after the others have been counted."""

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Fact
from campaign.engine.packs.references import TableId
from campaign.engine.packs.schema import Procedure
from campaign.engine.packs.tables import row_at
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Option
from campaign.engine.story import Line
from exploration.verbs.exploring import MOST_IN_POOL
from rosters.rules.scene import RosterScene, RosterStep


class AmendExploration(RosterStep, verb="amend_exploration"):
    """Add dice to those that were `kept` in an exploration, or with a minus take some away.

    A new die is rolled, and the highest `keep` count. A lost die is one of the `spare` that were dropped, or else
    is picked at random. Afterwards `difference` is how much more treasure the table `finds` gives for the new total.
    """

    amend_exploration: Fact
    kept: Fact
    spare: Fact = Expression("0")
    keep: Fact = Expression(str(MOST_IN_POOL))
    finds: TableId

    subjects = ("kept",)
    amounts = ("amend_exploration", "spare", "keep")

    def apply(self, scene: RosterScene) -> None:
        before, change = scene.value(self.kept), scene.number(self.amend_exploration)
        if not isinstance(before, list) or not all(isinstance(face, int) for face in before):
            raise RuleError(f"“{self.kept}” is not a list of dice.")
        if abs(change) > MOST_IN_POOL:
            raise RuleError(f"At most {MOST_IN_POOL} exploration dice are rolled.")
        faces = sorted(before)
        if change > 0:
            faces += scene.roll(Expression(f"{change}D6"), "The exploration die that was missed").faces
            faces = sorted(sorted(faces, reverse=True)[: scene.number(self.keep)])
        for _ in range(min(len(faces), -change - scene.number(self.spare))):
            options = [Option(str(place), f"the {face}") for place, face in enumerate(faces)]
            faces.pop(int(scene.pick_at_random("Which exploration die is given back", options).key))
        total = f"Exploration: total {sum(faces)}, where it was {sum(before)}"
        scene.story.append(Line("dice", total, sides=[6] * len(faces), faces=faces))
        scene.variables["difference"] = self._worth(scene, sum(faces)) - self._worth(scene, sum(before))

    def _worth(self, scene: RosterScene, total: int) -> int:
        """What the row for a total gives, tried on a copy of the roster."""
        if not (row := row_at(scene.pack.tables[self.finds].rows, total)):
            return 0
        trial = RosterScene(scene.rules, scene.roster.copy(), scene.id, surroundings=scene.surroundings)
        trial.play(Procedure.model_construct(do=row.do), {})
        if not trial.ended:
            raise RuleError(f"What a total of {total} finds is not a plain amount, so it cannot be worked out again.")
        return trial.roster.purse.get("treasure", 0) - scene.roster.purse.get("treasure", 0)

    def describe(self, words: Words) -> str:
        return "Roll each exploration die that was missed, or give back at random each one too many. Total them again."

    def gives(self) -> dict[str, Expression | None]:
        return {"difference": None}
