"""Operations on a reported result: confirming it, disputing it, and an organiser's last word."""

from collections.abc import Mapping, Sequence

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Pairing, Side
from campaign.leagues.operations.battles import about, open_battle, outcome, report_result, set_results, sides_of
from campaign.leagues.operations.guards import a_reason, require_open, require_running, reread
from campaign.leagues.season.history import Season

LONGEST_DISPUTE = 300


def confirm(operation: Operation, side: Side) -> None:
    """Agree with the report, and withdraw any dispute. A side that has confirmed already is left alone."""
    sides = _own_result(operation, side)
    if not side.confirmed:
        verb = "withdraw their dispute and confirm" if side.dispute else "confirm"
        side.confirmed, side.dispute = True, ""
        operation.ledger.save(side)
        sentence = f"{side} {verb} the result"
        operation.ledger.log("confirm", sentence, about=about(side.battle, [side]), lines=[note(outcome(sides))])


def dispute(operation: Operation, side: Side, reason: str) -> None:
    """The result goes on counting, and post-battles go ahead, until an organiser settles it."""
    sides = _own_result(operation, side)
    require_open(operation.campaign)
    side.confirmed, side.dispute = False, a_reason(reason, LONGEST_DISPUTE)
    operation.ledger.save(side)
    lines = [note(f"Reported: {outcome(sides)}"), note(side.dispute, "bad")]
    operation.ledger.log("dispute", f"{side} dispute the result", about=about(side.battle, sides), lines=lines)


def uphold(operation: Operation, battle: Battle, reason: str) -> None:
    """Let the result stand. It then needs nobody's confirmation."""
    sides = _to_settle(operation, battle)
    if all(side.confirmed for side in sides if side.entrant):
        raise Refused("That result is settled already.")
    _settle(operation, battle, sides, f"The result stands: {outcome(sides)}", [a_reason(reason)])


def correct(
    operation: Operation,
    battle: Battle,
    results: Mapping[int, str],
    reason: str,
    alliances: Mapping[int, int] | None = None,
) -> None:
    """Change the result. The game then catches up with whatever it made of the old one."""
    sides = _to_settle(operation, battle)
    if operation.campaign.game.self_run:
        raise Refused("The game has acted on that result. Put it right from the battle's page.")
    before, reported = [(side.result, side.alliance) for side in sides], outcome(sides)
    set_results(sides, results, {side.pk: side.alliance for side in sides} if alliances is None else alliances)
    if before == [(side.result, side.alliance) for side in sides]:
        raise Refused("That is the result as it was reported. Change it, or uphold it.")
    said = [f"It was: {reported}", a_reason(reason)]
    _settle(operation, battle, sides, f"The result is corrected: {outcome(sides)}", said)


def report_game(
    operation: Operation, pairing: Pairing, results: Mapping[int, str], alliances: Mapping[int, int]
) -> Battle:
    """Report a paired game in one step, whether or not its battle was opened. The keys are entrants'."""
    reread(operation, pairing)
    match = next(match for match in Season(operation.campaign).matches if match.pairing == pairing)
    if match.bye or match.walkover or {entrant.pk for entrant in match.entrants} != results.keys():
        raise Refused("That pairing has changed since you opened the page.")
    battle = match.battle or open_battle(operation, match.entrants, round=pairing.round)
    keys = {side.entrant_id: side.pk for side in sides_of(battle)}
    by_side = {keys[entrant]: result for entrant, result in results.items()}
    report_result(operation, battle, by_side, alliances={keys[each]: number for each, number in alliances.items()})
    return battle


def _own_result(operation: Operation, side: Side) -> list[Side]:
    reread(operation, side)
    if side.entrant is None:
        raise Refused("A guest has no say here.")
    operation.require_control(side.entrant)
    if not side.result:
        raise Refused("This battle has no result yet.")
    return sides_of(side.battle)


def _to_settle(operation: Operation, battle: Battle) -> list[Side]:
    require_running(operation)
    reread(operation, battle)
    if not battle.reported:
        raise Refused("This battle has no result yet.")
    return sides_of(battle)


def _settle(operation: Operation, battle: Battle, sides: Sequence[Side], sentence: str, said: list[str]) -> None:
    for side in sides:
        side.confirmed, side.dispute = side.entrant is not None, ""
        operation.ledger.save(side)
    operation.ledger.log("settlement", sentence, about=about(battle, sides), lines=map(note, said))
    operation.campaign.game.result_changed(operation, battle)
