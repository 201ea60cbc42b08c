from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    attempt,
    members_only,
    organisers_only,
    paired_games_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign
from campaign.leagues.operations.campaigns import setting_names
from campaign.leagues.season.bracket import Bracket
from campaign.leagues.season.forms import RoundForm
from campaign.leagues.season.history import Season, arrangement
from campaign.leagues.season.operations import play_offs as operations
from campaign.leagues.season.operations.closing import unsettled
from campaign.web.forms import require_seen

KNOCK_OUTS = {
    2: "A final between the top two",
    4: "Semi-finals for the top four",
    8: "Quarter-finals for the top eight",
}


class StageForm(forms.Form):
    """With a `field` of so many, it also asks what kind of play-offs to hold."""

    scenario = RoundForm.base_fields["scenario"]

    def __init__(self, data: Any, campaign: Campaign, field: int = 0) -> None:
        super().__init__(data, initial={"setting": campaign.setting})
        settings = setting_names(campaign)
        widget = forms.RadioSelect if len(settings) > 1 else forms.HiddenInput
        self.fields["setting"] = forms.ChoiceField(choices=list(settings.items()), widget=widget)
        kinds = [(str(size), name) for size, name in KNOCK_OUTS.items() if size <= field]
        kinds += [
            (f"all {size}", f"One final with the top {size} at the table")
            for size in operations.TOGETHER
            if size <= field
        ]
        if kinds:
            self.fields["kind"] = forms.ChoiceField(label="Play", choices=kinds, widget=forms.RadioSelect)


def _confirmed(season: Season) -> list[str]:
    """Who would be seeded, or who would meet."""
    if not season.campaign.finals:
        return [f"{each.rank}. {each.entrant}" for each in operations.contenders(season)]
    due = Bracket(season).due
    return [arrangement(tie.playing) for tie in due.unpaired] if due else []


@members_only
@require_http_methods(FORM_METHODS)
@paired_games_only
def play_offs(request: CampaignRequest) -> HttpResponse:
    """Everyone reads the bracket; an organiser starts it, and each stage of it."""
    if request.method == "POST" and not request.member.organises:
        raise PermissionDenied("Only an organiser can run the play-offs.")
    campaign, season = request.campaign, Season(request.campaign)
    bracket, table = Bracket(season), [] if campaign.finals else operations.contenders(season)
    form = StageForm(posted(request), campaign, len(table))

    def go_on(operation: Operation) -> str:
        require_seen(request, _confirmed(Season(operation.campaign)), "Who would play")
        plan = dict(form.cleaned_data)
        if kind := plan.pop("kind", ""):
            operations.start_play_offs(operation, int(kind.removeprefix("all ")), kind.startswith("all"), **plan)
        else:
            operations.pair_stage(operation, **plan)
        return request.path

    context = {
        "tab": "league",
        "form": form,
        "bracket": bracket,
        "standings": table,
        "runs": request.member.organises and request.member.may_play and not campaign.closed,
        "obstacles": [] if campaign.finals else unsettled(season),
        "unplayed": [match for match in season.matches if match.unplayed and not match.play_off],
        "scenarios": campaign.game.scenarios(campaign.rules),
        "confirms": _confirmed(season),
        "this_round": f"Round {campaign.round}",
    }
    return submit(request, form, go_on) or render(request, "leagues/season/play_offs.html", context)


@members_only
@organisers_only
@require_POST
@paired_games_only
def call_off(request: CampaignRequest) -> HttpResponse:
    page = reverse("play-offs", args=[request.campaign.slug])

    def end(operation: Operation) -> str:
        require_seen(request, f"Round {operation.campaign.round}", "The current round")
        operations.call_off_play_offs(operation)
        return page

    return attempt(request, end, page)
