"""The map. A tap on it comes back here as `at`; with an `army` chosen, that is where it should go."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest
from campaign.leagues.season import polling
from events.drawing import home_of, picture_of
from events.land import picture
from events.land.drawing import draw
from events.land.hexes import Hex, distance
from events.land.views.painting import chosen_hex
from events.rules.ground import guarded
from events.rules.neutrals import within_call
from events.rules.routes import in_reach, plan_route
from events.rules.state import Army
from events.store import load_world
from events.umpiring import step_of
from events.vantage import Vantage, vantage_of
from events.views.cards import PHASES, army_card, army_cards, realm_rows, task_cards
from events.views.guards import on_a_map, page
from events.views.shown import of_march


@on_a_map
@require_safe
def map_page(request: CampaignRequest) -> HttpResponse:
    if polling.is_poll(request):
        moved_on = request.GET["seen"] != step_of(load_world(request.campaign, "world"))
        return HttpResponse(status=204, headers={"HX-Refresh": "true"} if moved_on else {"HX-Reswap": "none"})
    vantage = _vantage(request)
    if vantage is None:
        return page(request, "no_map", None)
    world, own, at = vantage.world, vantage.own, chosen_hex(request, vantage.land)
    kept = {"turn": str(world.turn)} if vantage.past else {}
    if vantage.realm and vantage.realm == request.GET.get("as"):
        kept["as"] = vantage.realm
    army = _chosen(request, vantage, at)
    drawn = replace(picture_of(vantage, army), selected=at, home=home_of(vantage), tap_url=_url(request, kept))
    context: dict[str, Any] = {
        "here": _url(request, kept),
        "link": f"{request.path}?{urlencode(kept)}{'&' * bool(kept)}",
        "phase": "Looking back" if vantage.past else PHASES[world.phase],
        "step": step_of(world),
        "own": own,
        "commands": bool(own and vantage.commands(own.id)),
        "armies": army_cards(vantage, own.id) if own else [],
        "tasks": task_cards(vantage, own.id) if own else [],
        "realms": realm_rows(vantage),
        "may_found": vantage.running and not vantage.played,
        "turns": range(1, request.campaign.round),
        "eyes": [each for each in world.realms.values() if vantage.opens(each.id)],
    }
    if army:
        drawn.tap_url, drawn.tap_prompt = _url(request, kept | {"army": army.id}), "March to hex"
        drawn.reachable = in_reach(vantage.rules, vantage.land, world, army)
        context |= {"chosen": army_card(vantage, army), "gates": _gates(vantage, army.realm, army.at, 1)}
        if at and "army" in request.GET:
            context |= _plan(vantage, army, at, drawn)
    elif at:
        context |= {"spot": _spot(vantage, at, drawn), "gates": _gates(vantage, own.id if own else "", at, 0)}
    return page(request, "map", vantage, chart=draw(drawn), **context)


def _url(request: CampaignRequest, query: dict[str, Any]) -> str:
    return reverse("map", args=[request.campaign.slug], query=query)


def _vantage(request: CampaignRequest) -> Vantage | None:
    realm, turn = request.GET.get("as", ""), request.GET.get("turn", "")
    if turn and turn != str(request.campaign.round):
        if (
            turn.isascii()
            and turn.isdigit()
            and len(turn) < 4
            and (then := vantage_of(request.member, realm, int(turn)))
        ):
            return then
        messages.warning(request, "That turn has not been played. This is the map as it is now.")
    return vantage_of(request.member, realm)


def _chosen(request: CampaignRequest, vantage: Vantage, at: Hex | None) -> Army | None:
    """The army named, or the only one on the tapped hex that can march."""
    if "army" in request.GET:
        named = vantage.world.armies.get(request.GET["army"])
        return named if named and army_card(vantage, named).marches else None
    here = [army for army in vantage.world.armies.values() if army.at == at and army_card(vantage, army).marches]
    return here[0] if len(here) == 1 and "look" not in request.GET else None


def _plan(vantage: Vantage, army: Army, to: Hex, drawn: picture.Picture) -> dict[str, Any]:
    try:
        route = plan_route(vantage.rules, vantage.land, vantage.world, army, to)
    except Refused as refusal:
        return {"obstacle": str(refusal)}
    if not (route.hexes or route.guarded):
        return {}
    drawn.routes = [*drawn.routes, picture.Route(army.at, route.hexes, route.costs, route.reach)]
    stop = vantage.where(route.hexes[route.reach - 1]) if route.turns > 1 else ""
    return {
        "route": route,
        "to": str(to),
        "destination": vantage.where(to),
        "stop": stop,
        "march": of_march(army, route),
    }


def _spot(vantage: Vantage, at: Hex, drawn: picture.Picture) -> dict[str, Any]:
    land, world, site = vantage.land, vantage.world, vantage.land.sites.get(at)
    return {
        "where": vantage.where(at),
        "terrain": vantage.rules.terrain(land.terrain[at]),
        "landmark": vantage.rules.landmark(site.kind) if site else None,
        "owner": drawn.owners.get(at),
        "armies": [army_card(vantage, army) for army in world.armies_at(at)],
        "sighted": [banner for banner in drawn.banners if banner.at == at and banner.stance == "sighted"],
        "markers": [marker for marker in drawn.markers if marker.at == at],
        "weather": [
            vantage.rules.weather[each.kind]
            for each in drawn.weather
            if distance(each.centre, at) <= each.radius and each.kind in vantage.rules.weather
        ],
    }


def _gates(vantage: Vantage, realm: str, near: Hex, reach: int) -> list[dict[str, Any]]:
    """The neutral settlements there, and what the realm can do about each."""
    rules, land, world = vantage.rules, vantage.land, vantage.world
    if not (vantage.commands(realm) and world.phase == "orders"):
        return []
    visits = {visit.at: visit for visit in world.visits.values() if visit.realm == realm}
    called = within_call(rules, land, world, realm)
    return [
        {
            "realm": realm,
            "at": str(at),
            "where": vantage.where(at),
            "landmark": rules.landmark(land.sites[at].kind),
            "in_call": at in called,
            "visit": visits.get(at),
            "points": sum(unit.points for unit in visits[at].garrison) if at in visits else 0,
        }
        for at in sorted(guarded(rules, land, world))
        if distance(at, near) <= reach
    ]
