"""Arranging an expedition: who goes, the scenario, and how many markers."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant, Round
from campaign.leagues.season.history import matches_owed
from exploration.expeditions.forms import LayoutEditForm, MeetingForm
from exploration.expeditions.operations import playing
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.rules.schema import ExpeditionRules
from exploration.expeditions.views.finding import expedition_rules, own_table, own_team, table_context, table_url


def _scenario_called(rules: ExpeditionRules, name: str) -> str:
    """The one that a round's plan names, or else the first."""
    named = (id for id, scenario in rules.scenarios.items() if scenario.name.casefold() in name.casefold())
    return next(named, next(iter(rules.scenarios)))


def _layout_of(table: Table) -> dict[str, Any]:
    """As it is laid out, or else as is usual."""
    rules, laid = table.rules, table.expedition
    return {
        "scenario": laid.scenario if laid else _scenario_called(rules, table.battle.scenario),
        "markers": laid.markers if laid else rules.numbers["markers_per_team"] * len(table.sides),
    }


@members_only
@require_http_methods(FORM_METHODS)
def new_expedition(request: CampaignRequest, id: UUID) -> HttpResponse:
    campaign, team, rules = request.campaign, own_team(request, id), expedition_rules(request)
    active = Entrant.objects.filter(campaign=campaign, status=Entrant.Status.ACTIVE).exclude(pk=team.entrant_id)
    paired = next(reversed(matches_owed(campaign, team.entrant)), None)
    round = Round.objects.get(campaign=campaign, number=paired.round if paired else campaign.round)
    rivals = list(active.order_by("name"))
    initial = {
        "opponents": [str(each.uuid) for each in (paired.entrants if paired else rivals * (len(rivals) == 1))],
        "scenario": _scenario_called(rules, round.scenario),
        "markers": rules.numbers["markers_per_team"],
    }
    form = MeetingForm(rules, posted(request), initial, rivals)

    def meet(operation: Operation) -> str:
        given = form.cleaned_data
        battle = playing.meet(operation, team, form.entrants, given["guest"], given["scenario"], given["markers"])
        table = Table(operation.campaign, battle)
        laid = _layout_of(table)
        if laid != {"scenario": given["scenario"], "markers": given["markers"] * len(table.sides)}:
            layout = f"{table.scenario.name}, with {laid['markers']} markers in all"
            messages.warning(request, f"This table was laid out already: {layout}. Change that under “Layout”.")
        return table_url(table)

    context = {"tab": "warband", "team": team, "form": form, "paired": paired, "rivals": rivals}
    return submit(request, form, meet) or render(request, "exploration/expeditions/new_expedition.html", context)


@members_only
@require_http_methods(FORM_METHODS)
def layout(request: CampaignRequest, id: UUID) -> HttpResponse:
    table = own_table(request, id)
    form = LayoutEditForm(table.rules, posted(request), _layout_of(table), len(table.sides))

    def lay_out(operation: Operation) -> str:
        playing.lay_out(operation, table.battle, **form.merged(_layout_of(playing.at_table(operation, table.battle))))
        return table_url(table)

    context = table_context(request, table) | {"form": form}
    return submit(request, form, lay_out) or render(request, "exploration/expeditions/layout.html", context)


@members_only
@require_POST
def call_off(request: CampaignRequest, id: UUID) -> HttpResponse:
    def take_back(operation: Operation) -> str:
        playing.call_off(operation, own_table(request, id).battle)
        return reverse("my-entrant", args=[request.campaign.slug])

    return attempt(request, take_back, reverse("expedition", args=[request.campaign.slug, id]))
