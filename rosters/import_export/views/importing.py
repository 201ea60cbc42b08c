from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.leagues.access import FORM_METHODS, CampaignRequest, members_only, perform, players_only
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign
from campaign.packs.store import versions_in
from campaign.web.forms import require_seen
from rosters.import_export import importing
from rosters.import_export.forms import SourceForm, sealed, unsealed
from rosters.import_export.matching.arrival import builds_warbands
from rosters.import_export.preview import Preview
from rosters.operations import uniques
from rosters.schema.sections import WarbandRules

LONGEST_SHOWN = 200_000


def rules_with_rosters(request: CampaignRequest) -> WarbandRules:
    if not isinstance(rules := request.campaign.rules, WarbandRules):
        raise Http404
    return rules


def rules_in_force(campaign: Campaign) -> list[str]:
    """The file travels with its preview, so these are all that can change what the preview showed."""
    versions = versions_in(campaign.stack)
    return [str(versions[digest]) for digest in campaign.stack]


def text_sent(request: HttpRequest) -> tuple[str, str]:
    if "source" in request.POST:
        return unsealed(request.POST["source"]), ""
    return SourceForm(request.POST, request.FILES).source()


def source_page(request: HttpRequest, text: str = "", refusal: str = "", **context: object) -> HttpResponse:
    """A file that was refused comes back as text, to be put right on the page."""
    shown = text if len(text) <= LONGEST_SHOWN and "\0" not in text else ""
    form = SourceForm(initial={"text": shown}, label_suffix="")
    return render(
        request, "rosters/import_export/source.html", {"form": form, "refusal": refusal, "shown": shown} | context
    )


@members_only
@players_only
@require_http_methods(FORM_METHODS)
def import_warband(request: CampaignRequest) -> HttpResponse:
    context = {"tab": "warband", "takes_sheets": builds_warbands(rules_with_rosters(request))}
    if request.method != "POST":
        return source_page(request, "", "", **context)
    text = request.POST.get("text", "")
    try:
        text, note = text_sent(request)
        if "edit" in request.POST:
            return source_page(request, text, "", **context)
        preview = Preview(request.campaign, text, request.POST if "type_shown" in request.POST else None)
    except Refused as refusal:
        return source_page(request, text, str(refusal), **context)
    preview.arrival.warnings += [note] if note else []
    preview.arrival.warnings += map(uniques.left_behind, uniques.surplus(request.campaign, preview.arrival.sheet))

    def bring_in(operation: Operation) -> str:
        require_seen(request, rules_in_force(operation.campaign), "The campaign's version of the rules")
        warband = importing.import_warband(operation, preview.arrival)
        messages.success(request, f"{warband} are imported.")
        return warband.get_absolute_url()

    if "import" in request.POST and preview.is_valid:
        try:
            if not preview.arrival.needs_a_type and request.POST.get("type_shown") != preview.type_shown:
                raise Refused("The type has changed, and everyone was matched afresh. Look them over, then import.")
            return perform(request, bring_in)
        except Refused as refusal:
            preview.fault = str(refusal)
    # Choosing “A home-made type” leads on to a second question, which was not skipped.
    was_asked = "choose" in request.POST and (not preview.is_home_made or "band-counts_as" in request.POST)
    if was_asked and preview.arrival.needs_a_type:
        preview.fault = preview.fault or "Choose a type from the list."
    sheet = preview.arrival.sheet
    shown = {"preview": preview, "fighters": preview.fighters, "arrival": preview.arrival, "source": sealed(text)}
    shown |= {"sheet": sheet, "roster": sheet.roster, "irregular": preview.arrival.irregular}
    shown["rules_in_force"] = rules_in_force(request.campaign)
    return render(request, "rosters/import_export/preview.html", context | shown)
