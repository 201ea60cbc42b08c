"""A roster as a spreadsheet, in the layout that `readers/spreadsheet.py` reads back."""

import csv
from io import StringIO
from uuid import UUID

from campaign.engine.prose.expressions import capital
from campaign.spreadsheets import csv_cells
from campaign.spreadsheets.workbooks import workbook_of
from rosters.import_export.writers.chat import counted
from rosters.presenters import cards
from rosters.rules import ranks
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster, Warrior
from rosters.schema.fighters import FighterType
from rosters.schema.sections import WarbandRules

RANKS = {"hero": "Hero", "henchman": "Henchman", "hired": "Hired sword"}
Row = list[str | int]


def _list(names: list[str]) -> str:
    """A semicolon shows that a comma is part of a name."""
    return "; ".join(names) + ";" * (len(names) == 1 and "," in names[0])


def _effects(sheet: Sheet, holder: Warrior | None) -> str:
    return _list(counted(effect.name for effect in sheet.roster.effects_on(holder)))


def _nature(kind: FighterType) -> list[str]:
    """What a home-made type needs said, to be read back as it is."""
    return ["Large"] * ("large" in kind.tags) + ["Animal"] * (not kind.pace)


def _row(card: cards.Card) -> Row:
    warrior, sheet = card.warrior, card.sheet
    rank = "Leader" if warrior.leader else RANKS[warrior.role]
    return [
        *(warrior.name, warrior.title, rank, warrior.count, warrior.experience),
        *("" if score.value is None else score.value for score in card.scores),
        _list(counted(item.name for item in card.gear)),
        _list([*(skill.name for skill in card.skills), *(_nature(card.kind) if warrior.custom else ())]),
        _list(counted(sheet.spell(id).name for id in warrior.spells)),
        _effects(sheet, warrior),
        _list([sheet.rules.skill_lists.get(id, id) for id in warrior.skill_lists]),
        warrior.notes,
    ]


def rows_of(sheet: Sheet, game: str) -> list[Row]:
    roster, rules = sheet.roster, sheet.rules
    held: list[Row] = [[capital(word), roster.purse.get(id, 0)] for id, word in rules.resources.items()]
    sides: list[Row] = [["Alignment", rules.tags[tag]] for tag in sheet.type.alignments if tag in roster.tags]
    return [
        ["Warband", roster.name],
        ["Warband type", sheet.type.name],
        ["Game", game],
        *held,
        *sides,
        ["Stash", _list(counted(item.name for item in roster.gear(None)))],
        ["Effects", _effects(sheet, None)],
        ["Notes", roster.notes],
        [],
        [
            *("Name", "Type", "Rank", "Models", "Experience", *rules.characteristics),
            *("Equipment", "Skills", "Spells", "Injuries", "Skill lists", "Notes"),
        ],
        *(_row(card) for _, ranked in cards.sections(sheet) for card in ranked),
    ]


def example(rules: WarbandRules) -> Sheet:
    """A leader and some henchmen to type over, from the type that has the least to explain."""
    id, kind = min(rules.warbands.items(), key=lambda pair: (bool(pair[1].alignments), len(pair[1].name)))
    sheet = Sheet(rules, Roster(str(UUID(int=0)), "My warband", id, purse=dict.fromkeys(kind.purse, 0)))
    for role in ("hero", "henchman"):
        for type_id, fighter in [pair for pair in kind.fighters.items() if pair[1].role == role][:1]:
            count = min(2, ranks.group_size(sheet, fighter))
            warrior = ranks.enlist(sheet, type_id, fighter, count=count)
            ranks.issue_kit(sheet, warrior)
            for item in list(rules.equipment_lists.get(fighter.equipment or "", ()))[2:3]:
                ranks.add_item(sheet, item, warrior)
    return sheet


def as_csv(rows: list[Row]) -> str:
    out = StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [csv_cells.as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without the byte order mark, Excel misreads accented names.
    return "\ufeff" + out.getvalue()


def as_workbook(rows: list[Row], rules: WarbandRules) -> bytes:
    scores = [max(5, len(id) + 2) for id in rules.characteristics]
    widths = [22, 26, 12, 8, 11, *scores, 40, 26, 20, 20, 30, 40]
    return workbook_of([[str(cell) for cell in row] for row in rows], widths)
