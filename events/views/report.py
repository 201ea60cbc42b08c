from django.db.models import Q
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest
from campaign.leagues.log import log_entries, readable_by
from campaign.leagues.models import Round
from campaign.ledger.models import SEALED, cancelled_by
from campaign.ledger.undoing import UNDO
from events.operations.results import tells_a_result
from events.presenters.cards import task_cards
from events.presenters.viewpoint import viewpoint_of
from events.views.guards import on_a_map, page

MOST_ENTRIES = 300


@on_a_map
@require_safe
def turn_report(request: CampaignRequest, number: int) -> HttpResponse:
    """The turn's entries that one side may read, in the order in which things happened."""
    campaign = request.campaign
    viewpoint = viewpoint_of(request.member, request.GET.get("as", ""))
    if not 1 <= number <= campaign.round:
        raise Http404
    if viewpoint is None:
        return page(request, "no_map", None)
    round = Round.objects.get(campaign=campaign, number=number)
    entries = readable_by(request.member).filter(mentions__subject=round.uuid).exclude(kind__in=("round", "plan", UNDO))
    if not viewpoint.unfogged:
        entries = entries.filter(Q(audience=None) | Q(audience=viewpoint.realm or None))
    standing = entries.alias(undone=cancelled_by()).filter(undone=None).order_by("number")
    shown = log_entries(campaign, standing, MOST_ENTRIES)
    mends = request.member.organises and request.member.may_play and not campaign.closed
    since = request.GET.get("from", "")
    start = int(since) if since.isascii() and since.isdigit() and len(since) < 10 else None
    return page(
        request,
        "report",
        viewpoint,
        number=number,
        round=round,
        own=viewpoint.world.realms.get(viewpoint.realm),
        entries=[
            (each, viewpoint.sides.get(str(each.entry.audience)), each.entry.audience == SEALED) for each in shown
        ],
        results={each.number for each in shown if mends and tells_a_result(each.entry)},
        cut_short=len(shown) == MOST_ENTRIES,
        new=start and next((each.number for each in shown if each.number >= start), None),
        tasks=task_cards(viewpoint, viewpoint.realm) if viewpoint.realm and number == campaign.round else [],
    )
