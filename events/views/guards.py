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
from events.oversight import BLIND
from events.results import battle_of, tells_a_result
from events.rules.schema import MapRules
from events.vantage import Vantage, vantage_of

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


def realm_vantage(request: CampaignRequest, realm: UUID) -> Vantage:
    vantage = vantage_of(request.member, str(realm))
    if vantage is None or str(realm) not in vantage.entrants:
        raise Http404
    return vantage


def behind_its_lines(view: Callable[..., HttpResponse]) -> View:
    """Goes under `on_a_map`. It turns a rival away before looking for anything, so a guessed id tells them nothing."""

    @wraps(view)
    def guarded(request: CampaignRequest, realm: UUID, **arguments: Any) -> HttpResponse:
        vantage = realm_vantage(request, realm)
        if str(realm) not in vantage.world.realms:
            return redirect("realm", request.campaign.slug, realm)
        if vantage.realm != str(realm):
            raise PermissionDenied(BLIND if request.member.organises else "Only its own player can see that.")
        if request.method == "POST" and not request.member.controls(vantage.entrants[vantage.realm]):
            raise PermissionDenied("Only its player or an organiser can act for a realm.")
        return view(request, vantage=vantage, **{name: str(value) for name, value in arguments.items()})

    return guarded


def gone(request: CampaignRequest, vantage: Vantage, id: str) -> HttpResponse:
    """For an army or a task that is no more, as a second tap or an opponent's old page finds it."""
    told = readable_by(request.member).filter(audience=vantage.realm, mentions__subject=id).order_by("-number")
    if not told.exists():
        raise Http404
    result = next(filter(tells_a_result, told[:LATEST_TOLD]), None)
    return page(request, "gone", vantage, id=id, battle=result and battle_of(request.campaign, result.action))


def page(request: CampaignRequest, template: str, vantage: Vantage | None, **context: Any) -> HttpResponse:
    shared: dict[str, Any] = {"tab": "map", "slug": request.campaign.slug, "vantage": vantage}
    if vantage:
        shared |= {"world": vantage.world, "commands": vantage.commands(vantage.realm)}
    return render(request, f"realms/{template}.html", shared | context)
