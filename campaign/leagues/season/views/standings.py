from collections import Counter
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.season.chart import MOST_NAMED, rating_chart
from campaign.leagues.season.history import Season
from campaign.leagues.season.leaders import leaderboards
from campaign.leagues.season.operations.awards import rounds_missed
from campaign.leagues.season.scoring import Scoring
from campaign.leagues.season.standings import LOST, WON, record_of, table_of
from campaign.leagues.season.texts import standings_text

LARGEST_GRID = 24
OWN_CELL = ("self", "")


def _cell(results: Counter[str]) -> tuple[str, str]:
    """Its class and its text: a letter for a single game, so that a league of eight fits a phone."""
    tone = "good" if results[WON] > results[LOST] else "bad" if results[WON] < results[LOST] else ""
    return tone, record_of(results) if results.total() > 1 else next(iter(results))[0].upper()


@members_only
@require_safe
def standings(request: CampaignRequest) -> HttpResponse:
    season = Season(request.campaign)
    table = table_of(season)
    own_first = sorted(table, key=lambda standing: standing.entrant.player_id != request.member.pk)
    grid = []
    for standing in table if len(table) <= LARGEST_GRID else []:
        met = {pk: _cell(results) for pk, results in standing.head_to_head.items()} | {standing.entrant.pk: OWN_CELL}
        grid.append((standing, [met.get(other.entrant.pk, ("", "")) for other in table]))
    context = {
        "tab": "league",
        "standings": table,
        "scoring": Scoring.of(request.campaign),
        "chart": rating_chart(season, table, [standing.entrant.pk for standing in own_first[:MOST_NAMED]]),
        "grid": grid,
        "standings_text": standings_text(season),
        "boards": leaderboards(request.campaign),
    }
    return render(request, "leagues/season/standings.html", context)


@members_only
@require_safe
def record(request: CampaignRequest, id: UUID) -> HttpResponse:
    """How one entrant's place in the table comes about."""
    season = Season(request.campaign)
    entrant = next((entrant for entrant in season.entrants if entrant.uuid == id), None)
    if entrant is None:
        raise Http404
    table = table_of(season)
    standing = next((standing for standing in table if standing.entrant == entrant), None)
    if standing is None:
        return redirect(entrant.url_in(request.campaign))
    met = standing.head_to_head
    context = {
        "tab": "league",
        "standing": standing,
        "entrant": entrant,
        "level": [other for other in table if other.points == standing.points] if standing.breaks else [],
        "owed": [
            match
            for match in season.matches_of(entrant)
            if (match.unplayed or match.begun) and not match.reported and entrant in match.entrants
        ],
        "rivals": [(other.entrant, record_of(met[other.entrant.pk])) for other in table if other.entrant.pk in met],
        "scoring": Scoring.of(request.campaign),
        "chart": rating_chart(season, table, [entrant.pk]),
        "controls": request.member.controls(entrant) and not request.campaign.closed,
        "missed": rounds_missed(season, entrant),
    }
    return render(request, "leagues/season/record.html", context)
