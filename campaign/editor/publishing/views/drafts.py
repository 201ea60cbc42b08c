"""A published version's page, and putting a draft back to one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_POST

from campaign.editor.access import Desk, editors_only
from campaign.editor.publishing import versions
from campaign.editor.publishing.views.previews import carry_out, revision_sent
from campaign.editor.workbench import FILE
from campaign.engine.errors import PackError
from campaign.leagues.access import FORM_METHODS
from campaign.leagues.acting import Operation
from campaign.packs.models import PackVersion


def _put_back(request: HttpRequest, desk: Desk, text: str, message: str) -> HttpResponse | None:
    def go(operation: Operation | None) -> str:
        versions.replace_draft(versions.lock(desk.bench.draft, operation), text, revision_sent(request))
        messages.success(request, message)
        return desk.url("editor-publish")

    return carry_out(request, desk, go)


@editors_only
@require_POST
def discard(request: HttpRequest, desk: Desk) -> HttpResponse:
    done = _put_back(request, desk, versions.published_text(desk.bench.draft), "The draft's changes are discarded.")
    return done or HttpResponseRedirect(desk.url("editor-publish"))


@editors_only
@require_http_methods(FORM_METHODS)
def version(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    draft = desk.bench.draft
    shown = get_object_or_404(PackVersion, slug=draft.slug, number=number)
    message = f"The draft is now as version {number} was. Publish it to put it into play."
    if request.method == "POST" and (done := _put_back(request, desk, shown.files[FILE], message)):
        return done
    context: dict[str, Any] = {
        "version": shown,
        "draft": draft,
        "is_draft": draft.text == shown.files[FILE],
        "unpublished": versions.propose(draft).is_new,
        "urls": {"publish": desk.url("editor-publish"), "download": desk.url("editor-download", shown.slug, number)},
    }
    try:
        context["differences"] = versions.differences_of(shown)
    except PackError as error:
        context["faults"] = error.faults
    return render(request, "editor/publishing/version.html", context)
