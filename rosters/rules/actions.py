"""What particular warriors may do between battles, such as a Thief's stealing."""

from dataclasses import dataclass

from rosters.rules import holds
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.sections import Action


@dataclass(frozen=True)
class Opening:
    """An action that one warrior has. `closed` is why he cannot take it now."""

    id: str
    action: Action
    warrior: Warrior
    text: str
    closed: str

    @property
    def key(self) -> str:
        return f"{self.warrior.id} {self.id}"


def openings(sheet: Sheet) -> list[Opening]:
    found = []
    for warrior in sheet.roster.living:
        allowed = (id for source in sheet.sources(warrior) for id in source.trait.actions)
        for id in dict.fromkeys(allowed):
            if action := sheet.rules.between_battles.get(id):  # a stored effect can outlive it
                closed = holds.why_held(sheet, warrior) or next(iter(sheet.broken(action.limits, warrior=warrior)), "")
                found.append(Opening(id, action, warrior, sheet.fill(action.text, warrior=warrior), closed))
    return found
