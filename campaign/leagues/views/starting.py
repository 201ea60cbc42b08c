from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.leagues.access import form_key
from campaign.leagues.forms import CampaignForm
from campaign.leagues.models import Campaign
from campaign.leagues.operations.campaigns import create_campaign
from campaign.packs.store import latest_versions, playable


@never_cache
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    packs = playable(latest_versions())
    form = CampaignForm(
        {pack.slug: pack.name for pack in packs},
        request.POST if request.method == "POST" else None,
        initial={"setting": packs and packs[0].slug, "dice": Campaign.Dice.EITHER, "time_zone": "UTC"},
    )
    if form.is_valid():
        try:
            organiser = create_campaign(cast(User, request.user), key=form_key(request), **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(organiser.campaign)
    return render(request, "leagues/new_campaign.html", {"form": form, "packs": packs})
