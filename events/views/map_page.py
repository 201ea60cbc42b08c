"""The map. A tap on it comes back here as `at`; with an `army` chosen, that is where it should go."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from campaign.engine.errors import Refused
from campaign.leagues import polling
from campaign.leagues.access import CampaignRequest
from events.operations.umpiring import step_of
from events.presenters.cards import PHASES, army_card, army_cards, realm_rows, task_cards
from events.presenters.drawing import home_of, picture_of
from events.presenters.quotes import of_march
from events.presenters.viewpoint import Viewpoint, viewpoint_of
from events.rules.movement.ground import guarded
from events.rules.movement.neutrals import within_call
from events.rules.movement.routes import in_reach, plan_route
from events.rules.state import Army
from events.store import load_world
from events.terrain import picture
from events.terrain.drawing import draw
from events.terrain.hexes import Hex, distance
from events.terrain.views.painting import chosen_hex
from events.views.guards import on_a_map, page


@on_a_map
@require_safe
def map_page(request: CampaignRequest) -> HttpResponse:
    if polling.is_poll(request):
        moved_on = request.GET["seen"] != step_of(load_world(request.campaign, "world"))
        return HttpResponse(status=204, headers={"HX-Refresh": "true"} if moved_on else {"HX-Reswap": "none"})
    viewpoint = _vantage(request)
    if viewpoint is None:
        return page(request, "no_map", None)
    world, own, at = viewpoint.world, viewpoint.own, chosen_hex(request, viewpoint.land)
    kept = {"turn": str(world.turn)} if viewpoint.past else {}
    if viewpoint.realm and viewpoint.realm == request.GET.get("as"):
        kept["as"] = viewpoint.realm
    army = _chosen(request, viewpoint, at)
    drawn = replace(picture_of(viewpoint, army), selected=at, home=home_of(viewpoint), tap_url=_url(request, kept))
    context: dict[str, Any] = {
        "here": _url(request, kept),
        "link": f"{request.path}?{urlencode(kept)}{'&' * bool(kept)}",
        "phase": "Looking back" if viewpoint.past else PHASES[world.phase],
        "step": step_of(world),
        "own": own,
        "commands": bool(own and viewpoint.commands(own.id)),
        "armies": army_cards(viewpoint, own.id) if own else [],
        "tasks": task_cards(viewpoint, own.id) if own else [],
        "realms": realm_rows(viewpoint),
        "may_found": viewpoint.running and not viewpoint.played,
        "turns": range(1, request.campaign.round),
        "eyes": [each for each in world.realms.values() if viewpoint.opens(each.id)],
    }
    if army:
        drawn.tap_url, drawn.tap_prompt = _url(request, kept | {"army": army.id}), "March to hex"
        drawn.reachable = in_reach(viewpoint.rules, viewpoint.land, world, army)
        context |= {"chosen": army_card(viewpoint, army), "gates": _gates(viewpoint, army.realm, army.at, 1)}
        if at and "army" in request.GET:
            context |= _plan(viewpoint, army, at, drawn)
    elif at:
        context |= {"spot": _spot(viewpoint, at, drawn), "gates": _gates(viewpoint, own.id if own else "", at, 0)}
    return page(request, "map", viewpoint, chart=draw(drawn), **context)


def _url(request: CampaignRequest, query: dict[str, Any]) -> str:
    return reverse("map", args=[request.campaign.slug], query=query)


def _vantage(request: CampaignRequest) -> Viewpoint | None:
    realm, turn = request.GET.get("as", ""), request.GET.get("turn", "")
    if turn and turn != str(request.campaign.round):
        if (
            turn.isascii()
            and turn.isdigit()
            and len(turn) < 4
            and (then := viewpoint_of(request.member, realm, int(turn)))
        ):
            return then
        messages.warning(request, "That turn has not been played. This is the map as it is now.")
    return viewpoint_of(request.member, realm)


def _chosen(request: CampaignRequest, viewpoint: Viewpoint, at: Hex | None) -> Army | None:
    """The army named, or the only one on the tapped hex that can march."""
    if "army" in request.GET:
        named = viewpoint.world.armies.get(request.GET["army"])
        return named if named and army_card(viewpoint, named).marches else None
    here = [army for army in viewpoint.world.armies.values() if army.at == at and army_card(viewpoint, army).marches]
    return here[0] if len(here) == 1 and "look" not in request.GET else None


def _plan(viewpoint: Viewpoint, army: Army, to: Hex, drawn: picture.Picture) -> dict[str, Any]:
    try:
        route = plan_route(viewpoint.rules, viewpoint.land, viewpoint.world, army, to)
    except Refused as refusal:
        return {"obstacle": str(refusal)}
    if not (route.hexes or route.guarded):
        return {}
    drawn.routes = [*drawn.routes, picture.Route(army.at, route.hexes, route.costs, route.reach)]
    stop = viewpoint.where(route.hexes[route.reach - 1]) if route.turns > 1 else ""
    return {
        "route": route,
        "to": str(to),
        "destination": viewpoint.where(to),
        "stop": stop,
        "march": of_march(army, route),
    }


def _spot(viewpoint: Viewpoint, at: Hex, drawn: picture.Picture) -> dict[str, Any]:
    land, world, site = viewpoint.land, viewpoint.world, viewpoint.land.sites.get(at)
    return {
        "where": viewpoint.where(at),
        "terrain": viewpoint.rules.terrain(land.terrain[at]),
        "landmark": viewpoint.rules.landmark(site.kind) if site else None,
        "owner": drawn.owners.get(at),
        "armies": [army_card(viewpoint, army) for army in world.armies_at(at)],
        "sighted": [banner for banner in drawn.banners if banner.at == at and banner.stance == "sighted"],
        "markers": [marker for marker in drawn.markers if marker.at == at],
        "weather": [
            viewpoint.rules.weather[each.kind]
            for each in drawn.weather
            if distance(each.centre, at) <= each.radius and each.kind in viewpoint.rules.weather
        ],
    }


def _gates(viewpoint: Viewpoint, realm: str, near: Hex, reach: int) -> list[dict[str, Any]]:
    """The neutral settlements there, and what the realm can do about each."""
    rules, land, world = viewpoint.rules, viewpoint.land, viewpoint.world
    if not (viewpoint.commands(realm) and world.phase == "orders"):
        return []
    visits = {visit.at: visit for visit in world.visits.values() if visit.realm == realm}
    called = within_call(rules, land, world, realm)
    return [
        {
            "realm": realm,
            "at": str(at),
            "where": viewpoint.where(at),
            "landmark": rules.landmark(land.sites[at].kind),
            "in_call": at in called,
            "visit": visits.get(at),
            "points": sum(unit.points for unit in visits[at].garrison) if at in visits else 0,
        }
        for at in sorted(guarded(rules, land, world))
        if distance(at, near) <= reach
    ]
