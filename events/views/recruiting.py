from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, players_only, posted, submit
from campaign.leagues.acting import Operation
from events.commanding import command
from events.land.hexes import Hex
from events.rules import armies
from events.rules.scene import MapScene
from events.rules.state import Report
from events.rules.units import LONGEST_NAME
from events.vantage import Vantage
from events.views.guards import behind_its_lines, gone, on_a_map, page
from events.views.taps import tell
from events.views.unit_forms import RecruitForm


def army_name(vantage: Vantage, label: str = "The army's name") -> forms.CharField:
    used = {army.name for army in vantage.world.armies.values()}
    free = next(name for number in range(1, len(used) + 2) if (name := f"Army {number}") not in used)
    return forms.CharField(label=label, max_length=LONGEST_NAME, initial=free)


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def raise_army(request: CampaignRequest, vantage: Vantage) -> HttpResponse:
    realm, form = vantage.realm, RecruitForm(posted(request), vantage.rules)
    places = armies.muster_places(vantage.rules, vantage.land, vantage.world, realm)
    form.fields["name"] = army_name(vantage)
    form.fields["at"] = forms.ChoiceField(label="Raised at", choices={str(at): vantage.where(at) for at in places})

    def muster(scene: MapScene) -> list[Report]:
        return armies.raise_army(
            scene, realm, form.cleaned_data["name"], Hex.parse(form.cleaned_data["at"]), form.recruits
        )

    def save(operation: Operation) -> str:
        home = reverse("realm", args=[request.campaign.slug, realm])
        tell(request, operation, realm, command(operation, realm, muster), home)
        return home

    purse = vantage.world.realms[realm].points
    context = {"form": form, "heading": "Raise an army", "purse": purse, "homeless": not places}
    return submit(request, form, save) or page(request, "recruit", vantage, **context)


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def recruit(request: CampaignRequest, vantage: Vantage, id: str) -> HttpResponse:
    realm, army = vantage.realm, vantage.world.armies.get(id)
    if army is None or army.realm != realm:
        return gone(request, vantage, id)
    form = RecruitForm(posted(request), vantage.rules)

    def save(operation: Operation) -> str:
        onward = reverse("army", args=[request.campaign.slug, realm, id])
        reports = command(operation, realm, lambda scene: armies.recruit(scene, realm, id, form.recruits), [id])
        tell(request, operation, realm, reports, onward)
        return onward

    context = {"form": form, "heading": f"Recruit for {army.name}", "purse": vantage.world.realms[realm].points}
    return submit(request, form, save) or page(request, "recruit", vantage, **context)
