"""The one page of a campaign that strangers may see. It names warbands, never people."""

from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.leagues.models import Battle, Campaign, Round, Side
from campaign.leagues.operations.battles import outcome
from campaign.leagues.operations.campaigns import setting_names
from campaign.leagues.season.standings import standings

RECENT_RESULTS = 12


@never_cache
@require_safe
def public_campaign(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, slug=slug, public=True)
    settings = setting_names(campaign)
    reported = Battle.objects.filter(campaign=campaign, reported__isnull=False)
    played = dict(reported.values_list("round").annotate(Count("pk")))
    recent = reported.order_by("-reported", "-pk").prefetch_related(Prefetch("sides", Side.objects.order_by("pk")))
    context = {
        "campaign": campaign,
        "setting": settings[campaign.setting],
        "standings": standings(campaign),
        "rounds": [
            (round, settings.get(round.setting, ""), played.get(round.number, 0))
            for round in Round.objects.filter(campaign=campaign, number__lte=campaign.round).order_by("-number")
        ],
        "results": [
            (battle, outcome(list(battle.sides.all())), any(side.dispute for side in battle.sides.all()))
            for battle in recent[:RECENT_RESULTS]
        ],
    }
    with timezone.override(campaign.time_zone):
        return render(request, "leagues/members/public.html", context)
