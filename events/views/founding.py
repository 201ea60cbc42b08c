from typing import Any, cast

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, players_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant, Member
from campaign.web.forms import EditForm
from events.models import Heraldry
from events.operations.founding import found_realm, restyle_realm
from events.presenters.viewpoint import Viewpoint, viewpoint_of
from events.rules.forces.units import LONGEST_NAME
from events.terrain.heraldry import CHARGES, COLOURS
from events.views.guards import behind_its_lines, on_a_map, page


class RealmForm(EditForm):
    """It offers the colours and charges that no other realm has."""

    name = forms.CharField(max_length=LONGEST_NAME, label="The realm's name")
    colour = forms.ChoiceField(choices=COLOURS)
    charge = forms.ChoiceField(choices=CHARGES)

    def __init__(
        self, data: Any, viewpoint: Viewpoint, realm: str = "", members: dict[str, Member] | None = None
    ) -> None:
        others = [viewpoint.side(id) for id in viewpoint.world.realms if id != realm]
        self.colours = {id: name for id, name in COLOURS.items() if all(side.colour != id for side in others)}
        self.charges = {id: name for id, name in CHARGES.items() if all(side.charge != id for side in others)}
        first = {"colour": next(iter(self.colours), ""), "charge": next(iter(self.charges), "")}
        super().__init__(data, initial=viewpoint.side(realm)._asdict() if realm else first, label_suffix="")
        if members:
            choices = {id: "Me" if member == viewpoint.member else str(member) for id, member in members.items()}
            self.fields["player"] = forms.ChoiceField(choices=choices, label="Its player", required=False)

    @property
    def arms(self) -> list[str]:
        return [cast(str, self.cleaned_data[name]) for name in ("name", "colour", "charge")]


def _seats_without_a_realm(member: Member) -> dict[str, Member]:
    ruling = Entrant.objects.filter(campaign=member.campaign, status=Entrant.Status.ACTIVE).values("player")
    members = Member.objects.filter(campaign=member.campaign, left=False).exclude(role=Member.Role.SPECTATOR)
    free = sorted(
        members.exclude(pk__in=ruling).select_related("user"), key=lambda other: (other != member, str(other))
    )
    return {str(other.uuid): other for other in free}


@on_a_map
@players_only
@require_http_methods(FORM_METHODS)
def new_realm(request: CampaignRequest) -> HttpResponse:
    member, viewpoint = request.member, viewpoint_of(request.member)
    if viewpoint is None:
        return page(request, "no_map", None)
    if request.POST.get("player") and not member.organises:
        raise PermissionDenied("Only an organiser can found a realm for someone else.")
    members = _seats_without_a_realm(member) if member.organises else {}
    form = RealmForm(posted(request), viewpoint, members=members)

    def found(operation: Operation) -> str:
        name, colour, charge = form.arms
        player = members.get(form.cleaned_data.get("player", ""))
        return found_realm(operation, name, colour, charge, player).url_in(request.campaign)

    if done := submit(request, form, found):
        return done
    if viewpoint.played and not members:
        return redirect("realm", request.campaign.slug, viewpoint.played[0])
    return page(request, "banner_form", viewpoint, form=form, founding=True)


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def restyle(request: CampaignRequest, viewpoint: Viewpoint) -> HttpResponse:
    form = RealmForm(posted(request), viewpoint, viewpoint.realm)

    def save(operation: Operation) -> str:
        arms = Heraldry.objects.get(campaign=operation.campaign, entrant__uuid=viewpoint.realm)
        now = {"name": arms.entrant.name, "colour": arms.colour, "charge": arms.charge}
        restyle_realm(operation, viewpoint.realm, **form.merged(now))
        return reverse("realm", args=[request.campaign.slug, viewpoint.realm])

    return submit(request, form, save) or page(request, "banner_form", viewpoint, form=form)
