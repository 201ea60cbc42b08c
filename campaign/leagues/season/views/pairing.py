from uuid import UUID

from django.contrib import messages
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
from campaign.leagues.models import Entrant, Round
from campaign.leagues.operations.back import offer_back
from campaign.leagues.season.forms import BYE, MethodForm, SeatingForm
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations import pairings, withdrawing
from campaign.web.forms import require_seen


def _require_as_seen(request: CampaignRequest, operation: Operation, number: int) -> None:
    require_seen(request, pairings.state_of(Season(operation.campaign), number), "The round's games")


def _done(request: CampaignRequest, round: Round, warning: str) -> str:
    if warning:
        messages.warning(request, warning)
    return reverse("round", args=[request.campaign.slug, round.number])


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
@paired_games_only
def pair(request: CampaignRequest, number: int) -> HttpResponse:
    round, season = get_object_or_404(Round, campaign=request.campaign, number=number), Season(request.campaign)
    odd = "three-way" if pairings.prefers_three_way(season) else BYE
    method = round.method if round.method in pairings.Method.values else pairings.Method.SWISS
    form = MethodForm(posted(request), initial={"method": method, "odd": odd})

    def draw_up(operation: Operation) -> str:
        _require_as_seen(request, operation, number)
        return _done(request, round, pairings.pair_round(operation, round, form.cleaned_data["method"], form.three_way))

    context = {
        "tab": "rounds",
        "round": round,
        "form": form,
        "confirms": pairings.state_of(season, number),
        "field": season.field,
        "paired": any(match.pairing for match in season.matches_in(number)),
    }
    return submit(request, form, draw_up) or render(request, "leagues/season/pair.html", context)


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
@paired_games_only
def pair_by_hand(request: CampaignRequest, number: int) -> HttpResponse:
    round, season = get_object_or_404(Round, campaign=request.campaign, number=number), Season(request.campaign)
    matches = [match for match in season.matches_in(number) if match.pairing]
    form = SeatingForm(
        posted(request), pairings.movable(season, number), [match for match in matches if not match.fixed]
    )

    def save(operation: Operation) -> str:
        _require_as_seen(request, operation, number)
        return _done(request, round, pairings.pair_by_hand(operation, round, form.matches))

    context = {
        "tab": "rounds",
        "round": round,
        "form": form,
        "confirms": pairings.state_of(season, number),
        "fixed": [match for match in matches if match.fixed],
    }
    return submit(request, form, save) or render(request, "leagues/season/seating.html", context)


@members_only
@organisers_only
@require_POST
@paired_games_only
def fit_in(request: CampaignRequest, number: int) -> HttpResponse:
    round = get_object_or_404(Round, campaign=request.campaign, number=number)
    back = reverse("round", args=[request.campaign.slug, number])

    def make_room(operation: Operation) -> str:
        _require_as_seen(request, operation, number)
        return _done(request, round, pairings.fit_in(operation, round))

    return attempt(request, make_room, back)


@members_only
@require_POST
@paired_games_only
def drop_out(request: CampaignRequest, id: UUID) -> HttpResponse:
    """With `back`, the entrant returns instead."""
    entrant = get_object_or_404(Entrant, campaign=request.campaign, uuid=id)
    page = reverse("record", args=[request.campaign.slug, id])

    def change(operation: Operation) -> str:
        if "back" in request.POST:
            withdrawing.come_back(operation, entrant)
        else:
            withdrawing.drop_out(operation, entrant)
            offer_back(request, operation, f"{entrant} have dropped out.", page)
        return page

    return attempt(request, change, page)
