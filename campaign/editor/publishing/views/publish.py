from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.editor.access import Desk, editors_only
from campaign.editor.publishing import versions
from campaign.editor.publishing.fault_wording import wording_of
from campaign.editor.publishing.pins import standing_of, topped
from campaign.editor.publishing.views.previews import carry_out, impact_context, move_as_shown
from campaign.leagues.access import FORM_METHODS
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Member
from campaign.packs.models import PackVersion

MOST_LISTED = 10


@editors_only
@require_http_methods(FORM_METHODS)
def publish(request: HttpRequest, desk: Desk) -> HttpResponse:
    def go(operation: Operation | None) -> str:
        proposal = versions.propose(versions.lock(desk.bench.draft, operation))
        version = versions.publish(proposal, request.POST.get("note", ""), request.POST.get("previewed", ""))
        if operation and request.POST.get("move"):
            move_as_shown(request, operation, topped(proposal.beneath, [version.digest]))
            outcome = "The campaign now plays by it."
        elif operation:
            outcome = "The campaign has not moved to it yet."
        else:
            outcome = "New campaigns start with it, and the others move when their organisers say so."
        messages.success(request, f"Version {version.number} is published. {outcome}")
        return desk.url("editor-publish")

    if request.method == "POST" and (done := carry_out(request, desk, go)):
        return done
    proposal = versions.propose(desk.bench.draft)
    published = PackVersion.objects.filter(slug=desk.bench.draft.slug).defer("files", "parsed").order_by("-number")
    context: dict[str, Any] = {
        "proposal": proposal,
        "faults": proposal.faults,
        "at_fault": proposal.faults and wording_of(proposal).entries(proposal.faults),
        "note": request.POST.get("note", ""),
        "versions": [(version, desk.url("editor-version", version.number)) for version in published],
        "urls": {name: desk.url(f"editor-{name}") for name in ("discard", "mend", "move")},
    }
    if desk.campaign:
        standing = context["standing"] = standing_of(desk.campaign)
        context["in_play"] = next((version for version in published if version.digest in standing.house), None)
        if proposal.is_new and not proposal.faults:
            context |= impact_context(desk.campaign, lambda: proposal.rules)
    elif not proposal.is_new:
        context["movable"] = _movable(request)
    return render(request, "editor/publishing/publish.html", context)


def _movable(request: HttpRequest) -> list[Campaign]:
    """The campaigns that the site admin runs too, and that have newer packs waiting."""
    members = Member.objects.filter(
        user=request.user.pk, role=Member.Role.ORGANISER, left=False, campaign__archived=False
    )
    newest = members.select_related("campaign").order_by("-pk")[:MOST_LISTED]
    return [member.campaign for member in newest if standing_of(member.campaign).site_waits]
