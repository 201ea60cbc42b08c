from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.editor.set_up.forms import SetUpForm
from campaign.editor.set_up.switching import switch_to
from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    members_only,
    organisers_only,
    players_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Member
from campaign.leagues.season.scoring import Scoring, change_scoring
from campaign.packs.store import rules_for
from campaign.web.forms import require_seen

MOST_OFFERED = 20


def _earlier_seasons(request: CampaignRequest) -> dict[str, Campaign]:
    """The user's other campaigns in this setting's game, by slug."""
    members = Member.objects.filter(user=request.member.user, left=False).exclude(campaign=request.campaign)
    campaigns = (member.campaign for member in members.select_related("campaign").order_by("-pk")[:MOST_OFFERED])
    return {each.slug: each for each in campaigns if request.campaign.setting in each.packs}


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def set_up(request: CampaignRequest) -> HttpResponse:
    """With `like`, the form starts from another campaign's set-up, and saving takes its scoring too."""
    campaign, earlier = request.campaign, _earlier_seasons(request)
    like = earlier.get(request.GET.get("like", ""))
    settings = [campaign.rules, *(rules_for(tuple(stack)) for stack in campaign.packs.values())]
    form = SetUpForm(posted(request), settings, (like or campaign).rules.switched_on)

    def save(operation: Operation) -> str:
        require_seen(request, operation.campaign.rules.in_force, "The set-up")
        switch_to(operation, form.chosen)
        if like:
            change_scoring(operation, Scoring.of(like))
        messages.success(request, "The set-up is saved, and in play.")
        return reverse("house-rules", args=[campaign.slug])

    context = {"tab": "rules", "form": form, "earlier": earlier.values(), "like": like}
    context["confirms"] = campaign.rules.in_force
    return submit(request, form, save) or render(request, "editor/set_up/set_up.html", context)
