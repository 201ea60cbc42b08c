"""The list that the apps give for pasting. Its layout varies, so each line is read for what it looks like."""

import re

from campaign.engine.errors import Refused
from rosters.import_export.readers import phrases
from rosters.import_export.readers.battlescribe import selections
from rosters.import_export.readers.battlescribe.selections import ArmyList, Force, Selection, amount, is_rating

_PRICE = r"\[[^\[\]\n]{0,60}\d ?(?:gc|pts|points|warband +rating)\b[^\[\]\n]{0,60}\]"
_OF_MORDHEIM = r"(?i)\d ?gc\b|warband|henchmen|free dagger|mordheim"
_GRADE = r"\(\d[a-z]\)"
_FORCE = re.compile(r"(?:# ?)?\+\+ ?(?P<plussed>.*?) ?\+\+.*|# (?P<plain>.*)")
_CATEGORY = re.compile(r"## ?(?P<plain>.*)|\+ (?P<plussed>.*) \+")
_INDENT = re.compile(r"((?:\. )+)|[•◦*-] ?")


def recognises(text: str) -> bool:
    """It starts with a title or a force, either of which ends in a price."""
    first = phrases.one_line(text.lstrip().partition("\n")[0][:400])
    return bool(re.search(rf"(?i){_PRICE}[\s+]*$", first) or re.match(r"(# ?)?\+\+ .+ \+\+", first))


def _costs(text: str) -> tuple[int | None, int | None]:
    """The gold and the rating, from square brackets."""
    within = " ".join(re.findall(r"\[([^\[\]]*)\]", text))
    pairs = re.findall(r"(?<![\d,.])(-?\d{1,3}(?:,\d{3})+|-?\d+(?:\.\d+)?) ?([a-zA-Z][a-zA-Z ]*)", within)
    costs = {is_rating(unit): amount(number.replace(",", ""), text) for number, unit in pairs}
    return costs.get(False), costs.get(True)


def _bare(text: str) -> str:
    return phrases.one_line(re.sub(r"\[[^\[\]]*\]", " ", text))


def _split(text: str, mark: str) -> list[str]:
    """At each mark that is outside all brackets."""
    parts, depth, start = [], 0, 0
    for place, letter in enumerate(text):
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if depth > selections.DEEPEST:
            raise Refused(selections.TOO_DEEP)
        if letter == mark and not depth:
            parts.append(text[start:place])
            start = place + 1
    return [part.strip() for part in (*parts, text[start:])]


def _named(text: str) -> Selection:
    counted = re.fullmatch(r"(\d{1,6}) ?[x×] (.+)", name := _bare(text)[:300])
    return Selection(counted[2] if counted else name, int(counted[1]) if counted else 1, cost=_costs(text)[0])


def _child(text: str) -> Selection:
    """Its own children are in the last round brackets. Earlier ones, and a grade, are part of its name."""
    depth, start = 0, 0
    for place, letter in enumerate(text):
        start = place if letter == "(" and not depth else start
        depth += (letter == "(") - (letter == ")")
    if not (start and text.endswith(")")) or re.fullmatch(rf"{_GRADE}|\((Heroes|Henchmen|Hero)\)", text[start:]):
        return _named(text)
    child = _named(text[:start])
    child.children = _children(text[start + 1 : -1])
    return child


def _children(text: str) -> list[Selection]:
    return [_child(part) for part in _split(text, ",") if part]


def _line(text: str) -> Selection:
    head, *rest = _split(text, ":")
    selection = _named(head)
    selection.children = _children(": ".join(rest))
    return selection


def _for_all(parts: list[Selection], models: int) -> None:
    """A line lists what each model has, where a file gives the total."""
    for part in parts:
        part.number *= models
        _for_all(part.children, models)


def _title(line: str, army: ArmyList) -> str:
    """Gives the type of warband."""
    kind, _, army.name = _bare(line).strip(" -+").partition(" - ")
    army.total, army.rating = _costs(line)
    return kind


def _force(heading: str, kind: str) -> Force:
    """BattleScribe has the type in brackets after the force's name."""
    name, _, catalogue = _bare(heading).partition(" (")
    return Force(name, catalogue.removesuffix(")") or kind)


def read(text: str) -> ArmyList:
    if not re.search(_OF_MORDHEIM, text):
        raise Refused("That list is for another game. Only Mordheim is read from BattleScribe and New Recruit.")
    lines = [line for line in map(phrases.one_line, text.splitlines()) if line]
    if len(lines) + text.count(",") > selections.MOST_SELECTIONS:
        raise Refused(selections.TOO_MANY)
    if max(map(len, lines)) > phrases.LONGEST_PHRASE:
        raise Refused(f"A line of a list has at most {phrases.LONGEST_PHRASE:,} characters.")
    army, category, above = ArmyList("New Recruit text"), "", list[Selection]()
    kind = "" if _FORCE.fullmatch(lines[0]) else _title(lines.pop(0), army)
    army.forces.append(Force("", kind))
    for line in lines:
        if re.match(r"(?i)(created|exported) with\b", line):
            continue
        if found := _CATEGORY.fullmatch(line):
            category, above = _bare(found["plain"] or found["plussed"] or ""), []
        elif line.startswith("++ Total"):
            army.total, army.rating = _costs(line)
        elif found := _FORCE.fullmatch(line):
            army.forces.append(_force(found["plain"] or found["plussed"] or "", kind))
            category, above = "", []
        elif (indent := _INDENT.match(line)) and above:
            del above[len(indent[1] or ". ") // 2 :]
            if len(above) >= selections.DEEPEST:
                raise Refused(selections.TOO_DEEP)
            inner = _line(line[indent.end() :])
            inner.type = "" if indent[1] else "model"
            _for_all(inner.children, inner.number)
            above[-1].children.append(inner)
            above.append(inner)
        else:
            above = [_line(line)]
            above[0].category = category
            _for_all(above[0].children, above[0].number)
            army.forces[-1].selections.append(above[0])
    return army
