from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.leagues.access import CampaignRequest, attempt, members_only
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from campaign.web.forms import require_seen
from exploration.city.drawing import Drawing
from exploration.city.holdings import Holdings, city_rules
from exploration.city.operations import place_battle
from exploration.city.picking import Picking
from exploration.views.side import own_side
from rosters.views.finding import warbands_only


@members_only
@require_safe
@warbands_only
def city(request: CampaignRequest) -> HttpResponse:
    """As one warband sees it: the one asked `for`, or else the member's own."""
    if not (rules := city_rules(request.campaign)):
        raise Http404("This campaign is not played on the city map.")
    entrants = [each for each in Entrant.objects.of(request.campaign) if each.status == Entrant.Status.ACTIVE]
    asked = [each for each in entrants if str(each.uuid) == request.GET.get("for")]
    viewer = next(iter(asked or [each for each in entrants if each.player_id == request.member.pk]), None)
    drawing = Drawing(Holdings(request.campaign, rules), entrants, viewer)
    return render(request, "exploration/city/map.html", {"tab": "league", "drawing": drawing, "viewer": viewer})


@members_only
@require_POST
def district(request: CampaignRequest, id: UUID) -> HttpResponse:
    own_side(request, id)
    page = reverse("side", args=[request.campaign.slug, id])

    def place(operation: Operation) -> str:
        own, wanted = own_side(request, id), request.POST.get("district", "")
        if wanted != own.battle.place:
            require_seen(request, Picking(operation.campaign, own).name, "The district")
            place_battle(operation, own, wanted)
        return page

    return attempt(request, place, page)
