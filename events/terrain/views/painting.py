"""The painting page: brushes with JavaScript, and a form for one hex with or without it."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    attempt,
    organisers_only,
    players_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from events.presenters import surveying
from events.presenters.drawing import picture_for
from events.store import load_land, rules_of
from events.terrain import operations
from events.terrain.drawing import Chart, draw
from events.terrain.from_pack import brushes_of, terrain_key
from events.terrain.hexes import Hex
from events.terrain.land import Land
from events.terrain.picture import Marker
from events.terrain.views.forms import HexForm, StrokeForm, as_it_is
from events.views.guards import on_a_map

ADVICE = {
    "Terrain": "Tap or drag over hexes. Two fingers move the map.",
    "Roads and rivers": "Drag along its course. A river closes its hexes unless they have a bridge.",
    "Places": "Tap a hex. Start makes a city and the nearest fort a starting place, or stops them being one.",
    "Remove": "Tap or drag over what is to go.",
}


def page_url(request: CampaignRequest) -> str:
    return reverse("paint-land", args=[request.campaign.slug])


def chosen_hex(request: CampaignRequest, land: Land) -> Hex | None:
    if not request.GET.get("at"):
        return None
    try:
        at = Hex.parse(request.GET["at"])
    except ValueError as error:
        messages.error(request, str(error))
        return None
    if not land.grid.holds(at):
        messages.error(request, operations.off_the_map(land, at))
        return None
    return at


def palette(request: CampaignRequest, chart: Chart) -> list[dict[str, Any]]:
    return [
        {
            "id": id,
            "brush": brush,
            "advice": ADVICE[brush.group],
            "sign": id.removeprefix("remove:").replace("place", "town"),
            "struck": id.startswith("remove:"),
            "swatch": chart.key.swatch(id.removeprefix("terrain:")) if id.startswith("terrain:") else None,
        }
        for id, brush in brushes_of(rules_of(request.campaign)).items()
    ]


def hex_form(request: CampaignRequest, land: Land, at: Hex) -> tuple[HexForm, HttpResponse | None]:
    campaign = request.campaign
    now = as_it_is(land, at, surveying.owners(campaign).get(at, ""))
    form = HexForm(posted(request), now, terrain_key(rules_of(campaign)), surveying.realms(campaign))

    def redraw(operation: Operation) -> str:
        current = as_it_is(operations.land_to_paint(operation, [at]), at, surveying.owners(campaign).get(at, ""))
        changed = operations.edit_hex(operation, at, form.edit(current))
        messages.success(request, f"Saved {at}." if changed else f"Nothing changed at {at}.")
        return f"{page_url(request)}?at={at}"

    return form, submit(request, form, redraw)


@on_a_map
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def paint_land(request: CampaignRequest) -> HttpResponse:
    land = load_land(request.campaign)
    if land is None:
        return redirect("generate-land", request.campaign.slug)
    at = chosen_hex(request, land)
    form, done = hex_form(request, land, at) if at else (None, None)
    if done:
        return done
    picture, held = picture_for(request.member), surveying.owners(request.campaign)
    free = [Marker(start.city, "start", "A free starting place") for start in land.starts if start.city not in held]
    markers = [*picture.markers, *free]
    chart = draw(replace(picture, markers=markers, seen=None, routes=(), selected=at, tap_url=page_url(request)))
    context = {
        "tab": "map",
        "chart": chart,
        "form": form,
        "palette": palette(request, chart),
        "realms": surveying.realms(request.campaign),
        "begun": surveying.has_begun(request.campaign),
        "last": operations.last_stroke(request.campaign),
    }
    return render(request, "events/map/paint.html", context)


@on_a_map
@organisers_only
@require_POST
def stroke(request: CampaignRequest) -> HttpResponse:
    form = StrokeForm(request.POST)

    def paint(operation: Operation) -> str:
        if not form.is_valid():
            raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
        operations.paint(operation, form.cleaned_data["brush"], form.cleaned_data["hexes"], form.cleaned_data["name"])
        return page_url(request)

    return attempt(request, paint, page_url(request))


@on_a_map
@organisers_only
@require_POST
def undo_stroke(request: CampaignRequest) -> HttpResponse:
    def take_back(operation: Operation) -> str:
        operations.undo_stroke(operation, request.POST.get("entry", ""))
        return page_url(request)

    return attempt(request, take_back, page_url(request))
