from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.engine.prose.expressions import listed
from campaign.leagues.access import CampaignRequest, attempt, members_only, organisers_only
from campaign.leagues.acting import Operation
from campaign.leagues.reminders import reminders
from campaign.leagues.season.bracket import Bracket
from campaign.leagues.season.chart import rating_chart
from campaign.leagues.season.history import Season
from campaign.leagues.season.leaders import leaderboards
from campaign.leagues.season.operations.closing import close_season, obstacles, reopen_season
from campaign.leagues.season.standings import table_of, winners_of
from campaign.web.forms import require_seen


def _places(season: Season) -> list[str]:
    places = [f"{each.rank}. {each.entrant} on {each.points}" for each in table_of(season)]
    return [*places, *(f"{each} win the final" for each in Bracket(season).champions)]


@members_only
@require_safe
def finale(request: CampaignRequest) -> HttpResponse:
    """The winner's page. While the season is open it shows who would win, and what stands in the way of closing."""
    campaign, season = request.campaign, Season(request.campaign)
    table = table_of(season)
    winners = winners_of(season, table)
    context = {
        "tab": "league",
        "standings": table,
        "winners": winners,
        "bracket": Bracket(season),
        "names": listed([standing.entrant for standing in winners]) if winners else "",
        "battles": sum(match.reported for match in season.matches),
    }
    if campaign.closed:
        context |= {"chart": rating_chart(season, table), "boards": leaderboards(campaign)}
        return render(request, "leagues/season/winner.html", context)
    context |= {
        "confirms": _places(season),
        "obstacles": obstacles(season),
        "unplayed": [match for match in season.matches if match.unplayed],
        "unfinished": reminders(campaign),
    }
    return render(request, "leagues/season/close.html", context)


@members_only
@organisers_only
@require_POST
def close(request: CampaignRequest) -> HttpResponse:
    page = reverse("finale", args=[request.campaign.slug])

    def end(operation: Operation) -> str:
        require_seen(request, _places(Season(operation.campaign)), "The table")
        close_season(operation)
        return page

    return attempt(request, end, page)


@members_only
@organisers_only
@require_POST
def reopen(request: CampaignRequest) -> HttpResponse:
    page = request.campaign.get_absolute_url()

    def resume(operation: Operation) -> str:
        reopen_season(operation)
        return page

    return attempt(request, resume, page)
