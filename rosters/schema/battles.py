"""What a pack says of the game on the table: its scenarios, and what the battle screen keeps count of."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.engine.packs.labels import Label
from campaign.engine.packs.references import refers_to
from campaign.engine.packs.steps import Rule, Steps, Summary
from rosters.schema.traits import Characteristic

MOST_TIMES = 30
Amount = Annotated[int, Field(ge=0, le=MOST_TIMES)]
WarriorFigure = Annotated[str, refers_to("warrior_figures")]


class State(Rule):
    """A model who is neither on his feet nor out of action. `struck` is what a blow in close combat does to him."""

    name: Annotated[str, Field(max_length=20)]
    text: str = ""
    commands: Annotated[bool, Label("His Leadership still serves for a rout test")] = True
    casualty: Annotated[bool, Label("Counts towards a rout test")] = False
    struck: Literal["as usual", "without a roll to hit", "straight out"] = "as usual"


class Screen(Rule):
    """A rout test is due once the casualties reach the figure `rout`. The figures here are a warrior's."""

    wounds: Annotated[Characteristic | None, Label("Characteristic that a model loses")] = None
    save: Annotated[WarriorFigure | None, Label("Figure for the armour save", "7 is none.")] = None
    states: Annotated[dict[str, State], Label(one="state")] = {}
    leadership: Annotated[WarriorFigure | None, Label("Figure for a rout test", "0 if it is never used.")] = None
    rout_dice: Annotated[WarriorFigure | None, Label("Figure for its dice", "The lowest two count.")] = None
    casualty: Annotated[WarriorFigure | None, Label("Figure for each model's loss", "100 is one casualty.")] = None
    followers: Annotated[WarriorFigure | None, Label("Figure for followers who count as casualties")] = None


class Objective(Rule):
    """Something to tap, for the warband or for each of `who`, up to `most` times.

    Each time earns its `experience` and `treasure`. Its steps are taken once, with the count as `times`.
    """

    name: str
    who: Annotated[Literal["warband", "warrior", "hero", "leader"], Label("Tapped for")] = "warband"
    most: Annotated[int, Field(ge=1, le=MOST_TIMES), Label("At most so many times")] = 1
    experience: Annotated[Amount, Label("$Experience for each time")] = 0
    treasure: Annotated[Amount, Label("Treasure for each time")] = 0
    do: Steps = []
    in_words: Summary = ""

    usual = ["who", "most", "experience", "treasure", "do"]


class Creature(Rule):
    name: str
    profile: str
    text: str = ""


class BattleScenario(Rule):
    """A round or a battle names it by its `name`. Its `awards` stand in place of the pack's."""

    name: Annotated[str, Field(max_length=80)]
    group: Annotated[str, Label("Listed under")] = ""
    players: Annotated[str, Field(max_length=20)] = "2"
    sides: str = ""
    terrain: str = ""
    set_up: Annotated[str, Label("Set-up")] = ""
    first_turn: Annotated[str, Label("Who starts")] = ""
    special_rules: Annotated[list[str], Label(one="rule")] = []
    victory: Annotated[str, Label("How to win")] = ""
    turns: Annotated[int | None, Field(ge=1, le=MOST_TIMES), Label("Turns, at most")] = None
    rout_tests: bool = True
    creatures: Annotated[list[Creature], Label(one="creature")] = []
    awards: Annotated[dict[Annotated[str, refers_to("awards")], Amount], Label("Awards that differ")] = {}
    objectives: Annotated[
        dict[Annotated[str, Field(pattern=r"^[^:]+$")], Objective], Field(max_length=20), Label(one="objective")
    ] = {}
    winnings: Annotated[Steps, Label("What the winner gets")] = []
    in_words: Summary = ""
    ruling: str = ""

    usual = ["sides", "terrain", "set_up", "first_turn", "special_rules", "victory", "objectives", "winnings"]

    @property
    def briefing(self) -> list[tuple[str, str]]:
        parts = {"Sides": self.sides, "Terrain": self.terrain, "Set-up": self.set_up, "Who starts": self.first_turn}
        parts |= {"Special rules": " ".join(self.special_rules), "How to win": self.victory}
        parts["Rout tests"] = "" if self.rout_tests else "None are taken."
        parts |= {each.name: f"{each.profile}. {each.text}" for each in self.creatures}
        return [(label, text) for label, text in parts.items() if text]
