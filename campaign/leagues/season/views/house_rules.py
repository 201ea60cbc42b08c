from django import forms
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
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.season.operations.house_rules import LONGEST_TEXT, as_html, write_house_rules
from campaign.web.forms import EditForm


class HouseRulesForm(EditForm):
    """The operation checks the length, since a browser sends two characters for each new line."""

    text = forms.CharField(
        label="House rules",
        required=False,
        widget=forms.Textarea({"rows": 18}),
        help_text=f"Markdown: # Heading, **bold**, - a list, [a link](https://…), | tables |. "
        f"Up to {LONGEST_TEXT:,} characters.",
    )


@members_only
@require_safe
def house_rules(request: CampaignRequest) -> HttpResponse:
    text = request.campaign.house_rules
    return render(request, "leagues/season/house_rules.html", {"tab": "rules", "html": text and as_html(text)})


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def edit_house_rules(request: CampaignRequest) -> HttpResponse:
    form = HouseRulesForm(posted(request), initial={"text": request.campaign.house_rules})

    def save(operation: Operation) -> str:
        write_house_rules(operation, form.merged({"text": operation.campaign.house_rules})["text"])
        return reverse("house-rules", args=[request.campaign.slug])

    if done := submit(request, form, save):
        return done
    context = {"tab": "rules", "form": form, "theirs": form.has_error("text") and request.campaign.house_rules}
    return render(request, "leagues/season/edit_house_rules.html", context)
