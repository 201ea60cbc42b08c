"""The parts of Rules updates that concern upgrades: what one changed, and pinning. The caller checks access."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.editor.access import Desk
from campaign.editor.models import Notice
from campaign.editor.publishing import moving, upgrading
from campaign.editor.publishing.pins import versions_of
from campaign.editor.workbench import Conflict, stamp
from campaign.engine.errors import PackError, Refused
from campaign.leagues.access import CampaignRequest, attempt
from campaign.leagues.acting import Operation
from campaign.ledger.models import Entry


def what_changed(request: CampaignRequest, desk: Desk, number: str) -> HttpResponse:
    """All that a move changed. Opening it is what takes the organiser's notice away."""
    campaign = request.campaign
    moves = Entry.objects.filter(chain_id=campaign.pk, kind=moving.MOVE)
    entry = moves.filter(number=number).first() if number.isdecimal() and len(number) < 10 else None
    if entry is None or not (repinned := moving.repinning(entry)):
        raise Http404("That entry is not a change of rules.")
    before, after = repinned
    earlier = versions_of(before, entry.at)
    context = {
        "entry": entry,
        "arrived": [version for version in versions_of(after, entry.at) if version not in earlier],
        "in_play": after == campaign.packs,
        "back_url": entry in moving.moves_of(campaign) and desk.url("editor-move", back=entry.number),
        "updates_url": desk.url("editor-move"),
    }
    try:
        impact = moving.impact_of_past(campaign, entry)
        touches = [(touch, touch.entrant.url_in(campaign)) for touch in impact.touches]
        context |= {"impact": impact, "touches": touches}
    except (PackError, Refused) as fault:
        context["obstacle"] = f"The differences cannot be shown. {fault}"
    mark_looked(request, entry=entry.number)
    return render(request, "editor/publishing/moved.html", context)


def mark_looked(request: CampaignRequest, **which: object) -> None:
    notices = Notice.objects.filter(member=request.member, **which)
    if request.method == "GET" and notices.exists():  # most visits need not wait for a write
        notices.delete()


def pin(request: CampaignRequest, desk: Desk) -> HttpResponse:
    wanted, here = request.POST["pin"] == "yes", desk.url("editor-move")

    def go(operation: Operation) -> str:
        if wanted and request.POST.get("in_play") != stamp(operation.campaign.packs):
            raise Conflict("The campaign has moved since you opened this page, so nothing was pinned.")
        upgrading.set_pinned(operation, wanted)
        messages.success(request, "The rules are pinned." if wanted else "The rules are unpinned.")
        return here

    return attempt(request, go, here)
