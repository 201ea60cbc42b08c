from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, attempt, members_only, organisers_only, perform
from campaign.leagues.acting import Operation
from campaign.leagues.campaigns import change_settings, setting_names, start_round
from campaign.leagues.forms import CampaignForm


@members_only
@organisers_only
def campaign_settings(request: CampaignRequest) -> HttpResponse:
    settings = setting_names(request.campaign)
    posted = request.POST if request.method == "POST" else None
    form = CampaignForm(settings, posted, initial=model_to_dict(request.campaign))
    form.fields["setting"].label = f"Setting of round {request.campaign.round}"

    def save(operation: Operation) -> str:
        _require_same_round(request, operation)
        change_settings(operation, **form.cleaned_data)
        messages.success(request, "The settings are saved.")
        return request.path

    if form.is_valid():
        try:
            return perform(request, save)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "leagues/settings.html", {"tab": "settings", "form": form, "settings": settings.items()})


@members_only
@organisers_only
@require_POST
def next_round(request: CampaignRequest) -> HttpResponse:
    def start(operation: Operation) -> str:
        _require_same_round(request, operation)
        start_round(operation, request.POST.get("setting", ""))
        messages.success(request, f"Round {operation.campaign.round} has begun.")
        return operation.campaign.get_absolute_url()

    return attempt(request, start, reverse("campaign-settings", args=[request.campaign.slug]))


def _require_same_round(request: CampaignRequest, operation: Operation) -> None:
    now = operation.campaign.round
    if request.POST.get("round", str(now)) != str(now):
        raise Refused(f"Round {now} began after you opened that page, so nothing was changed. Check and try again.")
