"""What every pack has. Each kind of game adds its own sections in a subclass."""

import math
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator

from campaign.engine.dice import take_dice
from campaign.engine.expressions.glossary import TEXT, Glossary, Meaning
from campaign.engine.expressions.parsing import Sentence
from campaign.engine.odds import MOST_THROWS
from campaign.engine.packs.labels import EVENTS, SETTINGS, Label, Options, Section, plain
from campaign.engine.packs.references import ProcedureId, refers_to
from campaign.engine.packs.steps import Rule, Step, Steps
from campaign.engine.packs.switches import Answers, Switch, filled_in
from campaign.engine.packs.tables import Table
from campaign.engine.packs.terms import Terms, terms_of

MOST_THROWS_IN_ALL = 30_000
SCHEMAS: dict[str, type["Pack"]] = {}  # by the `game` key of a pack
Word = Annotated[str, Field(min_length=1, max_length=40)]


class Procedure(Rule):
    """Steps that others can call, shown in the rules under `name`. It `takes` names from whoever calls it.

    As a run of its own, `title` begins its log entry. The rules pages show its `text` in place of its steps.
    """

    name: str = ""
    text: Annotated[str, Label("In plain words", "The rules pages show this in place of the steps.")] = ""
    takes: list[str] = []
    title: Annotated[Sentence | None, Label("Title in the log")] = None
    do: Steps = []

    usual = ["title", "do"]


class Stage(Rule):
    """A part of a sequence as the player sees it. Each procedure in `run` is a run of its own."""

    name: str
    run: Annotated[list[ProcedureId], Label("Procedures, in order", one="procedure")]


class Ruling(Rule):
    about: str
    text: str


class Award(Rule):
    """Something that a battle earns, which a round's scenario may set higher or lower."""

    name: str
    amount: int


class Pack(Rule):
    """Subclass with `game="name"`; a pack's `game` key then picks the class."""

    id_of_game: ClassVar[str] = ""
    suggestions: ClassVar[dict[str, Options]] = {}  # by verb: the usual values of the engine's own, in this game
    lacks: ClassVar[tuple[str, ...]] = ()  # the engine's verbs that this game cannot play

    format: Literal["1"]
    id: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=80)]
    name: Annotated[str, Field(max_length=120)]
    summary: Annotated[str, Field(max_length=300)] = ""
    game: str
    extends: str = ""
    numbers: Annotated[
        dict[str, int], Section("Numbers", "Single figures that the rules use.", one="number", group=SETTINGS)
    ] = {}
    awards: Annotated[dict[str, Award], Section("Awards", "What $a_battle earns.", one="award", group=SETTINGS)] = {}
    tables: Annotated[
        dict[str, Table], Section("Tables", "All that is rolled for or looked up.", one="table", group=EVENTS)
    ] = {}
    procedures: Annotated[
        dict[str, Procedure],
        Section("Procedures", "Named steps that several rules share.", one="procedure", in_order=True),
    ] = {}
    sequences: Annotated[
        dict[str, dict[str, Stage]], Section("Sequences", "The stages before and after $a_battle.", one="sequence")
    ] = {}
    rulings: Annotated[
        dict[str, Ruling], Section("Rulings", "How unclear rules are read.", one="ruling", group=SETTINGS)
    ] = {}
    phrases: dict[str, str] = {}
    words: Annotated[
        dict[Word, Word], Section("Words", "What this game calls a warband, a warrior and so on.", one="word")
    ] = {}
    house_rules: Annotated[
        str, Field(max_length=2_000), Section("House rules", "The page that a new campaign starts with.", one="text")
    ] = ""
    switches: Annotated[
        dict[str, Switch], Section("Ready-made house rules", "What a season's set-up offers.", one="house rule")
    ] = {}
    switched_on: dict[Annotated[str, refers_to("switches")], Answers] = {}

    def __init_subclass__(cls, game: str = "", **more: Any) -> None:
        super().__init_subclass__(**more)
        if game:
            cls.id_of_game, SCHEMAS[game] = game, cls

    @property
    def terms(self) -> Terms:
        return terms_of(vars(self))

    @property
    def in_force(self) -> list[str]:
        """The sentence of each switch that is on."""
        said = []
        for id, switch in self.switches.items():
            if answers := self.switched_on.get(id):
                known = getattr(self, switch.picks, {})
                names = sorted(getattr(known.get(each), "name", plain(each)) for each in answers.picked)
                usual = {name: blank.usual_ for name, blank in switch.blanks.items()}
                said.append(filled_in(switch.says, usual | answers.filled | {"picked": "; ".join(names)}))
        return said

    def glossary(self) -> Glossary:
        """The names that expressions may use. Each game adds its own."""
        names = {
            "rules": Meaning("the rules' numbers", kind="rules"),
            "rolled": Meaning("the roll", in_runs=True),
            "turn": Meaning("the number of this try", in_runs=True),
            "entry": Meaning("the result's name", kind=TEXT, in_runs=True),
        }
        return Glossary(
            names, {"rules": {id: Meaning(str(number)) for id, number in self.numbers.items()}}, self.phrases
        )

    @field_validator("tables", mode="before")
    @classmethod
    def _quick_to_count(cls, tables: Any) -> Any:
        """Every throw of every table is counted as it loads."""
        dice = (
            [table.get("dice") for table in tables.values() if isinstance(table, dict)]
            if isinstance(tables, dict)
            else []
        )
        if sum(_throws(each) for each in dice if isinstance(each, str)) > MOST_THROWS_IN_ALL:
            raise ValueError(f"the dice of all tables together can fall in at most {MOST_THROWS_IN_ALL:,} ways")
        return tables


def lineage_of(game: type[Pack]) -> list[str]:
    """Its name, and then those of the kinds of game that it builds on."""
    return list(dict.fromkeys(filter(None, (getattr(kind, "id_of_game", "") for kind in game.__mro__))))


def has_verb(game: type[Pack], verb: type[Step]) -> bool:
    return verb.verb not in game.lacks and (not verb.games or not set(verb.games).isdisjoint(lineage_of(game)))


def _throws(dice: str) -> int:
    """Dice that their own table will refuse count for nothing."""
    try:
        count = math.prod(sides for term in take_dice(dice)[1] for sides in term.sides)
    except ValueError:
        return 0
    return count if count <= MOST_THROWS else 0
