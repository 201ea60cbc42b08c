from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, members_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.season.forms import ScoringForm
from campaign.leagues.season.scoring import Scoring, change_scoring


@members_only
@require_http_methods(FORM_METHODS)
def scoring(request: CampaignRequest) -> HttpResponse:
    """Everyone reads it; an organiser has the form too."""
    if request.method == "POST" and not request.member.organises:
        raise PermissionDenied("Only an organiser can change the scoring.")
    current = Scoring.of(request.campaign)
    form = ScoringForm(posted(request), current, request.campaign.rules.terms)

    def save(operation: Operation) -> str:
        change_scoring(operation, form.applied_to(Scoring.of(operation.campaign)))
        messages.success(request, "The scoring is saved.")
        return reverse("standings", args=[request.campaign.slug])

    context = {"tab": "league", "form": form, "scoring": current}
    return submit(request, form, save) or render(request, "leagues/season/scoring.html", context)
