from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    members_only,
    organisers_only,
    players_only,
    posted,
    require_unchanged,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.season.forms import HouseRulesForm
from campaign.leagues.season.house_rules import as_html, write_house_rules
from campaign.ledger.hashing import digest

STALE = "Someone else changed the house rules while you wrote. Read theirs in another tab; saving again replaces them."


@members_only
@require_safe
def house_rules(request: CampaignRequest) -> HttpResponse:
    text = request.campaign.house_rules
    return render(request, "season/house_rules.html", {"tab": "rules", "html": text and as_html(text)})


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def edit_house_rules(request: CampaignRequest) -> HttpResponse:
    form = HouseRulesForm(posted(request), initial={"text": request.campaign.house_rules})

    def save(operation: Operation) -> str:
        require_unchanged(request, digest(operation.campaign.house_rules), STALE)
        write_house_rules(operation, form.cleaned_data["text"])
        return reverse("house-rules", args=[request.campaign.slug])

    context = {"tab": "rules", "form": form, "based_on": digest(request.campaign.house_rules)}
    return submit(request, form, save) or render(request, "season/edit_house_rules.html", context)
