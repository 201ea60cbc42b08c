"""Pasting or uploading a sheet, seeing what was understood, and saving it into the draft."""

from collections import Counter

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from campaign.editor.access import Desk, editors_only
from campaign.editor.sheets.forms import SheetForm, TableSheet
from campaign.editor.sheets.proposal import Proposal, new_id
from campaign.editor.workbench import stamp
from campaign.engine.errors import PackError, Refused

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _forms(desk: Desk) -> dict[str, type[SheetForm]]:
    return {"tables": TableSheet, **desk.bench.game.sheet_forms}


def _target(request: HttpRequest, desk: Desk) -> tuple[str, str]:
    section = request.GET.get("section", "tables")
    id = request.GET.get("id", "") if section == "tables" else ""
    if section not in _forms(desk) or (section == "items" and not desk.bench.get(["categories"])):
        raise Http404("Only tables and items can come from a spreadsheet.")
    if id and not desk.bench.get([section, id]):
        raise Http404("The draft has no such table.")
    return section, id


def _faults(desk: Desk) -> list[str]:
    """A sheet is laid over a draft that loads."""
    try:
        _ = desk.bench.pack
    except PackError:
        return ["The draft must be put right first, as it no longer fits the rules beneath it. Mend it under Publish."]
    return []


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def sheet(request: HttpRequest, desk: Desk) -> HttpResponse:
    section, id = _target(request, desk)
    sent = request.method == "POST"
    form = _forms(desk)[section](request.POST if sent else None, request.FILES if sent else None, desk.bench, id)
    proposal = Proposal(faults=_faults(desk))
    if form.is_valid() and proposal.sound:
        proposal = form.proposal()
        if "save" in request.POST and proposal.sound and _save(request, desk, proposal):
            if section != "tables":
                return HttpResponseRedirect(desk.url("editor-section", section))
            return HttpResponseRedirect(desk.url("editor-entry", section, id or new_id(form.cleaned_data["name"])))
    context = {
        "form": form,
        "section": section,
        "table": desk.bench.get([section, id]) if id else None,
        "proposal": proposal,
        "counts": Counter(each.verdict.lower() for each in proposal.readings if not each.faults).most_common(),
        "same": [each for each in proposal.readings if each.verdict == "Same" and not each.faults],
        "others": [each for each in proposal.readings if each.verdict != "Same" and not each.faults],
        "template": desk.url("editor-sheet-template", section=section, id=id),
    }
    return render(request, "editor/sheets/sheet.html", context)


def _save(request: HttpRequest, desk: Desk, proposal: Proposal) -> bool:
    """Only what the preview showed is saved. A second tap finds nothing left to change."""
    if proposal.entries and request.POST["save"] != proposal.stamp:
        messages.warning(request, "The sheet or the draft has changed since the preview. Check this one, then save.")
        return False
    try:
        if proposal.entries:
            desk.bench.save(proposal.apply, {path: stamp(desk.bench.get(path)) for path in proposal.entries})
    except (Refused, PackError) as refusal:
        proposal.faults.append(str(refusal))
        return False
    messages.success(request, "The sheet is saved in the draft. Players see it once the draft is published.")
    return True


@editors_only
@require_safe
def template(request: HttpRequest, desk: Desk) -> HttpResponse:
    section, id = _target(request, desk)
    if _faults(desk):
        return HttpResponseRedirect(desk.url("editor-sheet", section=section, id=id))
    name, content = _forms(desk)[section](None, None, desk.bench, id).template()
    disposition = content_disposition_header(True, f"{name}.xlsx")
    return HttpResponse(content, content_type=XLSX, headers={"Content-Disposition": disposition})
