"""What the editor calls things. Each game adds its own words; anything without one goes by its key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from campaign.editor.forms.shapes import Shape, slots_of
from campaign.engine.layers import Layer
from campaign.engine.schema import GAMES, has_verb
from campaign.engine.steps import VERBS

T = TypeVar("T")
Options = dict[str, str]
Grouped = dict[str, Options]


@dataclass(frozen=True)
class Section:
    label: str
    one: str
    help: str = ""
    group: str = "For the curious"
    # The key that its entries are listed by, and the section that names the values of that key.
    shelved_by: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Offer:
    """A line in the list of steps to add. `step` is what it starts as."""

    label: str
    step: dict[str, Any] = field(default_factory=dict)


# Keys are `owner.key` or just `key`. An owner is a verb, a schema class, or the key of the list that holds it.
# A value is a label, and after a bar its help.
LABELS: dict[str, str] = {
    "text": "Description",
    "do": "What happens",
    "only_if": "Only if",
    "hide_if": "Hidden if",
    "for": "What the roll is for",
    "as": "Name to know it by|Later steps can use this name.",
    "ask": "Question",
    "by": "Who answers",
    "where": "Only those for whom",
    "otherwise": "If there is none",
    "with": "Values to hand on",
    "ruling": "Ruling|How you read the rule where it is unclear. Players see it marked as a ruling.",
    "stakes": "What is at stake|Shown beforehand.",
    "Table.dice": "Dice|Such as D6, 2D6 or D66. Empty for a table that is only looked up.",
    "Row.roll": "Roll",
    "Row.text": "What the player is told",
    "Row.only_if": "Rolled again unless",
    "Row.choose": "Then the player chooses",
    "Way.label": "Button",
    "Way.risk": "Risk|Shown beforehand, as a warning.",
    "Way.only_if": "Open only if",
    "Way.closed": "Reason shown when closed",
    "Procedure.text": "In plain words|The rules pages say this wherever it is called. Keep it in step with the steps.",
    "Procedure.title": "Title in the log",
    "Stage.run": "Procedures, in order",
    "choose.choose": "Options",
    "roll.roll": "Dice",
    "roll.hint": "Hint before rolling",
    "test.test": "Number to roll at or under",
    "test.passed": "If passed",
    "test.failed": "If failed",
    "say.say": "Words",
    "if.else": "If not",
    "run.run": "Procedure",
    "next.next": "Procedure",
    "errand.errand": "Procedure",
    "look_up.look_up": "Table",
    "look_up.at": "Value to look up",
    "table.within": "Only results within",
    "table.ignoring": "Results to roll again",
    "table.otherwise": "If no result is left",
    "repeat.repeat": "How many times",
    "pick.pick": "From",
    "pick.or": "Button for picking nobody",
    "pick.show": "Shown beside each",
    "each.each": "Of",
    "set.set": "Names and values",
    "number.number": "Name to know it by",
}
# What one of a list is called, by the list's key.
ONE_OF = {"rows": "row", "results": "result", "choose": "option", "run": "procedure"}
# Keys shown even when empty, by owner. Other empty ones are folded away.
USUAL: dict[str, str] = {
    "results": "text do",
    "Row": "name text do choose",
    "Way": "stakes do",
    "Table": "text dice",
    "Procedure": "title do",
    "roll": "results",
    "test": "passed failed",
    "if": "then else",
    "pick": "ask do",
}
# Collections too large for one page, with the keys shown for each of their parts until it is opened.
APART: dict[str, tuple[str, ...]] = {"rows": ("roll", "name")}
# Sections whose ids may be listed twice or in an order, which tick boxes cannot say.
IN_ORDER = {"procedures"}
SECTIONS: dict[str, Section] = {
    "tables": Section("Tables", "table", "All that is rolled for or looked up.", "Dice and events"),
    "procedures": Section("Procedures", "procedure", "Named steps that several rules share.", "Dice and events"),
    "numbers": Section("Numbers", "number", "Single figures that the rules use.", "Settings"),
    "awards": Section("Awards", "award", "What a battle earns.", "Settings"),
    "rulings": Section("Rulings", "ruling", "How unclear rules are read.", "Settings"),
    "sequences": Section("Sequences", "sequence", "The stages before and after a battle."),
    "words": Section("Words", "word", "What this game calls a warband, a warrior and so on."),
    "house_rules": Section("House rules", "text", "The page that a new campaign starts with."),
}
COMMON, FLOW = "Most used", "Dice and decisions"
MENU: dict[str, dict[str, Offer]] = {
    COMMON: {
        "roll": Offer("Roll dice", {"roll": "D6", "results": [{"roll": "1-3"}, {"roll": "4-6"}]}),
        "choose": Offer("Offer a choice", {"choose": [{}, {}]}),
        "say": Offer("Tell the player something"),
    },
    FLOW: {
        "if": Offer("Check a condition"),
        "table": Offer("Roll on a table"),
        "test": Offer("Take a test"),
        "pick": Offer("Have one picked"),
        "gather": Offer("Have several picked"),
        "pick_row": Offer("Have a result of a table picked"),
        "each": Offer("Do something for each"),
        "repeat": Offer("Repeat"),
        "run": Offer("Follow a procedure"),
        "look_up": Offer("Look a value up in a table"),
        "number": Offer("Ask for a number"),
        "set": Offer("Give a value a name"),
        "next": Offer("Follow a procedure afterwards"),
        "errand": Offer("Start a procedure on the side"),
    },
}
# By game: the conditions that can be picked, in groups. `#` in one stands for a number.
CONDITIONS: dict[str, Callable[[Layer], Grouped]] = {}
# Usual values for an expression, keyed like `LABELS`.
SUGGESTED: dict[str, Options] = {}
# By game: usual values in place of `SUGGESTED`, for one that has no warbands.
OWN_SUGGESTED: dict[str, dict[str, Options]] = {}
# What leaving a list unpicked means. Keyed like `LABELS`.
UNSET: dict[str, str] = {}
# What a reference may name, where that is not just the ids of some sections. Keyed like `LABELS`.
NAMED: dict[str, Callable[[Layer], Options]] = {}
# For a reference to a part of the same entry, the key that those parts are under. Keyed like `LABELS`.
NAMED_WITHIN: dict[str, str] = {}


def plain(key: object) -> str:
    words = str(key).replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def look_up(words: dict[str, T], owners: Sequence[str], key: str) -> T | None:
    return next((words[each] for each in [*(f"{owner}.{key}" for owner in owners), key] if each in words), None)


def is_condition(key: str) -> bool:
    return key in ("if", "where", "while", "need") or key.endswith("_if")


def name_of(id: str, entry: Any) -> str:
    name = (entry.get("name") or entry.get("about")) if isinstance(entry, dict) else entry
    return name[:1].upper() + name[1:] if name and isinstance(name, str) and "{" not in name else plain(id)


def options_for(shape: Shape, rules: Layer) -> Options:
    if shape.kind == "choice":
        return {value: plain(value) for value in shape.among}
    found = {id: name_of(id, entry) for section in shape.among for id, entry in rules.get(section, {}).items()}
    names = list(found.values())
    found = {id: f"{name} ({id})" if names.count(name) > 1 else name for id, name in found.items()}
    return dict(sorted(found.items(), key=lambda option: option[1])) if len(found) > 30 else found


def step_menu(game: str = "") -> dict[str, dict[str, Offer]]:
    """The verbs of a game, or of all, with those that nobody has given a label at the end."""

    def fits(key: str, offer: Offer) -> bool:
        return not game or has_verb(GAMES[game], VERBS[key if key in VERBS else next(iter(offer.step))])

    offered = {key for offers in MENU.values() for key in offers}
    menu = MENU | {"Others": {verb: Offer(plain(verb)) for verb in VERBS if verb not in offered}}
    own = {group: {key: each for key, each in offers.items() if fits(key, each)} for group, offers in menu.items()}
    return {group: offers for group, offers in own.items() if offers}


def offer_of(key: str) -> Offer | None:
    offer = next((offers[key] for offers in step_menu().values() if key in offers), None)
    if offer and not offer.step:
        return Offer(offer.label, {key: slots_of(VERBS[key])[key].shape.blank()})
    return offer
