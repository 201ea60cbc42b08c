from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, members_only, perform, players_only, submit
from campaign.leagues.acting import Operation
from campaign.leagues.operations.back import offer_back
from campaign.web.forms import require_seen
from rosters import operations
from rosters.forms.founding import FoundingForm, MusterForm
from rosters.operations.amending import NAME_LENGTH
from rosters.presenters import founding, quotes
from rosters.rules import legality
from rosters.store import OpenRoster, load_sheet, warband_rules
from rosters.views.finding import own_warband, page_context, warbands_only


@members_only
@players_only
@require_http_methods(["GET", "HEAD", "POST"])
def new_warband(request: CampaignRequest) -> HttpResponse:
    if (page := request.campaign.game.new_entrant_route) != "new-warband":
        return redirect(page, request.campaign.slug)
    rules = warband_rules(request.campaign.stack)
    form = FoundingForm(rules, request.POST if request.method == "POST" else None)

    def found(operation: Operation) -> str:
        given = form.cleaned_data
        return operations.found_warband(
            operation,
            name=given["name"],
            type_id=given["type"],
            alignment=request.POST.get(f"alignment-{given['type']}", ""),
            picks=request.POST.getlist(f"perks-{given['type']}"),
            ready_made=given["ready_made"],
        ).get_absolute_url()

    context = {"tab": "warband", "form": form, "coin": rules.resources.get("gold")}
    context["grades"] = founding.by_grade(rules, request.POST)
    return submit(request, form, found) or render(request, "rosters/new_warband.html", context)


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
@warbands_only
def muster(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband = own_warband(request, id)
    sheet, home = load_sheet(request.campaign, warband), warband.get_absolute_url()
    form = MusterForm(request.POST if "reason" in request.POST else None)

    def march(operation: Operation) -> str:
        now = OpenRoster(operation, warband.uuid).sheet
        if legality.is_draft(now):
            require_seen(request, quotes.of_muster(now), now.rules.terms.fill("The $warband"))
        if name := request.POST.get("name", "").strip():
            operations.describe_warband(operation, warband, name=name, notes=now.roster.notes)
        operations.muster(operation, warband, override=form.cleaned_data["reason"] if form.is_bound else "")
        offer_back(request, operation, f"{name or warband} are mustered, and ready for their first battle.", home)
        return home

    if request.method == "POST" and not form.is_bound:
        try:
            return perform(request, march)
        except Refused as refusal:
            messages.error(request, str(refusal))
    if done := submit(request, form, march):
        return done
    if not legality.is_draft(sheet):
        return redirect(home)
    context = page_context(request, warband, sheet) | {"form": form, "breaches": legality.breaches(sheet)}
    context["quote"] = quotes.of_muster(sheet)
    unnamed = sheet.roster.name.rstrip(" 0123456789") == sheet.type.name
    return render(request, "rosters/muster.html", context | {"unnamed": unnamed, "name_length": NAME_LENGTH})
