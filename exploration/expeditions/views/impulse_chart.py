from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.leagues import polling
from campaign.leagues.access import FORM_METHODS, CampaignRequest, members_only, perform, submit
from campaign.leagues.acting import Operation
from campaign.leagues.log import log_entries, readable_by
from campaign.leagues.operations.back import back_of
from campaign.ledger.undoing import standing
from campaign.web.forms import INCOMPLETE, require_seen
from exploration.expeditions.forms import CastForm, CharacterForm, PaceForm
from exploration.expeditions.operations import impulses
from exploration.expeditions.presenters.rulebook import chart_grid
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.views.finding import any_table, own_table, table_context, whole_number

LATEST, UPCOMING = 5, 5


class Forms:
    """The chart's forms. The one that was `sent` is bound, and is told by a field that only it has."""

    def __init__(self, request: CampaignRequest, table: Table) -> None:
        self.request, self.battle, data = request, table.battle, request.POST
        laid, edited = table.expedition, "" if "remove" in data else data.get("character")
        present = impulses.in_order(impulses.in_play(table, laid)) if laid else []
        self.missing = impulses.missing_members(table, laid) if laid else []
        self.monster = CharacterForm(data if "name" in data else None)
        self.joining = CastForm(data if "joining" in data else None, self.missing)
        self.fight = CastForm(data if "fight" in data else None, present + self.missing)
        self.fight.initial = {"who": [each.id for each in present if each.team]}
        self.paces = [
            (each, each in present, PaceForm(data if each.id == edited else None, each, table.rules.impulses.fastest))
            for each in (impulses.in_order(impulses.characters_of(laid)) if laid else ())
        ]
        every = (self.monster, self.joining, self.fight, *(form for *_, form in self.paces))
        self.sent = next((form for form in every if form.is_bound), None)

    def act(self, operation: Operation) -> str:
        battle, data, form = self.battle, self.request.POST, self.sent
        if form is self.monster:
            impulses.enter(operation, battle, **form.cleaned_data)
        elif form is self.joining:
            impulses.add_members(operation, battle, form.cleaned_data["who"])
        elif form is self.fight:
            require_seen(self.request, impulses.state_of(impulses.running(operation, battle)[1]), "The chart")
            impulses.start_fight(operation, battle, form.cleaned_data["who"])
        elif isinstance(form, PaceForm):
            now = impulses.find(impulses.running(operation, battle)[1], data["character"])
            impulses.change(operation, battle, now.id, **form.merged(now.pace))
        elif "go" in data:
            throw = data.get("throw", "")
            face = throw if throw in ("app", "pass") else whole_number(throw, "The die")
            impulses.take_go(operation, battle, data["go"], face, data.get("intent", ""))
        elif "members" in data:
            impulses.add_members(operation, battle)
        elif "remove" in data:
            impulses.remove(operation, battle, data.get("character", ""))
        else:
            raise Refused(impulses.GONE if "character" in data else INCOMPLETE)
        return self.request.path


@members_only
@require_http_methods(FORM_METHODS)
def impulse_chart(request: CampaignRequest, id: UUID) -> HttpResponse:
    mark = polling.mark_of([request.campaign.chain])
    table = (own_table if request.method == "POST" else any_table)(request, id)
    if unchanged := polling.nothing_new(request, mark):
        return unchanged
    forms = Forms(request, table)
    if forms.sent is not None:
        if done := submit(request, forms.sent, forms.act):
            return done
    elif request.method == "POST":
        try:
            return perform(request, forms.act)
        except Refused as refusal:
            messages.error(request, str(refusal))
    context = table_context(request, table) | _chart(request, table) | {"mark": mark, "forms": forms}
    if polling.is_poll(request):
        context["messages"] = ()
    return render(request, "exploration/expeditions/impulses.html", context)


def _chart(request: CampaignRequest, table: Table) -> dict[str, Any]:
    chart, expedition, id = table.rules.impulses, table.expedition, table.battle.uuid
    rolls = readable_by(request.member).filter(kind=impulses.ROLL, mentions__subject=id).order_by("-number")
    context = {
        "chart": chart,
        "grid": chart_grid(chart),
        "faces": range(1, 7),
        "entries": log_entries(request.campaign, rolls, LATEST),
        "running": bool(expedition) and not table.ended,
        # That of a refused go travels with each refresh, which would otherwise wipe it.
        "intent": (request.POST or request.GET).get("intent", "")[: impulses.LONGEST_INTENT],
    }
    if not expedition:
        return context
    goes = impulses.still_to_go(table, expedition)
    on_the_chart = standing(request.campaign.pk).filter(kind__in=(impulses.ROLL, impulses.CHANGE), mentions__subject=id)
    last = on_the_chart.order_by("-number").first()
    own = last and last.actor == request.member.uuid
    return context | {
        "go": next(iter(goes), None),
        "upcoming": goes[1 : UPCOMING + 1],
        "state": impulses.state_of(expedition),
        "last": last,
        "back": back_of(request.member, last.action, request.path) if last and own else None,
    }
