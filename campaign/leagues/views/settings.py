from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.leagues.access import (
    CampaignRequest,
    attempt,
    housekeeping,
    members_only,
    organisers_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.forms import SettingsForm
from campaign.leagues.operations.campaigns import change_settings, set_archived, set_public
from campaign.leagues.operations.invites import link_to


@members_only
@organisers_only
def campaign_settings(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    form = SettingsForm(posted(request), initial=model_to_dict(campaign))

    def save(operation: Operation) -> str:
        change_settings(operation, **form.changes(model_to_dict(operation.campaign)))
        messages.success(request, "The settings are saved.")
        return request.path

    if done := submit(request, form, save):
        return done
    public_page = link_to(request, reverse("public-campaign", args=[campaign.slug]))
    return render(request, "leagues/settings.html", {"tab": "settings", "form": form, "public_page": public_page})


@housekeeping
@organisers_only
@require_POST
def public(request: CampaignRequest) -> HttpResponse:
    back = reverse("campaign-settings", args=[request.campaign.slug])
    wanted = request.POST.get("public") == "yes"

    def save(operation: Operation) -> str:
        set_public(operation, wanted)
        messages.success(request, "The public page is open." if wanted else "The campaign is private.")
        return back

    return attempt(request, save, back)


@housekeeping
@organisers_only
@require_POST
def archive(request: CampaignRequest) -> HttpResponse:
    back = reverse("campaign-settings", args=[request.campaign.slug])
    wanted = request.POST.get("archived") == "yes"

    def save(operation: Operation) -> str:
        set_archived(operation, wanted)
        if not wanted:
            messages.success(request, "The campaign is restored, and play can go on.")
        return back

    return attempt(request, save, back)
