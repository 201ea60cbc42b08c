from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.leagues.access import FORM_METHODS, CampaignRequest, members_only, perform, submit
from campaign.leagues.acting import Operation
from campaign.leagues.log import log_entries, readable_by
from campaign.leagues.season import polling
from exploration.expeditions import impulses
from exploration.expeditions.forms import CharacterForm
from exploration.expeditions.rulebook import chart_grid
from exploration.expeditions.views.finding import INCOMPLETE, any_table, own_table, table_context, whole_number

LATEST, UPCOMING = 5, 5


@members_only
@require_http_methods(FORM_METHODS)
def impulse_chart(request: CampaignRequest, id: UUID) -> HttpResponse:
    mark, sent = polling.mark_of([request.campaign.chain]), request.POST
    table = (own_table if request.method == "POST" else any_table)(request, id)
    if unchanged := polling.nothing_new(request, mark):
        return unchanged
    battle, form = table.battle, CharacterForm(sent if "name" in sent else None)

    def act(operation: Operation) -> str:
        if form.is_bound:
            impulses.enter(operation, battle, **form.cleaned_data)
        elif "go" in sent:
            throw = sent.get("throw", "")
            face = throw if throw in ("app", "pass") else whole_number(throw, "The die")
            impulses.take_go(operation, battle, sent["go"], face, sent.get("intent", ""))
        elif "members" in sent:
            impulses.add_members(operation, battle)
        elif "remove" in sent:
            impulses.remove(operation, battle, sent.get("character", ""))
        elif "character" in sent:
            numbers = (whole_number(sent.get(name, ""), name.capitalize()) for name in ("speed", "initiative"))
            impulses.change(operation, battle, sent["character"], *numbers)
        else:
            raise Refused(INCOMPLETE)
        return request.path

    if done := submit(request, form, act):
        return done
    if request.method == "POST" and not form.is_bound:
        try:
            return perform(request, act)
        except Refused as refusal:
            messages.error(request, str(refusal))
    chart, expedition = table.rules.impulses, table.expedition
    rolls = readable_by(request.member).filter(kind=impulses.ROLL, mentions__subject=id).order_by("-number")
    context = table_context(request, table) | {
        "mark": mark,
        "form": form,
        "chart": chart,
        "grid": chart_grid(chart),
        "faces": range(1, 7),
        "entries": log_entries(request.campaign, rolls, LATEST),
        "running": bool(expedition) and not table.ended,
    }
    if expedition:
        goes, in_play = impulses.still_to_go(table, expedition), impulses.in_play(table, expedition)
        context |= {
            "go": next(iter(goes), None),
            "upcoming": goes[1 : UPCOMING + 1],
            "characters": [(each, each in in_play) for each in impulses.in_order(impulses.characters_of(expedition))],
            "missing": impulses.missing_members(table, expedition),
        }
    if polling.is_poll(request):
        context["messages"] = ()
    return render(request, "expeditions/impulses.html", context)
