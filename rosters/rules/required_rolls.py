"""What must be settled about a warrior before he next fights, such as a new caster's spells."""

from dataclasses import dataclass

from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.sections import Due


@dataclass(frozen=True)
class Owed:
    warrior: Warrior
    due: Due

    def __str__(self) -> str:
        return f"{self.warrior.name}: {self.due.name}"


def owed(sheet: Sheet) -> list[Owed]:
    """In the order of the pack's `dues`."""
    living = sheet.roster.living
    return [Owed(w, due) for due in sheet.rules.dues.values() for w in living if sheet.value(due.if_, warrior=w)]
