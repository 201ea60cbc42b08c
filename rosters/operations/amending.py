"""What every operation on a roster shares: the check of control, finding its parts, and the entry."""

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from rosters.models import Warband
from rosters.rules import market
from rosters.rules.legality import is_draft, why_locked
from rosters.rules.state import Item, Warrior
from rosters.store import OpenRoster, subjects_of

NAME_LENGTH, NOTES_LENGTH = 60, 20_000


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refused(f"A name needs 1 to {NAME_LENGTH} characters.")
    return name


def numbered(name: str, count: int) -> str:
    return f"{count} × {name}" if count > 1 else name


class Amendment(OpenRoster):
    """A roster opened by someone who controls it."""

    def __init__(self, operation: Operation, warband: Warband) -> None:
        operation.require_control(warband.entrant)
        super().__init__(operation, warband.uuid)
        operation.require_control(self.warband.entrant)
        self.roster = self.sheet.roster
        self.opening_gold = market.gold(self.sheet)

    def require_unlocked(self) -> None:
        if reason := why_locked(self.sheet):
            raise Refused(reason)

    def warrior(self, id: str) -> Warrior:
        warrior = self.roster.warrior(str(id))
        if not warrior or not warrior.alive:
            raise Refused(self.sheet.rules.terms.fill("That $warrior is not with the $warband."))
        return warrior

    def holder(self, id: str | None) -> Warrior | None:
        """With no id, the stash."""
        return self.warrior(id) if id else None

    def item(self, id: str) -> Item:
        owned = (item for holder in (None, *self.roster.living) for item in self.roster.gear(holder))
        if item := next((item for item in owned if item.id == str(id)), None):
            return item
        raise Refused("The warband no longer has that item.")

    def log(self, kind: str, sentence: str, *notes: str, about: Warrior | None = None, flagged: bool = False) -> None:
        sheet, lines = self.sheet, [note(text) for text in notes if text]
        if is_draft(sheet):
            self.roster.purse["gold"] = market.founding_gold(sheet)
            if market.gold(sheet) < 0:
                raise Refused(f"That would leave the warband {market.money(sheet, -market.gold(sheet))} short.")
        if (gold := market.gold(sheet)) != self.opening_gold:
            verb = "Paid" if gold < self.opening_gold else "Refunded"
            lines.append(note(f"{verb} {market.money(sheet, abs(gold - self.opening_gold))}, leaving {gold}."))
        subjects = [*subjects_of(self.warband, self.save()), *([about.id] if about else [])]
        packs = self.operation.campaign.stack
        self.operation.ledger.log(kind, sentence, about=subjects, lines=lines, packs=packs, flagged=flagged)
