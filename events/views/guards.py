"""What every page of a map campaign asks before it shows anything."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaign.leagues.access import CampaignRequest, View, members_only
from campaign.leagues.log import readable_by
from events.operations.oversight import BLIND
from events.operations.results import battle_of, tells_a_result
from events.presenters.viewpoint import Viewpoint, viewpoint_of
from events.rules.schema import MapRules

LATEST_TOLD = 10


def on_a_map(view: View) -> View:
    """In place of `members_only`. A campaign of another game has no such page."""

    @members_only
    @wraps(view)
    def guarded(request: CampaignRequest, **arguments: Any) -> HttpResponse:
        if not isinstance(request.campaign.rules, MapRules):
            raise Http404
        return view(request, **arguments)

    return guarded


def realm_vantage(request: CampaignRequest, realm: UUID) -> Viewpoint:
    viewpoint = viewpoint_of(request.member, str(realm))
    if viewpoint is None or str(realm) not in viewpoint.entrants:
        raise Http404
    return viewpoint


def behind_its_lines(view: Callable[..., HttpResponse]) -> View:
    """Goes under `on_a_map`. It turns a rival away before looking for anything, so a guessed id tells them nothing."""

    @wraps(view)
    def guarded(request: CampaignRequest, realm: UUID, **arguments: Any) -> HttpResponse:
        viewpoint = realm_vantage(request, realm)
        if str(realm) not in viewpoint.world.realms:
            return redirect("realm", request.campaign.slug, realm)
        if viewpoint.realm != str(realm):
            raise PermissionDenied(BLIND if request.member.organises else "Only its own player can see that.")
        if request.method == "POST" and not request.member.controls(viewpoint.entrants[viewpoint.realm]):
            raise PermissionDenied("Only its player or an organiser can act for a realm.")
        return view(request, viewpoint=viewpoint, **{name: str(value) for name, value in arguments.items()})

    return guarded


def gone(request: CampaignRequest, viewpoint: Viewpoint, id: str) -> HttpResponse:
    """For an army or a task that is no more, as a second tap or an opponent's old page finds it."""
    told = readable_by(request.member).filter(audience=viewpoint.realm, mentions__subject=id).order_by("-number")
    if not told.exists():
        raise Http404
    result = next(filter(tells_a_result, told[:LATEST_TOLD]), None)
    return page(request, "gone", viewpoint, id=id, battle=result and battle_of(request.campaign, result.action))


def page(request: CampaignRequest, template: str, viewpoint: Viewpoint | None, **context: Any) -> HttpResponse:
    shared: dict[str, Any] = {"tab": "map", "slug": request.campaign.slug, "viewpoint": viewpoint}
    if viewpoint:
        shared |= {"world": viewpoint.world, "commands": viewpoint.commands(viewpoint.realm)}
    return render(request, f"events/realms/{template}.html", shared | context)
