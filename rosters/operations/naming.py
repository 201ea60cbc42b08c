from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from rosters.models import Warband
from rosters.operations.amending import NOTES_LENGTH, Amendment, checked_name
from rosters.operations.founding import require_unused
from rosters.rules.state import Roster, Warrior


def _describe(change: Amendment, subject: Roster | Warrior, name: str, notes: str) -> None:
    if notes != subject.notes and len(notes) > NOTES_LENGTH:
        raise Refused(f"Notes can have {NOTES_LENGTH:,} characters, and these have {len(notes):,}.")
    if (name, notes) == (subject.name, subject.notes):
        return
    sentence = f"The notes on {name} change" if name == subject.name else f"{subject.name} is renamed {name}"
    subject.name, subject.notes = name, notes
    change.log("naming", sentence)


def describe_warband(operation: Operation, warband: Warband, *, name: str, notes: str) -> None:
    change, name = Amendment(operation, warband), checked_name(name)
    if name.casefold() != change.roster.name.casefold():
        require_unused(operation.campaign, name)
    _describe(change, change.roster, name, notes)


def describe_warrior(operation: Operation, warband: Warband, warrior_id: str, *, name: str, notes: str) -> None:
    """The fallen can be given an epitaph too."""
    change = Amendment(operation, warband)
    _describe(change, change.roster.warrior(warrior_id) or change.warrior(warrior_id), checked_name(name), notes)
