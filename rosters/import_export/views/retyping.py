from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.leagues.access import FORM_METHODS, CampaignRequest, members_only, perform
from campaign.leagues.acting import Operation
from campaign.web.forms import require_seen
from rosters.import_export import importing
from rosters.import_export.description import Description
from rosters.import_export.matching.retyping import Retyping, as_described
from rosters.import_export.matching.warband_types import HOME_MADE, warband_type
from rosters.rules.sheet import Sheet
from rosters.store import load_sheet
from rosters.views.finding import own_warband, page_context, tell_with_back, warbands_only


def _likeliest(sheet: Sheet) -> str:
    fighters = [as_described(warrior) for warrior in sheet.roster.living]
    found = warband_type(Description("", type=sheet.type.name, fighters=fighters), sheet.rules)
    return found.id if not found.home_made or found.likeliest else sheet.roster.type


@members_only
@require_http_methods(FORM_METHODS)
@warbands_only
def retype(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband, sent = own_warband(request, id), request.POST
    sheet, home, refusal = load_sheet(request.campaign, warband), warband.get_absolute_url(), ""
    type_id = sent.get("type", "")
    # What was chosen for each warrior was among the fighters of the type that the page showed.
    as_shown = type_id == sent.get("type_shown")
    choices = {each.id: sent.get(f"warrior-{each.id}", "") for each in sheet.roster.warriors} if as_shown else {}

    def change(operation: Operation) -> str:
        require_seen(request, importing.retype(operation, warband, type_id, choices).lines, "The preview")
        tell_with_back(request, operation, home)
        return home

    if "change" in sent:
        try:
            if not as_shown:
                raise Refused("The type has changed, and everyone was matched afresh. Look them over first.")
            return perform(request, change)
        except Refused as fault:
            refusal = str(fault)
    if not sheet.roster.custom:
        messages.info(request, f"{warband} are {sheet.type.name}. Only a home-made type can be changed.")
        return redirect(home)
    context, types = page_context(request, warband, sheet), sheet.rules.warbands
    type_id = type_id if type_id in types else _likeliest(sheet)
    retyping = Retyping(Sheet(sheet.rules, sheet.roster.copy()), type_id, choices)
    context |= {"retyping": retyping, "type_id": type_id, "refusal": refusal, "home_made": HOME_MADE}
    context["types"] = sorted(((id, kind.name) for id, kind in types.items()), key=lambda pair: pair[1])
    return render(request, "rosters/import_export/retype.html", context)
