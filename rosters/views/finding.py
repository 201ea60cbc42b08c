"""What every roster page starts with."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.leagues.access import CampaignRequest, View
from campaign.leagues.acting import ARCHIVED, Operation
from campaign.leagues.operations.back import offer_back
from rosters.models import Warband
from rosters.rules import legality, market
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior


def warbands_only(view: View) -> View:
    """Goes under `members_only`, on a page that a game with a builder of its own does not have."""

    @wraps(view)
    def guarded(request: CampaignRequest, **arguments: Any) -> HttpResponse:
        if getattr(request.campaign.rules, "entrant_kind", "") != "warband":
            raise Http404
        return view(request, **arguments)

    return guarded


def any_warband(request: CampaignRequest, id: UUID) -> Warband:
    warbands = Warband.objects.select_related("entrant__player__user")
    warband = get_object_or_404(warbands, campaign=request.campaign, uuid=id)
    warband.campaign = request.campaign
    return warband


def kept_warband(request: CampaignRequest, id: UUID) -> Warband:
    """The member's own, even in an archive."""
    warband = any_warband(request, id)
    if not request.member.answers_for(warband.entrant):
        raise PermissionDenied(f"Only its player or an organiser can act for {warband}.")
    return warband


def own_warband(request: CampaignRequest, id: UUID) -> Warband:
    warband = kept_warband(request, id)
    if not request.member.may_play:
        raise PermissionDenied(ARCHIVED)
    return warband


def warrior_on_file(sheet: Sheet, id: UUID) -> Warrior:
    if warrior := sheet.roster.warrior(str(id)):
        return warrior
    raise Http404


def tell_with_back(request: CampaignRequest, operation: Operation, to: str) -> None:
    """Say what the operation did, in the words of its first entry, with a Back that returns to `to`."""
    entry = operation.ledger.chain.entries.get(number=operation.ledger.action)
    offer_back(request, operation, " ".join([f"{entry.sentence}.", *(line.text for line in entry.lines)]), to)


def page_context(request: CampaignRequest, warband: Warband, sheet: Sheet) -> dict[str, Any]:
    controls, locked = request.member.controls(warband.entrant), legality.why_locked(sheet)
    return {
        "tab": "warband" if warband.entrant.player_id == request.member.pk else "league",
        "slug": request.campaign.slug,
        "warband": warband,
        "sheet": sheet,
        "roster": sheet.roster,
        "draft": legality.is_draft(sheet),
        "controls": controls,
        "keeps": request.member.answers_for(warband.entrant),
        "locked": locked,
        "may_change": controls and not locked,
        "gold": market.gold(sheet),
        "coin": sheet.rules.resources.get("gold", "gold"),
    }
