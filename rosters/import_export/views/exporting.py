from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from rosters.import_export import games, own_format
from rosters.import_export.matching.arrival import builds_warbands
from rosters.import_export.views.importing import rules_with_rosters
from rosters.import_export.writers import spreadsheet
from rosters.import_export.writers.chat import as_chat
from rosters.rules.sheet import Sheet
from rosters.store import load_sheet
from rosters.views.finding import any_warband, page_context

TYPES = {
    "json": "application/json; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def _file(request: CampaignRequest, sheet: Sheet, name: str, ending: str) -> HttpResponse:
    base = games.base_of(request.campaign)
    content: str | bytes
    match ending:
        case "json":
            content = own_format.dump(sheet, base.slug)
        case "txt":
            content = as_chat(sheet)
        case "csv":
            content = spreadsheet.as_csv(spreadsheet.rows_of(sheet, base.name))
        case "xlsx":
            content = spreadsheet.as_workbook(spreadsheet.rows_of(sheet, base.name), sheet.rules)
        case _:
            raise Http404
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True) or 'roster'}.{ending}")
    return HttpResponse(content, content_type=TYPES[ending], headers={"Content-Disposition": disposition})


@members_only
@require_safe
def export_warband(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband = any_warband(request, id)
    sheet = load_sheet(request.campaign, warband)
    context = {"text": as_chat(sheet), "takes_sheets": builds_warbands(sheet.rules)}
    return render(request, "rosters/import_export/export.html", page_context(request, warband, sheet) | context)


@members_only
@require_safe
def warband_file(request: CampaignRequest, id: UUID, ending: str) -> HttpResponse:
    sheet = load_sheet(request.campaign, any_warband(request, id))
    return _file(request, sheet, sheet.roster.name, ending)


@members_only
@require_safe
def warband_template(request: CampaignRequest, ending: str) -> HttpResponse:
    if ending not in ("csv", "xlsx") or not builds_warbands(rules := rules_with_rosters(request)):
        raise Http404
    return _file(request, spreadsheet.example(rules), "warband template", ending)
