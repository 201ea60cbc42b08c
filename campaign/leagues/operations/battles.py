"""Operations on a battle as the league sees it: who fought, and who won."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import ProtectedError
from django.utils import timezone

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Entrant, Round, Side
from campaign.leagues.operations.guards import require_open
from campaign.leagues.operations.witnessing import require_witnessed
from campaign.leagues.season.history import matches_owed
from campaign.leagues.season.operations.withdrawing import withdraw

MOST_SIDES = 8
RESULTS = Side.Result.values


@dataclass(frozen=True)
class Guest:
    """A side from outside the league."""

    name: str
    rating: int


def sides_of(battle: Battle) -> list[Side]:
    return list(battle.sides.select_related("entrant").order_by("pk"))


def about(battle: Battle, sides: Sequence[Side]) -> list[str]:
    return [str(battle.uuid), *(str(side.entrant.uuid) for side in sides if side.entrant)]


def _require_a_side(operation: Operation, entrants: Sequence[Entrant | None]) -> None:
    if not any(entrant and operation.member.controls(entrant) for entrant in entrants):
        raise PermissionDenied("Only its players or an organiser can do that to a battle.")


def _round_for(operation: Operation, entrants: Sequence[Entrant], guests: Sequence[Guest]) -> Round:
    """A game that is played late belongs to the round that paired it."""
    campaign = operation.campaign
    for match in [] if guests else matches_owed(campaign, entrants[0]):
        if match.pairing and set(match.entrants) == set(entrants):
            return match.pairing.round
    return Round.objects.get(campaign=campaign, number=campaign.round)


def open_battle(
    operation: Operation, entrants: Sequence[Entrant], guests: Sequence[Guest] = (), round: Round | None = None
) -> Battle:
    """Put a game on the table, with its round's setting and scenario. Its result comes later."""
    campaign = operation.campaign
    require_open(campaign)
    current = Entrant.objects.filter(campaign=campaign).in_bulk([entrant.pk for entrant in entrants])
    if len(current) != len(entrants) or not 2 <= len(entrants) + len(guests) <= MOST_SIDES:
        raise Refused(f"A battle has from 2 to {MOST_SIDES} different sides.")
    entrants = [current[entrant.pk] for entrant in entrants]
    _require_a_side(operation, entrants)
    if unready := [entrant for entrant in entrants if entrant.status != Entrant.Status.ACTIVE]:
        raise Refused(f"{unready[0]} cannot fight: they are retired, or not mustered yet.")
    require_witnessed(campaign, entrants)
    round = round or _round_for(operation, entrants, guests)
    battle = Battle(
        campaign=campaign, round=round.number, setting=round.setting, scenario=round.scenario, started=timezone.now()
    )
    operation.ledger.save(battle)
    sides = [Side(entrant=entrant, name=entrant.name, rating=entrant.rating) for entrant in entrants]
    sides += [Side(name=guest.name, rating=guest.rating) for guest in guests]
    for side in sides:
        side.campaign, side.battle = campaign, battle
        operation.ledger.save(side)
    ratings = note(operation.campaign.rules.terms.fill(f"$Ratings: {', '.join(str(side.rating) for side in sides)}"))
    operation.ledger.log("battle", f"{sides[0]} meet {listed(sides[1:])}", about=about(battle, sides), lines=[ratings])
    return battle


def check_results(sides: Sequence[Side], results: Mapping[int, str]) -> None:
    counts = Counter(results.get(side.pk, "") for side in sides)
    if counts.keys() - set(Side.Result.values):
        raise Refused("Say how the battle ended." if len(sides) == 2 else "Give a result for every side.")
    won, drew, lost = (counts[result] for result in RESULTS)
    if not ((won and lost and not drew) or (drew > 1 and not won)):
        raise Refused("Either some sides won and the rest lost, or at least two drew and nobody won.")


def set_results(sides: Sequence[Side], results: Mapping[int, str], alliances: Mapping[int, int]) -> None:
    """Check the results and put them on the sides, unsaved."""
    check_results(sides, results)
    for side in sides:
        side.result, side.alliance = results[side.pk], alliances.get(side.pk, 0)
    if any(not side.enemies_among(sides) for side in sides):
        raise Refused("Every side needs an enemy.")


def outcome(sides: Sequence[Side]) -> str:
    """The result as a sentence."""
    won, drew, lost = ([side for side in sides if side.result == result] for result in Side.Result.values)
    if won:
        return f"{listed(won)} beat {listed(lost)}"
    if drew:
        return f"{drew[0]} draw with {listed(drew[1:])}" + (f", ahead of {listed(lost)}" if lost else "")
    return f"{sides[0]} against {listed(sides[1:])}"


def report_result(
    operation: Operation,
    battle: Battle,
    results: Mapping[int, str],
    scenario: str = "",
    alliances: Mapping[int, int] | None = None,
) -> None:
    """`results` and `alliances` are by the side's primary key. Reporting confirms the reporter's own side."""
    battle.refresh_from_db()
    sides = sides_of(battle)
    _require_a_side(operation, [side.entrant for side in sides])
    if battle.reported:
        raise Refused(f"This battle has been reported already: {outcome(sides)}.")
    set_results(sides, results, alliances or {})
    for side in sides:
        side.confirmed = side.entrant is not None and side.entrant.player_id == operation.member.pk
    battle.reported, battle.scenario = timezone.now(), scenario or battle.scenario
    for row in (battle, *sides):
        operation.ledger.save(row)
    lines = [note(f"Scenario: {battle.scenario}")] if battle.scenario else []
    operation.ledger.log("result", outcome(sides), about=about(battle, sides), lines=lines)
    operation.campaign.game.result_changed(operation, battle)


def call_off(operation: Operation, battle: Battle) -> None:
    """Take back a battle that was never played."""
    battle.refresh_from_db()
    sides = sides_of(battle)
    _require_a_side(operation, [side.entrant for side in sides])
    if battle.reported:
        raise Refused("This battle has a result, so it cannot be called off.")
    sentence, subjects = f"Called off: {outcome(sides)}", about(battle, sides)
    try:
        for row in (*sides, battle):
            operation.ledger.delete(row)
    except ProtectedError:
        raise Refused("This game has begun, so it cannot be called off. An organiser can undo it.") from None
    operation.campaign.game.called_off(operation)
    operation.ledger.log("battle", sentence, about=subjects)
    withdraw(operation.ledger, [side.entrant for side in sides if side.entrant and side.entrant.gone])
