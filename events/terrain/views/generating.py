"""Trying seeds until one gives a land worth keeping."""

import secrets
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, organisers_only, players_only, submit
from campaign.leagues.acting import Operation
from campaign.leagues.models import Member
from campaign.web.forms import require_seen
from events.presenters import surveying
from events.rules.schema import MapRules
from events.store import load_land, rules_of
from events.terrain import generator
from events.terrain.drawing import draw
from events.terrain.from_pack import name_parts, terrain_key
from events.terrain.heraldry import arms
from events.terrain.hexes import Grid
from events.terrain.land import DEFAULT_GRID, LARGEST_SIDE, SMALLEST_SIDE, Land
from events.terrain.operations import keep_land, present_land
from events.terrain.picture import Picture, Side
from events.views.guards import on_a_map

USUAL_REALMS = 4


class LandForm(forms.Form):
    seed = forms.CharField(max_length=40, help_text="Any word or number. The same choices always give the same map.")
    columns = forms.IntegerField(min_value=SMALLEST_SIDE, max_value=LARGEST_SIDE)
    rows = forms.IntegerField(min_value=SMALLEST_SIDE, max_value=LARGEST_SIDE)
    realms = forms.IntegerField(min_value=generator.FEWEST_REALMS, max_value=generator.MOST_REALMS)
    bare = forms.BooleanField(required=False, label="Starting places only: I will paint the rest")

    def __init__(self, data: Any, rules: MapRules, founded: int) -> None:
        super().__init__(data)
        self.rules, self.founded = rules, founded
        self.land: Land | None = None

    def clean(self) -> None:
        if self.errors:
            return
        asked = self.cleaned_data
        if asked["realms"] < self.founded:
            raise forms.ValidationError({"realms": f"{self.founded} realms are founded, and each needs a place."})
        grid = Grid(asked["columns"], asked["rows"])
        try:
            land = generator.generate(asked["seed"], grid, asked["realms"], name_parts(self.rules), self.rules.terrains)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        self.land = generator.bare(land) if asked["bare"] else land


def preview(request: CampaignRequest, land: Land, rules: MapRules) -> Picture:
    sides = [Side(f"Start {number + 1}", *arms(number)) for number in range(len(land.starts))]
    owners = {at: side for side, start in zip(sides, land.starts, strict=True) for at in start}
    return Picture(land, request.campaign.name, "A preview", terrain_key(rules), sides, owners)


@on_a_map
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def generate_land(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    rules, kept = rules_of(campaign), load_land(campaign)
    if surveying.has_begun(campaign):
        return render(request, "events/map/begun.html", {"tab": "map"}, status=409 if request.method == "POST" else 200)
    if "preview" in request.POST or "another" in request.POST:
        typed = {name: value for name, value in request.POST.items() if name in (*LandForm.base_fields, "another")}
        return redirect(reverse("generate-land", args=[campaign.slug], query=typed))
    founded = len(surveying.realms(campaign))
    asked: dict[str, Any] = (request.POST if request.method == "POST" else request.GET).dict()
    if request.method != "POST":
        realms = len(kept.starts) if kept else Member.objects.filter(campaign=campaign, left=False).count()
        usual = (kept.grid if kept else DEFAULT_GRID)._asdict()
        usual["realms"] = min(generator.MOST_REALMS, max(realms, founded, 2 if kept else USUAL_REALMS))
        asked = usual | asked
        if "another" in asked or "seed" not in asked:
            asked["seed"] = str(secrets.randbelow(900_000) + 100_000)
    form = LandForm(asked, rules, founded)

    def keep(operation: Operation) -> str:
        assert form.land
        require_seen(request, present_land(operation.campaign), "The present map")
        keep_land(operation, form.land, form.cleaned_data["seed"])
        messages.success(request, "The map is kept. You can paint over it at any time.")
        return reverse("map", args=[campaign.slug])

    if request.method == "POST" and (done := submit(request, form, keep)):
        return done
    form.is_valid()
    chart = draw(preview(request, form.land, rules)) if form.land else None
    context = {"tab": "map", "form": form, "chart": chart, "replaces": bool(kept), "present": present_land(campaign)}
    return render(request, "events/map/generate.html", context)
