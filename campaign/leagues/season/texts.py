"""The season as plain text, for a chat."""

from campaign.leagues.operations.battles import outcome
from campaign.leagues.season.history import Match, Season
from campaign.leagues.season.operations.rounds import dates_of
from campaign.leagues.season.standings import table_of


def _heading(season: Season, number: int) -> str:
    round = season.rounds[number]
    name = f"{season.campaign.name}, {season.campaign.rules.terms.round} {number}"
    return " · ".join(filter(None, [name, round.scenario, dates_of(round)]))


def pairings_text(season: Season, number: int) -> str:
    """Empty if nobody is paired."""
    lines = [match.arrangement for match in season.matches_in(number) if match.paired]
    return "\n".join([_heading(season, number), *lines]) if lines else ""


def standings_lines(season: Season, after: int | None = None) -> list[str]:
    rating = season.campaign.rules.terms.rating
    return [
        f"{each.rank}. {each.entrant}: {each.points} point{'s' * (each.points != 1)} ({each.record}), "
        f"{rating} {each.rating}"
        for each in table_of(season, after=after)
    ]


def standings_text(season: Season) -> str:
    return "\n".join([f"{season.campaign.name}: the standings", *standings_lines(season)])


def _told(match: Match) -> str:
    if match.reported:
        return outcome(match.sides)
    return f"{match.title}: not played yet" if match.begun or match.unplayed else match.arrangement


def report_text(season: Season, number: int) -> str:
    """Empty until there is a result."""
    if not any(match.reported for match in season.matches_in(number)):
        return ""
    results = map(_told, season.matches_in(number))
    return "\n".join([_heading(season, number), *results, "", "Standings", *standings_lines(season, number)])
