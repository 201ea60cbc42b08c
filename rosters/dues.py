"""What must be settled about a warrior before he next fights, such as a new caster's spells."""

from dataclasses import dataclass

from rosters.schema import Due
from rosters.sheet import Sheet
from rosters.state import Warrior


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
