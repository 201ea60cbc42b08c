from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaign.leagues.access import CampaignRequest, members_only, submit
from campaign.leagues.acting import Operation
from rosters import operations
from rosters.forms.founding import DescriptionForm, description_of
from rosters.presenters import cards, shop
from rosters.rules import recruiting
from rosters.store import OpenRoster, load_sheet
from rosters.views.finding import any_warband, own_warband, page_context, warbands_only, warrior_on_file


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def warrior(request: CampaignRequest, id: UUID, warrior_id: UUID) -> HttpResponse:
    posted = request.method == "POST"
    warband = own_warband(request, id) if posted else any_warband(request, id)
    if warband.entrant.kind != "warband":
        return redirect(f"{warband.entrant.kind}-member", request.campaign.slug, id, warrior_id)
    sheet = load_sheet(request.campaign, warband)
    found = warrior_on_file(sheet, warrior_id)
    form = DescriptionForm(request.POST if posted else None, initial=description_of(found))

    def describe(operation: Operation) -> str:
        now = description_of(warrior_on_file(OpenRoster(operation, warband.uuid).sheet, warrior_id))
        operations.describe_warrior(operation, warband, found.id, **form.merged(now))
        return request.path

    if done := submit(request, form, describe):
        return done
    context = page_context(request, warband, sheet) | {
        "card": cards.Card(sheet, found),
        "warrior": found,
        "form": form,
        "back": found.id,
        "gear": shop.carried(sheet, found),
    }
    context["may_change"] = context["may_change"] and found.alive
    if context["may_change"]:
        context |= {
            "buyer": found,
            "armoury": shop.armoury(sheet, found),
            "stash": sorted(shop.stash(sheet, found), key=lambda pile: bool(pile.not_for_taker)),
            "stays": recruiting.why_not_dismiss(sheet, found),
        }
    return render(request, "rosters/warrior.html", context)


@members_only
@require_safe
@warbands_only
def confirm_dismissal(request: CampaignRequest, id: UUID, warrior_id: UUID) -> HttpResponse:
    warband = own_warband(request, id)
    sheet = load_sheet(request.campaign, warband)
    found = warrior_on_file(sheet, warrior_id)
    if not found.alive:
        return redirect("warrior", request.campaign.slug, id, warrior_id)
    context = page_context(request, warband, sheet) | {
        "warrior": found,
        "card": cards.Card(sheet, found),
        "stays": recruiting.why_not_dismiss(sheet, found),
        "gear": recruiting.gear_left_behind(sheet, found),
        "counts": range(1, found.count + 1),
    }
    return render(request, "rosters/dismiss.html", context)
