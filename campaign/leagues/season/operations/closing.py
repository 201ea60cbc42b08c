"""Ending the season, and taking that back."""

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.operations.guards import require_running
from campaign.leagues.season.bracket import Bracket
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations.withdrawing import withdraw_the_absent
from campaign.leagues.season.standings import table_of, winners_of


def obstacles(season: Season) -> list[str]:
    """What could still change the winner, and so must be dealt with first."""
    undecided = season.campaign.finals and not Bracket(season).champions
    return [*unsettled(season), *["The play-offs have no winner: finish them or call them off."] * bool(undecided)]


def unsettled(season: Season) -> list[str]:
    """The same, for the table."""
    found = [
        f"{match.title} is disputed: settle it."
        if match.disputes
        else f"{match.title} has no result: report it or call it off."
        for match in season.matches
        if match.disputes or (match.battle and not match.reported)
    ]
    if not any(match.reported for match in season.matches) and not any(award.points for award in season.awards):
        found.append("No battle has been reported, so there is no winner yet.")
    return found


def close_season(operation: Operation) -> None:
    require_running(operation)
    campaign, season = operation.campaign, Season(operation.campaign)
    if found := obstacles(season):
        raise Refused(f"The season cannot close. {found[0]}")
    table = table_of(season)
    campaign.closed = True
    campaign.closing_ratings = {str(standing.entrant.uuid): standing.rating for standing in table}
    operation.ledger.save(campaign)
    winners = [standing.entrant for standing in winners_of(season, table)]
    rating = operation.campaign.rules.terms.rating
    lines = [note(f"{each.rank}. {each.entrant}: points {each.points}, {rating} {each.rating}") for each in table]
    sentence = f"The season closes: {listed(winners)} {'win' if len(winners) == 1 else 'share the win'}"
    operation.ledger.log("season", sentence, about=[winner.uuid for winner in winners], lines=lines)


def reopen_season(operation: Operation) -> None:
    operation.require_organiser()
    campaign = operation.campaign
    if campaign.closed:
        campaign.closed, campaign.closing_ratings = False, {}
        operation.ledger.save(campaign)
        operation.ledger.log("season", "The season reopens")
        withdraw_the_absent(operation.ledger)
