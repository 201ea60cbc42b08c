"""Points given by hand, and grants for those who have rounds to catch up."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Award, Entrant
from campaign.leagues.operations.guards import a_reason, require_running, reread
from campaign.leagues.season.history import Season

MOST_AWARDED, MOST_GRANTED = 999, 9999


def award_points(operation: Operation, entrant: Entrant, points: int, reason: str) -> Award:
    """A penalty is a negative award."""
    award = _award(operation, entrant, points, reason)
    if not points:
        raise Refused("An award of 0 points would change nothing.")
    operation.ledger.save(award)
    sentence = f"{entrant} {'are awarded' if points > 0 else 'are docked'} {_points(abs(points))}"
    operation.ledger.log("award", sentence, about=[entrant.uuid], lines=[note(award.reason)])
    return award


def withdraw_award(operation: Operation, award: Award) -> None:
    """Of a catch-up grant only the points go: the rest was given, so its rounds stay made up for."""
    require_running(operation)
    reread(operation, award)
    entrant, lines = award.entrant, [note(f"It was for: {award.reason}")]
    sentence = f"The award of {_points(award.points)} to {entrant} is withdrawn"
    if not award.points:
        raise Refused("That award has no points left to withdraw.")
    if award.rounds_missed:
        award.points = 0
        operation.ledger.save(award)
    else:
        operation.ledger.delete(award)
    operation.ledger.log("award", sentence, about=[entrant.uuid], lines=lines)


def rounds_missed(season: Season, entrant: Entrant) -> int:
    """Past rounds that others played and in which it had no game or bye, less those made up for already."""
    held = {match.round for match in season.matches if match.reported and match.round < season.campaign.round}
    missed = held - {match.round for match in season.matches_of(entrant)}
    return max(0, len(missed) - sum(award.rounds_missed for award in season.awards if award.entrant_id == entrant.pk))


def grant_catch_up(
    operation: Operation, entrant: Entrant, points: int, amounts: Mapping[str, int], reason: str
) -> Award:
    """League points and the game's resources, for all the rounds missed so far. A grant of nothing waives them."""
    award = _award(operation, entrant, points, reason)
    names = {resource.id: resource.name for resource in operation.campaign.game.grantable(operation.campaign, entrant)}
    given = {id: amount for id, amount in amounts.items() if amount}
    for id, amount in given.items():
        if id not in names:
            raise Refused(f"{entrant} cannot be granted “{id}”.")
        if not 0 < amount <= MOST_GRANTED:
            raise Refused(f"A grant of {names[id]} is from 0 to {MOST_GRANTED:,}.")
    award.rounds_missed = rounds_missed(Season(operation.campaign), entrant)
    if not (points or given or award.rounds_missed):
        raise Refused("That grant would change nothing.")
    operation.ledger.save(award)
    if given:
        operation.campaign.game.grant(operation, entrant, given)
    gains = [note(f"+{amount} {names[id]}", "good") for id, amount in given.items()]
    lines = [*([note(f"League table: {_points(points)}", "good")] if points else []), *gains, note(award.reason)]
    sentence = f"{entrant} receive {'a' if points or given else 'no'} catch-up grant"
    operation.ledger.log("grant", sentence, about=[entrant.uuid], lines=lines)
    return award


def _award(operation: Operation, entrant: Entrant, points: int, reason: str) -> Award:
    require_running(operation)
    reread(operation, entrant)
    if entrant.status == Entrant.Status.DRAFT:
        raise Refused(f"{entrant} have not mustered yet.")
    if abs(points) > MOST_AWARDED:
        raise Refused(f"An award is from −{MOST_AWARDED} to {MOST_AWARDED} points.")
    campaign = operation.campaign
    return Award(campaign=campaign, entrant=entrant, round=campaign.round, points=points, reason=a_reason(reason))


@dataclass(frozen=True)
class Resource:
    """Something that a catch-up grant can give. `why` explains the amount suggested for each round missed."""

    id: str
    name: str
    each_round: int = 0
    why: str = ""


def _points(points: int) -> str:
    return f"{points} point{'' if abs(points) == 1 else 's'}"
