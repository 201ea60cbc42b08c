from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, players_only, posted, submit
from campaign.leagues.acting import Operation
from events.forms.units import RecruitForm, army_name
from events.operations.commanding import command
from events.presenters.viewpoint import Viewpoint
from events.rules.forces import armies
from events.rules.scene import MapScene
from events.rules.state import Report
from events.terrain.hexes import Hex
from events.views.guards import behind_its_lines, gone, on_a_map, page
from events.views.taps import tell


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def raise_army(request: CampaignRequest, viewpoint: Viewpoint) -> HttpResponse:
    realm, form = viewpoint.realm, RecruitForm(posted(request), viewpoint.rules)
    places = armies.muster_places(viewpoint.rules, viewpoint.land, viewpoint.world, realm)
    form.fields["name"] = army_name(viewpoint)
    form.fields["at"] = forms.ChoiceField(label="Raised at", choices={str(at): viewpoint.where(at) for at in places})

    def muster(scene: MapScene) -> list[Report]:
        return armies.raise_army(
            scene, realm, form.cleaned_data["name"], Hex.parse(form.cleaned_data["at"]), form.recruits
        )

    def save(operation: Operation) -> str:
        home = reverse("realm", args=[request.campaign.slug, realm])
        tell(request, operation, realm, command(operation, realm, muster), home)
        return home

    purse = viewpoint.world.realms[realm].points
    context = {"form": form, "heading": "Raise an army", "purse": purse, "homeless": not places}
    return submit(request, form, save) or page(request, "recruit", viewpoint, **context)


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def recruit(request: CampaignRequest, viewpoint: Viewpoint, id: str) -> HttpResponse:
    realm, army = viewpoint.realm, viewpoint.world.armies.get(id)
    if army is None or army.realm != realm:
        return gone(request, viewpoint, id)
    form = RecruitForm(posted(request), viewpoint.rules)

    def save(operation: Operation) -> str:
        onward = reverse("army", args=[request.campaign.slug, realm, id])
        reports = command(operation, realm, lambda scene: armies.recruit(scene, realm, id, form.recruits), [id])
        tell(request, operation, realm, reports, onward)
        return onward

    context = {"form": form, "heading": f"Recruit for {army.name}", "purse": viewpoint.world.realms[realm].points}
    return submit(request, form, save) or page(request, "recruit", viewpoint, **context)
