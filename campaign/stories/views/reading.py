"""The chronicle's pages. They name warbands and never people, so the same ones serve in public."""

from itertools import groupby
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.season.history import Season
from campaign.leagues.season.standings import table_of, winners_of
from campaign.stories.chronicle import Chapter, chapters
from campaign.stories.honours import honours
from campaign.stories.tags import portraits_in


def page_context(campaign: Campaign, told: list[Chapter]) -> dict[str, Any]:
    rounds = [(number, list(own)) for number, own in groupby(told, lambda each: each.battle.round)]
    about = {"campaign": campaign, "slug": campaign.slug, "terms": campaign.rules.terms, "tab": "league"}
    return about | {"rounds": rounds, "portraits": portraits_in(campaign)}


def _season_page(request: HttpRequest, campaign: Campaign, public: bool) -> HttpResponse:
    """One `round`, by default the latest with a battle. With "all", it is the keepsake."""
    season, asked = Season(campaign), request.GET.get("round", "")
    numbers = sorted({match.round for match in season.matches if match.reported})
    shown = None if asked == "all" else next((each for each in numbers if str(each) == asked), max(numbers, default=0))
    told = chapters(campaign, season.matches if shown is None else season.matches_in(shown))
    context = page_context(campaign, told) | {"numbers": numbers, "shown": shown, "public": public}
    if shown is None:
        table = table_of(season)
        context |= {"standings": table, "honours": honours(told), "battles": len(told)}
        context["winners"] = winners_of(season, table) if campaign.closed and table else []
    return render(request, "stories/season.html", context)


@members_only
@require_safe
def chronicle(request: CampaignRequest) -> HttpResponse:
    return _season_page(request, request.campaign, public=False)


@never_cache
@require_safe
def public_chronicle(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, slug=slug, public=True, public_chronicle=True)
    with timezone.override(campaign.time_zone):
        return _season_page(request, campaign, public=True)


@members_only
@require_safe
def entrant_chronicle(request: CampaignRequest, id: UUID) -> HttpResponse:
    if not (entrant := Entrant.objects.filter(campaign=request.campaign, uuid=id).first()):
        raise Http404
    told = chapters(request.campaign, Season(request.campaign, only=entrant).matches)
    context = page_context(request.campaign, told) | {"entrant": entrant, "home": entrant.url_in(request.campaign)}
    return render(request, "stories/entrant.html", context | {"battles": len(told)})
