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
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Pairing, Side
from campaign.leagues.operations.back import offer_back
from campaign.leagues.operations.battles import outcome, sides_of
from campaign.leagues.season.forms import DisputeForm, ForfeitForm, ResultForm
from campaign.leagues.season.history import Match, Season
from campaign.leagues.season.operations import results, withdrawing
from campaign.leagues.season.scoring import Scoring
from campaign.web.forms import require_seen


def _own_side(request: CampaignRequest, id: UUID) -> Side:
    side = get_object_or_404(Side.objects.select_related("entrant", "battle"), campaign=request.campaign, uuid=id)
    if not (side.entrant and request.member.controls(side.entrant)):
        raise PermissionDenied(f"Only its player or an organiser can act for {side}.")
    return side


def _page_of(request: CampaignRequest, battle: Battle) -> str:
    return reverse("battle", args=[request.campaign.slug, battle.uuid])


def _case(sides: list[Side]) -> list[str]:
    """All that an organiser rules on."""
    allies = [f"{side} are in alliance {side.alliance}" for side in sides if side.alliance]
    return [outcome(sides), *allies, *(f"{side}: {side.dispute}" for side in sides if side.dispute)]


@members_only
@require_POST
def confirm(request: CampaignRequest, id: UUID) -> HttpResponse:
    side = _own_side(request, id)
    page = _page_of(request, side.battle)

    def agree(operation: Operation) -> str:
        require_seen(request, outcome(sides_of(side.battle)), "The result")
        results.confirm(operation, side)
        offer_back(request, operation, "The result is confirmed.", page)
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
        require_seen(request, outcome(sides_of(side.battle)), "The result")
        results.dispute(operation, side, form.cleaned_data["reason"])
        return page

    reported = outcome(sides_of(side.battle))
    context = {"tab": "league", "form": form, "side": side, "outcome": reported, "confirms": reported}
    return submit(request, form, object_to) or render(request, "leagues/season/dispute.html", context)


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
    if request.campaign.game.self_run and request.method != "POST":  # such a game settles from the battle's page
        return redirect(page)
    form = ResultForm(posted(request), sides, reason=True)

    def rule(operation: Operation) -> str:
        require_seen(request, _case(sides_of(battle)), "The result, or what is said of it,")
        reason = form.cleaned_data["reason"]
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
        "confirms": _case(sides),
        "disputes": [side for side in sides if side.dispute],
        "open": any(side.entrant and not side.confirmed for side in sides),
    }
    return submit(request, form, rule) or render(request, "leagues/season/settle.html", context)


def _paired_match(campaign: Campaign, id: UUID) -> tuple[Match, Pairing]:
    for match in Season(campaign).matches:
        if match.pairing and match.pairing.uuid == id:
            return match, match.pairing
    raise Http404


def _say_reported(request: CampaignRequest, form: ResultForm, sides: list[Side]) -> None:
    if all(side.entrant and form.data.get(f"result-{side.entrant.uuid}") == side.result for side in sides):
        messages.info(request, "That result has been reported already. Confirm it here.")
    else:
        said = f"“{outcome(sides)}” has been reported already, so your report was not entered."
        messages.warning(request, f"{said} If that is wrong, tap Dispute.")


def _require_match_as_seen(request: CampaignRequest, operation: Operation, id: UUID) -> None:
    require_seen(request, _paired_match(operation.campaign, id)[0].arrangement, "The pairing")


@members_only
@require_http_methods(FORM_METHODS)
def report_game(request: CampaignRequest, id: UUID) -> HttpResponse:
    match, pairing = _paired_match(request.campaign, id)
    round_page = reverse("round", args=[request.campaign.slug, match.round])
    if match.bye or match.walkover:
        messages.error(request, f"There is no game to report: {match.arrangement}.")
        return redirect(round_page)
    if not any(map(request.member.controls, match.entrants)):
        raise PermissionDenied("Only its players or an organiser can report a game.")
    form = ResultForm(posted(request), match.entrants)

    def report(operation: Operation) -> str:
        _require_match_as_seen(request, operation, id)
        battle = results.report_game(operation, pairing, form.results, form.alliances)
        offer_back(request, operation, f"Reported: {outcome(sides_of(battle))}", round_page)
        return _page_of(request, battle)

    if done := submit(request, form, report):
        return done
    if form.is_bound:  # the other side's report may have come in just before this one
        match, _ = _paired_match(request.campaign, id)
    if match.battle and match.reported:
        if form.is_bound:
            _say_reported(request, form, match.sides)
        return redirect(_page_of(request, match.battle))
    context = {"tab": "rounds", "form": form, "match": match, "confirms": match.arrangement}
    return render(request, "leagues/season/report.html", context)


@members_only
@players_only
@require_http_methods(FORM_METHODS)
def forfeit(request: CampaignRequest, id: UUID) -> HttpResponse:
    match, pairing = _paired_match(request.campaign, id)
    member, round_page = request.member, reverse("round", args=[request.campaign.slug, match.round])
    if not any(map(member.controls, match.seated)):
        raise PermissionDenied("Only its players or an organiser can forfeit a game.")
    offered = match.seated if member.organises else list(filter(member.controls, match.entrants))
    form = ForfeitForm(posted(request), match, offered)

    def give_up(operation: Operation) -> str:
        _require_match_as_seen(request, operation, id)
        withdrawing.forfeit(operation, pairing, form.giving_up, form.cleaned_data["reason"])
        offer_back(request, operation, _paired_match(operation.campaign, id)[0].arrangement, round_page)
        return round_page

    if done := submit(request, form, give_up):
        return done
    if match.bye or match.begun or not offered:
        messages.error(request, f"There is no game to forfeit: {'it has begun' if match.begun else match.arrangement}.")
        return redirect(round_page)
    context = {"tab": "rounds", "form": form, "match": match, "confirms": match.arrangement}
    return render(request, "leagues/season/forfeit.html", context | {"scoring": Scoring.of(request.campaign)})
