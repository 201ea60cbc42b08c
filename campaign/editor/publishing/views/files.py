from collections.abc import Mapping
from typing import IO, cast

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from campaign.editor.access import Desk, editors_only
from campaign.editor.publishing import versions
from campaign.editor.publishing.importing import load_into_draft
from campaign.editor.publishing.pins import versions_of
from campaign.editor.publishing.views.previews import revision_sent
from campaign.editor.workbench import FILE
from campaign.engine.errors import PackError, PackFault, Refused
from campaign.leagues.access import FORM_METHODS
from campaign.packs.models import PackVersion
from campaign.packs.store import latest_versions, lineage
from campaign.packs.zips import as_zip, read_uploads


def zip_response(folder: str, files: Mapping[str, str], edition: object) -> HttpResponse:
    disposition = content_disposition_header(True, f"{folder}-{edition}.zip") or ""
    return HttpResponse(as_zip(folder, files), "application/zip", headers={"Content-Disposition": disposition})


def uploaded_files(request: HttpRequest) -> dict[str, str]:
    return read_uploads([(each.name or "", cast(IO[bytes], each)) for each in request.FILES.getlist("files")])


@editors_only
@require_http_methods(FORM_METHODS)
def files(request: HttpRequest, desk: Desk) -> HttpResponse:
    draft, faults = desk.bench.draft, list[PackFault]()
    if request.method == "POST":
        try:
            load_into_draft(draft, uploaded_files(request), revision_sent(request))
        except PackError as error:
            faults = error.faults
        except Refused as refusal:
            faults = [PackFault(str(refusal))]
        else:
            messages.success(request, "The file is now the draft. Nothing changes in play until you publish it.")
            return redirect(desk.url("editor-publish"))
    packs = versions_of(desk.campaign.packs) if desk.campaign else lineage(draft.amends, latest_versions())
    context = {
        "draft": draft,
        "faults": faults,
        "unpublished": versions.propose(draft).is_new,
        "packs": [(version, desk.url("editor-download", version.slug, version.number)) for version in packs],
        "urls": {"draft": desk.url("editor-download-draft")},
    }
    return render(request, "editor/publishing/files.html", context)


@editors_only
@require_safe
def download_draft(request: HttpRequest, desk: Desk) -> HttpResponse:
    return zip_response(desk.bench.draft.slug, {FILE: desk.bench.draft.text}, "draft")


@editors_only
@require_safe
def download(request: HttpRequest, desk: Desk, id: str, number: int) -> HttpResponse:
    """Any of the site's packs, and of house rules only this campaign's own."""
    allowed = PackVersion.objects.filter(Q(owner=None) | Q(slug=desk.bench.draft.slug))
    guests = [each for each in versions_of(desk.campaign.packs) if each.guest] if desk.campaign else []
    guest = next((each for each in guests if (each.slug, each.number) == (id, number)), None)
    version = guest or get_object_or_404(allowed, slug=id, number=number)
    return zip_response(version.slug, version.files, number)
