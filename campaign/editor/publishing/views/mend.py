"""Edits that no longer fit. They are mended against the newest packs, and published in the same step."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.editor.access import Desk, editors_only
from campaign.editor.models import Draft
from campaign.editor.publishing import versions
from campaign.editor.publishing.fault_wording import wording_of
from campaign.editor.publishing.mending import without_misfits
from campaign.editor.publishing.pins import standing_of, topped
from campaign.editor.publishing.views.previews import carry_out, impact_context, move_as_shown, revision_sent
from campaign.leagues.access import FORM_METHODS
from campaign.leagues.acting import Operation

NOTE = "Mended to fit the newer packs."


def _on_newest(draft: Draft, text: str | None = None) -> versions.Proposal:
    proposal = versions.propose(draft, text)
    if draft.campaign:
        proposal.beneath = standing_of(draft.campaign).newest_site
    return proposal


@editors_only
@require_http_methods(FORM_METHODS)
def mend(request: HttpRequest, desk: Desk) -> HttpResponse:
    draft, text = desk.bench.draft, request.POST.get("text", "").replace("\r\n", "\n")

    def go(operation: Operation | None) -> str:
        proposal = _on_newest(versions.lock(draft, operation), text)
        version = versions.publish(proposal, NOTE, request.POST.get("previewed", ""))
        versions.replace_draft(proposal.draft, text, revision_sent(request))
        if operation:
            move_as_shown(request, operation, topped(proposal.beneath, [version.digest]))
        messages.success(request, f"The mended rules are published as version {version.number}.")
        return desk.url("editor-move" if operation else "editor-publish")

    if request.POST.get("publish") and (done := carry_out(request, desk, go)):
        return done
    # A newer draft is shown beside the mended text, so sending this page again knowingly replaces it.
    context: dict[str, Any] = {"revision": draft.revision, "theirs": revision_sent(request) != draft.revision and draft}
    if request.method != "POST":
        unmended = _on_newest(draft)
        text, dropped = without_misfits(unmended)
        wording = wording_of(unmended)
        context = {
            "revision": draft.revision,
            "found": wording.entries(unmended.faults),
            "dropped": [wording.title(path) for path in dropped],
        }
    proposal = _on_newest(draft, text)
    faults = proposal.faults and wording_of(proposal).entries(proposal.faults, once_sound=request.method != "POST")
    context |= {"proposal": proposal, "faults": faults, "urls": {"publish": desk.url("editor-publish")}}
    if desk.campaign and not proposal.faults:
        context |= impact_context(desk.campaign, lambda: proposal.rules)
    return render(request, "editor/publishing/mend.html", context)
