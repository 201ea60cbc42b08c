"""A sheet with a row for each warrior or group, and above its headings a line for each thing about the warband."""

import re
from collections.abc import Callable
from typing import TypeVar

from campaign.engine.errors import Refused
from campaign.spreadsheets.grid import Grid, Layout, Record, read_grid, tidy
from rosters.import_export.description import Description, Fighter
from rosters.import_export.readers import phrases
from rosters.operations.amending import NOTES_LENGTH

T = TypeVar("T")
LAYOUT = Layout(
    columns={
        "name": r"((warrior|fighter|model|hero|group|character)s? )?name",
        "type": r"((warrior|fighter|unit|troop|model) ?)?type|unit|class",
        "rank": r"rank|role|category",
        "count": r"models|count|number|no|qty|quantity|size|group size|head ?count|number of models",
        "experience": r"experience|e?xp|renown",
        "profile": r"profile|stats",
        "equipment": r"equipment|gear|items|wargear",
        "weapons": r"weapons?",
        "skills": r"skills?|talents?|abilities",
        "rules": r"(special )?rules",
        "spells": r"spells?|prayers?|spells (and |or )?prayers",
        "injuries": r"(serious )?injur(y|ies)|injuries (and )?effects|effects",
        "lists": r"skill ?lists?",
        "notes": r"notes?",
    },
    keys=("type",),
    example="Name, Type, Rank, Models, Experience, Equipment",
    prefers={"type": ".*type", "count": "(?!no$|number$).*", "experience": "(?!renown).*"},
    longest_cell=NOTES_LENGTH,
)
_RANKS = {
    "hero": r"hero(e?s)?|leader",
    "henchman": r"hench(m[ae]n)?( groups?)?|groups?",
    "hired": r"hired( ?swords?)?|hirelings?",
}
_ABOUT = {
    "name": r"((warband|team) )?name|warband|team",
    "type": r"((warband|team) )?type|faction",
    "game": r"game",
    "alignment": r"alignment",
    "stash": r"stash|stored equipment",
    "effects": r"effects",
    "notes": r"notes?",
    "rating": r"((warband|team) )?rating",
}
_LISTS = {"skills": "skill", "rules": "rule", "spells": "spell", "injuries": "injury"}
_ON_SEVERAL_LINES = {"notes", "equipment", "weapons", "lists", *_LISTS}


def _among(patterns: dict[str, str], text: str) -> str:
    plain = text.casefold().strip(" :")
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, plain)), "")


def _parsed(parse: Callable[[str], T], text: str, row: int, heading: str) -> T:
    try:
        if re.match(r"=.|#[A-Z/0]+[!?]$|#N/A", text) and parse is phrases.whole_number:
            raise ValueError(f"“{text[:60]}” is a spreadsheet's formula or error. Type the value itself.")
        return parse(text)
    except ValueError as fault:
        raise Refused(f"Row {row}, {heading}: {fault}") from None


def read(text: str) -> Description:
    grid, described, rank = read_grid(text, LAYOUT), Description("Spreadsheet"), ""
    for number, cells in enumerate(grid.written[: grid.start], 1):
        _about(number, cells, described)
    for record in grid.records:
        cells = [cell for cell in grid.rows[record.number - 1] if not phrases.is_blank(cell)]
        if not cells:
            continue
        if len(cells) == 1 and _among(_RANKS, cells[0]):
            rank = _among(_RANKS, cells[0])
        elif re.fullmatch(r"(?i)(grand |sub)?totals?:?", cells[0]) and len(record.cells.keys() & {"name", "type"}) < 2:
            described.warnings.append(f"Row {record.number} is a total, and was left out.")
        elif len(cells) <= 2 and _is_about(cells, record):
            _about(record.number, [c for c in grid.written[record.number - 1] if not phrases.is_blank(c)], described)
        elif not record.cells.keys() & {"name", "type", "count", "equipment", "weapons"}:
            described.notes.append(", ".join(cells))
            described.warnings.append(f"Row {record.number} names no warrior, and is kept in the notes.")
        elif record.fault:
            raise Refused(f"Row {record.number}: {record.fault}")
        else:
            described.fighters.append(_fighter(grid, record, rank))
    described.warnings += [note for note in grid.notes if note.startswith("Row")]
    return described


def _is_about(cells: list[str], record: Record) -> bool:
    """A footnote, or a line such as “Gold, 12” under the warriors."""
    if len(cells) == 1:
        return "type" not in record.cells or len(cells[0]) > 40
    return bool(_among(_ABOUT, cells[0])) or bool(re.fullmatch(r"\d+( ?gc)?", record.cells.get("type", "")))


def _about(number: int, cells: list[str], described: Description) -> None:
    cells = [text for cell in cells if (text := tidy(cell, lines=True))]
    if len(cells) == 1 and ": " in cells[0]:
        cells = cells[0].split(": ", 1)
    if not cells or re.fullmatch(r"sep=.?", cells[0]):
        return
    label, value = tidy(cells[0]).rstrip(":"), ", ".join(cells[1:])
    if cells[2:] and _among(_ABOUT, label) not in ("stash", "effects", "notes"):
        # Either more pairs stand beside this one, or remarks do.
        value = cells[1]
        _about(number, cells[2:], described)
    match _among(_ABOUT, label):
        case "name" | "type" | "game" | "alignment" as key if value and not getattr(described, key):
            setattr(described, key, tidy(value))
        case "stash":
            described.stash += _parsed(lambda text: phrases.mentions(text, "item"), value, number, label)
        case "effects":
            described.effects += _parsed(lambda text: phrases.mentions(text, "rule"), value, number, label)
        case "notes":
            described.notes += [value] if value else []
        case "rating":
            described.rating = _parsed(phrases.whole_number, value, number, label)
        case known if not value:
            if not known:
                described.amounts.setdefault(label, "")
        case _:
            if label in described.amounts:
                raise Refused(f"Row {number}: “{label[:60]}” stands twice. Remove one of them.")
            described.amounts[label] = value


def _fighter(grid: Grid, record: Record, rank: str) -> Fighter:
    cells, row = dict(record.cells), record.number
    for place, column in grid.columns.items():
        if column in cells and column in _ON_SEVERAL_LINES:
            cells[column] = tidy(grid.written[row - 1][place], lines=True)

    def parsed(parse: Callable[[str], T], column: str) -> T:
        return _parsed(parse, cells.get(column, ""), row, grid.headings.get(column, ""))

    if "type" not in cells:
        raise Refused(f"Row {row}, {grid.headings['type']}: this is empty. Say what type of warrior it is.")
    kind, count = phrases.mention(cells["type"], "item"), parsed(phrases.whole_number, "count")
    fighter = Fighter(cells.get("name", ""), kind.name, rank, kind.count if count is None else count)
    if "rank" in cells:
        fighter.role, fighter.leader = _among(_RANKS, cells["rank"]), cells["rank"].casefold() == "leader"
        if not fighter.role:
            cause = f"“{cells['rank'][:60]}” is not a rank. Write Leader, Hero, Henchman or Hired sword."
            raise Refused(f"Row {row}, {grid.headings['rank']}: {cause}")
    fighter.experience = parsed(phrases.whole_number, "experience")
    for column in ("weapons", "equipment"):
        fighter.gear += parsed(lambda text: phrases.mentions(text, "item"), column)
    for column, sort in _LISTS.items():
        fighter.traits += [phrases.mention(name, sort) for name in parsed(phrases.split_list, column)]
    fighter.with_kit = not grid.headings.keys() & {"weapons", "equipment"}
    fighter.skill_lists = parsed(phrases.split_list, "lists")
    fighter.notes = [cells["notes"]] if "notes" in cells else []
    fighter.columns = parsed(phrases.labelled_values, "profile")
    for place, (heading, cell) in enumerate(zip(grid.rows[grid.start], grid.rows[row - 1], strict=False)):
        if place not in grid.columns and not phrases.is_blank(cell):
            label = heading or f"Column {place + 1}"
            if label in fighter.columns:
                raise Refused(f"Row {row} has two values for “{label[:60]}”. Rename or remove one of the columns.")
            fighter.columns[label] = cell
    return fighter
