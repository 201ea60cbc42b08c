from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.models import Entrant, Side
from campaign.leagues.operations.campaigns import setting_names
from campaign.leagues.operations.invites import link_to
from campaign.leagues.season.history import Match, Season
from campaign.leagues.season.operations.rounds import awards_of, dates_of
from campaign.leagues.season.standings import rating_after, table_of

SPARE_GAMES = 1

Seat = tuple[str, Entrant | None, int, str]  # the name, whose it is, the rating and the result


def _seats(season: Season, match: Match) -> list[Seat]:
    if match.sides:
        return [(side.name, side.entrant, side.rating, side.result) for side in match.sides]
    return [(entrant.name, entrant, rating_after(season, entrant, match.round), "") for entrant in match.entrants]


@members_only
@require_safe
def print_round(request: CampaignRequest, number: int) -> HttpResponse:
    """The sheet for the club's wall. Those who have no game yet get blank ones, to write a challenge in."""
    campaign, season = request.campaign, Season(request.campaign)
    chain = campaign.chain  # before the games, so that the sheet never claims an entry that it lacks
    if number not in season.rounds:
        raise Http404
    round, matches = season.rounds[number], season.matches_in(number)
    under_way = number == campaign.round and not campaign.closed
    challenges = under_way and not campaign.game.self_run
    busy = {entrant.pk for match in matches for entrant in match.seated}
    free = [entrant for entrant in season.field if entrant.pk not in busy] if challenges else []
    context = {
        "tab": "rounds",
        "round": round,
        "under_way": under_way,
        "setting": setting_names(campaign).get(round.setting, ""),
        "dates": dates_of(round),
        "awards": awards_of(campaign, round),
        "matches": [(match, _seats(season, match)) for match in matches if not (match.bye or match.walkover)],
        "byes": [match.title for match in matches if match.bye],
        "forfeits": [match.arrangement for match in matches if match.forfeited],
        "free": free,
        "blanks": range(len(free) // 2 + SPARE_GAMES if challenges else 0),
        "results": Side.Result.choices,
        "standings": table_of(season, after=number),
        "chain": chain,
        "live": link_to(request, reverse("round", args=[campaign.slug, number])),
    }
    return render(request, "leagues/season/print_round.html", context)
