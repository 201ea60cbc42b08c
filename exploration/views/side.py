"""One side's page at the table: its briefing, and the tally of the battle."""

import json
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only, perform
from campaign.leagues.acting import Operation, acting
from campaign.leagues.models import Side
from campaign.leagues.operations.battles import outcome, sides_of
from campaign.stories.tags import portraits_in
from campaign.web.forms import require_seen
from exploration.battles import fighting
from exploration.battles.recording import record_taps
from exploration.battles.screen import Screen, layout_of
from exploration.battles.tallies import PASSING, Field
from exploration.city.picking import Picking
from exploration.models import Sequence


def own_side(request: CampaignRequest, id: UUID) -> Side:
    sides = Side.objects.filter(campaign=request.campaign, entrant__kind="warband")
    side = get_object_or_404(sides.select_related("entrant", "battle"), uuid=id)
    if not (side.entrant and request.member.controls(side.entrant)):
        raise PermissionDenied(f"Only its player or an organiser can act for {side}.")
    return side


def take_taps(request: CampaignRequest, id: UUID) -> str:
    """An operation of their own, so that they outlast a refusal of what follows. Returns why any was not stored."""
    with acting(request.member) as operation:
        return record_taps(operation, own_side(request, id), request.POST)


def _require_as_sent(request: CampaignRequest, field: Field, own: Side) -> None:
    """Nobody reports or confirms a tally other than the one on their screen."""
    require_seen(request, outcome(field.sides), "The result")
    claimed = request.POST.get(f"result:{own.uuid}")
    sent, stored = field.read(own, request.POST), field.seen_by(own)
    differs = any(sent.get(name) != stored.get(name) for name in sent | stored if not name.startswith(PASSING))
    if differs or (own.result and claimed != own.result and claimed):
        raise Refused("The other side has entered something meanwhile. Check this page again, then go on.")


def _tally_page(request: CampaignRequest, own: Side, onward: Callable[[Operation], str]) -> HttpResponse:
    typed = None
    if request.method == "POST":
        try:
            typed = request.POST.dict()
            problem, typed = take_taps(request, own.uuid), None
            if problem:
                raise Refused(problem)
            return perform(request, onward)
        except Refused as refusal:
            messages.error(request, str(refusal))
        own = own_side(request, own.uuid)
    field = Field(request.campaign, own.battle)
    context = _page(field, own, typed)
    context["may_take_back"] = not field.played_on and fighting.may_take_back_result(request.member, field.sides)
    return render(request, "exploration/side.html", context)


@members_only
@require_http_methods(FORM_METHODS)
def side(request: CampaignRequest, id: UUID) -> HttpResponse:
    own = own_side(request, id)
    begun = own.sequences.filter(kind=Sequence.Kind.POST_BATTLE).first()
    if begun and "shown" not in request.POST:
        return redirect(begun)

    def begin(operation: Operation) -> str:
        current = own_side(request, id)
        field = Field(operation.campaign, current.battle)
        if not field.begun(current):
            _require_as_sent(request, field, current)
        return fighting.finish_battle(operation, current).get_absolute_url()

    return _tally_page(request, own, begin)


@members_only
@require_http_methods(FORM_METHODS)
def amend(request: CampaignRequest, id: UUID) -> HttpResponse:
    """The same page, for a side whose post-battle has begun."""
    own, slug = own_side(request, id), request.campaign.slug
    if request.method != "POST" and not own.sequences.filter(kind=Sequence.Kind.POST_BATTLE).exists():
        return redirect("side", slug, id)

    def done(operation: Operation) -> str:
        unfinished = own.sequences.filter(finished=None).exclude(kind=Sequence.Kind.ERRAND).first()
        return unfinished.get_absolute_url() if unfinished else reverse("battle", args=[slug, own.battle.uuid])

    return _tally_page(request, own, done)


@members_only
@require_POST
def take_back_result(request: CampaignRequest, id: UUID) -> HttpResponse:
    own_side(request, id)
    page = reverse("side", args=[request.campaign.slug, id])

    def reopen(operation: Operation) -> str:
        own = own_side(request, id)
        require_seen(request, outcome(sides_of(own.battle)), "The result")
        fighting.take_back_result(operation, own)
        return page

    return attempt(request, reopen, page)


@members_only
@require_POST
def make_ready(request: CampaignRequest, id: UUID) -> HttpResponse:
    own, back = own_side(request, id), reverse("side", args=[request.campaign.slug, id])

    def begin(operation: Operation) -> str:
        sequence = fighting.make_ready(operation, own)
        return sequence.get_absolute_url() if sequence else back

    return attempt(request, begin, back)


def _page(field: Field, own: Side, typed: dict[str, Any] | None) -> dict[str, Any]:
    return {
        "tab": "warband",
        "side": own,
        "battle": field.battle,
        "screen": Screen(field, own, typed),
        "against": listed(own.enemies_among(field.sides)),
        "outcome": outcome(field.sides),
        "rules": field.rules,
        "result_choices": Side.Result.choices,
        "shown": json.dumps(field.seen_by(own)),
        "layout": layout_of(field, own),
        "begun": field.begun(own),
        "portraits": portraits_in(field.campaign),
        "picking": field.rules.on_the_map and Picking(field.campaign, own),
    }
