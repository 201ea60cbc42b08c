from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    attempt,
    members_only,
    paired_games_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.models import Challenge, Entrant
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations import challenges as operations


class ChallengeForm(forms.Form):
    challenger = forms.ChoiceField(label="For")
    challenged = forms.ChoiceField(label="Against")
    date = forms.DateField(label="On", widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: Any, own: Sequence[Entrant], field: Sequence[Entrant]) -> None:
        super().__init__(data)
        others = [each for each in field if [each] != list(own)]
        for name, entrants in (("challenger", own), ("challenged", others)):
            self.fields[name].choices = [(str(each.uuid), each.name) for each in entrants]  # type: ignore[attr-defined]
        if len(own) == 1:
            self.fields["challenger"].widget, self.initial["challenger"] = forms.HiddenInput(), own[0].uuid


@members_only
@require_http_methods(FORM_METHODS)
@paired_games_only
def challenges(request: CampaignRequest) -> HttpResponse:
    season, member = Season(request.campaign), request.member
    own = sorted(filter(member.controls, season.field), key=lambda each: each.player_id != member.pk)
    form, field = ChallengeForm(posted(request), own, season.field), {str(each.uuid): each for each in season.field}

    if (challenger := field.get(request.POST.get("challenger", ""))) and challenger not in own:
        raise PermissionDenied(f"Only its player or an organiser can challenge for {challenger}.")

    def send(operation: Operation) -> str:
        typed = form.cleaned_data
        operations.challenge(operation, field[typed["challenger"]], field[typed["challenged"]], typed["date"])
        return request.path

    context = {
        "tab": "rounds",
        "form": form if own and len(field) > 1 and (operations.are_open(season) or form.is_bound) else None,
        "challenges": [
            (
                each,
                member.controls(each.challenged) and not each.accepted,
                {each.challenger, each.challenged} & set(own),
            )
            for each in operations.open_challenges(season)
        ],
    }
    return submit(request, form, send) or render(request, "leagues/season/challenges.html", context)


@members_only
@require_POST
@paired_games_only
def answer(request: CampaignRequest, id: UUID) -> HttpResponse:
    page = reverse("challenges", args=[request.campaign.slug])

    def reply(operation: Operation) -> str:
        if not (found := Challenge.objects.filter(campaign=operation.campaign, uuid=id).first()):
            raise Refused("That challenge has been called off.")
        (operations.accept if request.POST.get("answer") == "accept" else operations.call_off)(operation, found)
        return page

    return attempt(request, reply, page)
