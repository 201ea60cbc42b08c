"""A guest team keeps its own sheet and rolls its own dice. The table records only how it left each marker."""

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle
from campaign.leagues.operations.battles import about
from exploration.expeditions.operations.playing import at_table
from rosters.operations.amending import checked_name

MOST_FOES = 99
OUTCOMES = {"resolved": "resolve", "spent": "spring the trap at", "guarded": "fall back from"}


def visit(
    operation: Operation, battle: Battle, number: int, guest_id: str, outcome: str, foe: str = "", foes: int = 0
) -> None:
    """A guest leaves a marker resolved, spent, or guarded by `foes` of `foe` for any team to fight."""
    table = at_table(operation, battle)
    marker, expedition = table.open_marker(number), table.expedition
    guest = next((side for side in table.guests if str(side.uuid) == guest_id), None)
    if not (guest and expedition and outcome in OUTCOMES):
        raise Refused("Pick a guest of this expedition, and how they fared.")
    if outcome == "spent" and marker.state == "guarded":
        raise Refused(f"Marker {number} is no trap: it is guarded by {marker.foe}.")
    if outcome != "guarded":
        foe, foes = "", 0
    elif foe.strip() and 1 <= foes <= MOST_FOES:
        foe = marker.foe or checked_name(foe)
    else:
        raise Refused(f"Say which foes are left, and how many: from 1 to {MOST_FOES}.")
    after = [str(sequence.uuid) for sequence in table.attempts_on(number)]
    left = {"side": guest_id, "state": outcome, "foe": foe, "foes": foes, "after": after}
    if left != expedition.by_guests.get(str(number)):
        expedition.by_guests = expedition.by_guests | {str(number): left}
        operation.ledger.save(expedition)
        sentence = f"{guest} {OUTCOMES[outcome]} marker {number}"
        operation.ledger.log("guest-marker", sentence, about=about(battle, table.sides))


def put_back(operation: Operation, battle: Battle, number: int) -> None:
    table = at_table(operation, battle)
    marker = next((each for each in table.markers if each.number == number and each.by_guest), None)
    if table.ended or not (marker and table.expedition):
        raise Refused("The expedition is over." if table.ended else f"No guest was the last at marker {number}.")
    table.expedition.by_guests = {key: each for key, each in table.expedition.by_guests.items() if key != str(number)}
    operation.ledger.save(table.expedition)
    sentence = f"{marker.side} did not explore marker {number} after all"
    operation.ledger.log("guest-marker", sentence, about=about(battle, table.sides))
