"""House rules that a pack offers ready-made. Each is a sentence, and the changes that it makes to the pack."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from campaign.engine.errors import PackError, PackFault
from campaign.engine.packs.labels import Label, name_of
from campaign.engine.packs.layers import Layer, Path
from campaign.engine.packs.steps import Rule
from campaign.engine.packs.walking import at

BLANK = re.compile(r"<([a-z_]+)>")
LONGEST_ANSWER, LARGEST_ANSWER = 300, 100_000
HOW = ("write", "append", "number", "add", "times")


class Blank(Rule):
    """Something to fill in. With a `most` it is a whole number, and without one a text."""

    label: str
    usual_: Annotated[str, Label("Usual answer")] = ""
    least: Annotated[int, Field(ge=0, le=LARGEST_ANSWER)] = 0
    most: Annotated[int | None, Field(ge=0, le=LARGEST_ANSWER)] = None

    def allows(self, answer: str) -> bool:
        if self.most is None:
            return 0 < len(answer) <= LONGEST_ANSWER
        return bool(re.fullmatch(r"[0-9]{1,6}", answer)) and self.least <= int(answer) <= self.most


class Change(Rule):
    """One thing to do `at` some paths, such as `items/sling/range`. A `*` in a path stands for every key.

    With `each`, it is done for each entry of that section whose keys have the values in `where`, and `<id>` stands for
    the entry's id. `write` puts a value there and `append` adds to a list. `number`, `add` and `times` change only a
    number that is there already, and round up. It is done only where the old value `was` that, or `beside` that key.
    """

    at: Annotated[list[str], Field(min_length=1, max_length=10), Label("Paths")]
    each: Annotated[str, Label("For each entry of the section")] = ""
    where: dict[str, str] = {}
    was: str | None = None
    beside: str = ""
    write: Any = None
    append: list[Any] | None = None
    number: str | None = None
    add: str | None = None
    times: str | None = None

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if sum(getattr(self, how) is not None for how in HOW) != 1:
            raise ValueError(f"a change has exactly one of {', '.join(HOW)}")
        if any(path.count("/") < 1 or path.count("*") > 3 for path in self.at):
            raise ValueError("a path leads into a section, as items/sling/range does, and has at most three stars")
        return self


class Switch(Rule):
    """`<name>` in its sentence and its changes stands for what was filled in for that blank.

    One that `picks` from a section makes its changes for each entry that was picked, as `<id>`, and says their names as
    `<picked>`. If it picks the `unticked`, the page shows every entry ticked under its `name`.
    """

    name: str
    says: Annotated[str, Label("Its sentence")]
    group: Annotated[str, Label("Listed under")] = ""
    blanks: Annotated[dict[str, Blank], Field(max_length=3), Label(one="blank")] = {}
    picks: Annotated[str, Label("Picks from the section")] = ""
    unticked: Annotated[bool, Label("Picks those that are left unticked")] = False
    changes: Annotated[list[Change], Field(min_length=1, max_length=20), Label(one="change")]

    @model_validator(mode="after")
    def _known_blanks(self) -> Self:
        if unknown := set(BLANK.findall(self.says)) - {*self.blanks, *["picked"] * bool(self.picks)}:
            raise ValueError(f"its sentence has <{min(unknown)}>, which is not one of its blanks")
        return self


class Answers(Rule):
    """How a switch has been set."""

    filled: dict[str, str] = {}
    picked: list[str] = []


def filled_in(written: Any, answers: Mapping[str, str]) -> Any:
    if isinstance(written, dict):
        return {filled_in(key, answers): filled_in(value, answers) for key, value in written.items()}
    if isinstance(written, list):
        return [filled_in(each, answers) for each in written]
    return BLANK.sub(lambda blank: answers.get(blank[1], blank[0]), written) if isinstance(written, str) else written


def _places(holder: Any, keys: Sequence[str], making: bool, trail: Path = ()) -> Iterator[tuple[Any, Path]]:
    """Each mapping or list that the path ends in, and the whole path. `making` adds a mapping that an entry lacks."""
    first, *rest = keys
    known: list[Any] = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
    for key in known if first == "*" else [first] * isinstance(holder, dict):
        if not rest:
            yield holder, (*trail, key)
            continue
        if making and len(trail) == 2 and isinstance(holder, dict):
            holder.setdefault(key, {})
        if isinstance(inner := at(holder, (key,)), dict | list):
            yield from _places(inner, rest, making, (*trail, key))


def _changed(change: Change, old: Any) -> Any:
    """None if it does not apply to such a value."""
    if change.append is not None:
        return [*(old or []), *deepcopy(change.append)] if isinstance(old, list | None) else None
    if change.write is not None:
        return deepcopy(change.write)
    with suppress(TypeError, ValueError, ZeroDivisionError):
        given = change.number or change.add or change.times or ""
        if re.fullmatch(r"-?[0-9]{1,6}(/[0-9]{1,6})?", given):
            amount, was = Fraction(given), int(old)
            return str(math.ceil(amount if change.number else was + amount if change.add else was * amount))
    return None


def _ids(change: Change, rules: Layer, picked: Sequence[str]) -> Sequence[str]:
    if not change.each:
        return picked or [""]
    section = rules.get(change.each)
    return [
        id
        for id, entry in (section.items() if isinstance(section, dict) else ())
        if all((own := at(entry, (key,))) is not None and value in (own, "*") for key, value in change.where.items())
    ]


def _make(change: Change, rules: Layer, picked: Sequence[str]) -> Iterator[Path]:
    """Yields each place that it has changed."""
    for id in _ids(change, rules, picked):
        for path in change.at:
            keys = [filled_in(key, {"id": id}) for key in path.split("/")]
            for holder, place in list(_places(rules, keys, making=change.append is not None)):
                old = at(holder, place[-1:])
                fits = change.was in (None, old) and (not change.beside or change.beside in holder)
                if fits and (new := _changed(change, old)) is not None:
                    holder[place[-1]] = new
                    yield place


def switched(rules: Layer, switches: Mapping[str, tuple[Switch, Answers]], own: Layer) -> Layer:
    """The rules with each switch's changes. Where one would undo another, or an edit in `own`, it is refused."""
    rules, set_by = deepcopy(rules), dict[Path, str]()
    for id, (switch, answers) in switches.items():
        if problem := next(_problems(switch, answers, rules, own, set_by), ""):
            raise PackError([PackFault(f"“{switch.name}” {problem}", ("switched_on", id))])
    return rules


def _problems(switch: Switch, answers: Answers, rules: Layer, own: Layer, set_by: dict[Path, str]) -> Iterator[str]:
    """Makes the changes as it goes."""
    filled = {name: answers.filled.get(name, blank.usual_) for name, blank in switch.blanks.items()}
    for name, blank in switch.blanks.items():
        if not blank.allows(filled[name]):
            wanted = "a short text" if blank.most is None else f"a number from {blank.least} to {blank.most}"
            yield f"needs {wanted} for “{blank.label}”."
    for written in switch.changes if answers.picked or not switch.picks else ():
        change = Change.model_validate(filled_in(written.written(), filled))
        places = list(_make(change, rules, answers.picked))
        # What was picked may be in one setting only.
        if not (places or switch.picks):
            yield f"no longer fits the {change.at[0].split('/')[0].replace('_', ' ')}, which have been edited."
        for place in places if change.write is not None or change.number else ():
            what = name_of(str(place[1]), at(rules, place[:2]))
            if at(own, place) not in (None, at(rules, place)):
                yield f"would undo your own edit to {what}. Take that edit back, or leave this off."
            if set_by.setdefault(place, switch.name) != switch.name:
                yield f"and “{set_by[place]}” both change {what}. Leave one of them off."
