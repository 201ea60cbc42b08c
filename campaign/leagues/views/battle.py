from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.models import Battle


@members_only
@require_safe
def battle(request: CampaignRequest, id: UUID) -> HttpResponse:
    return request.campaign.game.battle_page(request, get_object_or_404(Battle, campaign=request.campaign, uuid=id))
