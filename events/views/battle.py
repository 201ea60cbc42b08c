from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaign.audit.views.undo import gone
from campaign.leagues.access import CampaignRequest
from campaign.leagues.models import Battle
from campaign.leagues.operations.battles import outcome, sides_of
from events.operations.results import action_of
from events.views.guards import on_a_map, page


@on_a_map
@require_safe
def battle_page(request: CampaignRequest, id: UUID) -> HttpResponse:
    """A battle as the league knows it. Its place, forces and losses are in each side's own report."""
    battle = Battle.objects.filter(campaign=request.campaign, uuid=id).first()
    if battle is None:
        return gone(request, id)
    sides = sides_of(battle)
    shown = [(side, side.entrant and request.member.controls(side.entrant)) for side in sides]
    disputed = any(side.dispute for side in sides)
    context = {"battle": battle, "outcome": outcome(sides), "sides": shown, "disputed": disputed}
    return page(request, "battle", None, action=request.member.organises and action_of(battle), **context)
