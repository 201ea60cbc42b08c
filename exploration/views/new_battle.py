from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import CampaignRequest, members_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from campaign.leagues.season.history import Match, matches_owed
from exploration.battles.fighting import meet
from exploration.battles.forms import OpponentsForm
from rosters.models import Warband
from rosters.store import warband_rules
from rosters.views.finding import warbands_only


def own_warband(request: CampaignRequest, id: UUID) -> Warband:
    warband = get_object_or_404(Warband.objects.select_related("entrant"), campaign=request.campaign, uuid=id)
    if not request.member.controls(warband.entrant):
        raise PermissionDenied(f"Only its player or an organiser can act for {warband}.")
    return warband


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
@warbands_only
def new_battle(request: CampaignRequest, id: UUID) -> HttpResponse:
    campaign, warband = request.campaign, own_warband(request, id)
    active = Entrant.objects.filter(campaign=campaign, kind="warband", status=Entrant.Status.ACTIVE)
    rivals = list(active.exclude(pk=warband.entrant_id).select_related("player__user").order_by("name"))
    form = OpponentsForm(posted(request), rivals, warband_rules(campaign.stack))

    def begin(operation: Operation) -> str:
        side = meet(operation, warband, form.entrants, form.named_guest, form.cleaned_data["type"])
        return reverse("side", args=[campaign.slug, side.uuid])

    if done := submit(request, form, begin):
        return done
    paired: dict[frozenset[Entrant], Match] = {}
    for match in matches_owed(campaign, warband.entrant):
        paired.setdefault(frozenset(match.entrants) - {warband.entrant}, match)
    context = {
        "tab": "warband",
        "warband": warband,
        "paired": [
            (match, [each for each in match.entrants if each != warband.entrant])
            for match in sorted(paired.values(), key=lambda match: -match.round)
        ],
        "rivals": [rival for rival in rivals if frozenset([rival]) not in paired],
        "form": form,
    }
    return render(request, "exploration/new_battle.html", context)
