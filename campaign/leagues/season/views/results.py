from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    attempt,
    members_only,
    organisers_only,
    players_only,
    posted,
    require_unchanged,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.battles import outcome, sides_of
from campaign.leagues.models import Battle, Side
from campaign.leagues.season import results
from campaign.leagues.season.forms import DisputeForm, ResultForm
from campaign.leagues.season.history import Season


def _own_side(request: CampaignRequest, id: UUID) -> Side:
    side = get_object_or_404(Side.objects.select_related("entrant", "battle"), campaign=request.campaign, uuid=id)
    if not (side.entrant and request.member.controls(side.entrant)):
        raise PermissionDenied(f"Only its player or an organiser can act for {side}.")
    return side


def _page_of(request: CampaignRequest, battle: Battle) -> str:
    return reverse("battle", args=[request.campaign.slug, battle.uuid])


@members_only
@require_POST
def confirm(request: CampaignRequest, id: UUID) -> HttpResponse:
    side = _own_side(request, id)
    page = _page_of(request, side.battle)

    def agree(operation: Operation) -> str:
        results.confirm(operation, side)
        return page

    return attempt(request, agree, page)


@members_only
@require_http_methods(FORM_METHODS)
def dispute(request: CampaignRequest, id: UUID) -> HttpResponse:
    side = _own_side(request, id)
    form, page = DisputeForm(posted(request), initial={"reason": side.dispute}), _page_of(request, side.battle)
    if not side.result:
        messages.error(request, "This battle has no result yet, so there is nothing to dispute.")
        return redirect(page)

    def object_to(operation: Operation) -> str:
        results.dispute(operation, side, form.cleaned_data["reason"])
        return page

    context = {"tab": "league", "form": form, "side": side, "outcome": outcome(sides_of(side.battle))}
    return submit(request, form, object_to) or render(request, "season/dispute.html", context)


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def settle(request: CampaignRequest, id: UUID) -> HttpResponse:
    battle = get_object_or_404(Battle, campaign=request.campaign, uuid=id)
    sides, page = sides_of(battle), _page_of(request, battle)
    if not battle.reported:
        messages.error(request, "This battle has no result yet, so there is nothing to settle.")
        return redirect(page)
    form = ResultForm(posted(request), sides, reason=True)

    def rule(operation: Operation) -> str:
        now, reason = outcome(sides_of(battle)), form.cleaned_data["reason"]
        require_unchanged(request, now, f"The result changed after you opened this page. It is now: {now}.")
        if "uphold" in request.POST:
            results.uphold(operation, battle, reason)
        else:
            results.correct(operation, battle, form.results, reason, form.alliances)
        return page

    context = {
        "tab": "league",
        "form": form,
        "battle": battle,
        "outcome": outcome(sides),
        "disputes": [side for side in sides if side.dispute],
        "open": any(side.entrant and not side.confirmed for side in sides),
    }
    return submit(request, form, rule) or render(request, "season/settle.html", context)


@members_only
@require_http_methods(FORM_METHODS)
def report_game(request: CampaignRequest, id: UUID) -> HttpResponse:
    game = next((game for game in Season(request.campaign).games if game.pairing and game.pairing.uuid == id), None)
    if game is None or game.pairing is None or game.bye:
        raise Http404
    if not any(map(request.member.controls, game.entrants)):
        raise PermissionDenied("Only its players or an organiser can report a game.")
    if game.battle and game.reported and request.method != "POST":
        return redirect(_page_of(request, game.battle))
    form, pairing = ResultForm(posted(request), game.entrants), game.pairing

    def report(operation: Operation) -> str:
        return _page_of(request, results.report_game(operation, pairing, form.results, form.alliances))

    context = {"tab": "rounds", "form": form, "game": game}
    return submit(request, form, report) or render(request, "season/report.html", context)
