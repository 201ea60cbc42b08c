from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    attempt,
    members_only,
    organisers_only,
    paired_games_only,
    players_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.models import Award, Entrant
from campaign.leagues.season.forms import AwardForm, CatchUpForm
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations import awards
from campaign.leagues.season.scoring import Scoring
from campaign.web.forms import require_seen


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def award(request: CampaignRequest) -> HttpResponse:
    mustered = Entrant.objects.filter(campaign=request.campaign).exclude(status=Entrant.Status.DRAFT).order_by("name")
    form = AwardForm(posted(request), list(mustered), initial={"entrant": request.GET.get("to")})

    def give(operation: Operation) -> str:
        entrant = form.entrants[form.cleaned_data["entrant"]]
        awards.award_points(operation, entrant, form.cleaned_data["points"], form.cleaned_data["reason"])
        return reverse("record", args=[request.campaign.slug, entrant.uuid])

    return submit(request, form, give) or render(request, "leagues/season/award.html", {"tab": "league", "form": form})


@members_only
@organisers_only
@require_POST
def withdraw_award(request: CampaignRequest, id: UUID) -> HttpResponse:
    page = reverse("standings", args=[request.campaign.slug])

    def take_back(operation: Operation) -> str:
        given = get_object_or_404(Award, campaign=request.campaign, uuid=id)
        awards.withdraw_award(operation, given)
        return reverse("record", args=[request.campaign.slug, given.entrant.uuid])

    return attempt(request, take_back, page)


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
@paired_games_only
def catch_up(request: CampaignRequest, id: UUID) -> HttpResponse:
    campaign = request.campaign
    entrant = get_object_or_404(Entrant, campaign=campaign, uuid=id)
    missed = awards.rounds_missed(Season(campaign), entrant)
    form = CatchUpForm(
        posted(request), campaign.game.grantable(campaign, entrant), missed, max(0, Scoring.of(campaign).drew)
    )

    def grant(operation: Operation) -> str:
        now = awards.rounds_missed(Season(operation.campaign), entrant)
        require_seen(request, now, "The number of rounds that they missed")
        points, reason = form.cleaned_data["points"] or 0, form.cleaned_data["reason"]
        awards.grant_catch_up(operation, entrant, points, form.amounts, reason)
        return reverse("record", args=[campaign.slug, id])

    context = {"tab": "league", "form": form, "entrant": entrant, "missed": missed, "confirms": missed}
    return submit(request, form, grant) or render(request, "leagues/season/catch_up.html", context)
