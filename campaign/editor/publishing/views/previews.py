"""What the pages that publish and move have in common."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from campaign.editor.access import Desk
from campaign.editor.publishing.differences import Rulebooks
from campaign.editor.publishing.moving import impact_of, impact_of_move, move
from campaign.editor.publishing.pins import Pins
from campaign.engine.errors import PackError, Refused
from campaign.leagues.access import CampaignRequest, perform
from campaign.leagues.acting import Operation
from campaign.leagues.ahead import working_ahead
from campaign.leagues.models import Campaign
from campaign.web.forms import require_seen


def impact_context(campaign: Campaign, rules: Callable[[], Rulebooks]) -> dict[str, Any]:
    """The `impact` of a move, or else the `faults` or the `obstacle` in its way."""
    try:
        impact = impact_of(campaign, rules())
    except PackError as error:
        return {"faults": error.faults}
    except Refused as refusal:
        return {"obstacle": str(refusal)}
    return {"impact": impact, "touches": [(touch, touch.entrant.url_in(campaign)) for touch in impact.touches]}


def move_as_shown(request: HttpRequest, operation: Operation, pins: Pins) -> None:
    """Players go on playing while the preview is read, so the ratings that it showed are confirmed too.

    A version just published may have the very text of the one in play, as after a move back.
    """
    if pins != operation.campaign.packs:
        require_seen(request, impact_of_move(operation.campaign, pins).reratings, "What the move does to ratings")
        move(operation, pins)


def carry_out(request: HttpRequest, desk: Desk, action: Callable[[Operation | None], str]) -> HttpResponse | None:
    """Run `action`, which returns where to go: for a campaign in an operation, and for the site in a transaction.

    None means that it was refused, and that the page is to be shown again under the message.
    """
    try:
        if desk.campaign:
            return perform(cast(CampaignRequest, request), action)
        return HttpResponseRedirect(working_ahead(transaction.atomic(lambda: action(None))))
    except Refused as refusal:
        messages.error(request, str(refusal))
    except PackError:
        messages.error(request, "Nothing was changed, because these rules have faults.")
    return None


def revision_sent(request: HttpRequest) -> int:
    """The draft's revision when the page was shown."""
    sent = request.POST.get("revision", "")
    return int(sent) if sent.isdecimal() and len(sent) < 10 else -1
