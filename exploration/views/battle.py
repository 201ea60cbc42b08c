from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.leagues import battles
from campaign.leagues.access import CampaignRequest, attempt, members_only
from campaign.leagues.acting import Operation
from campaign.leagues.log import entries_for
from campaign.leagues.models import Battle
from exploration.briefing import briefing
from exploration.models import Sequence
from exploration.tallies import Field


@members_only
@require_safe
def battle(request: CampaignRequest, id: UUID) -> HttpResponse:
    field = Field(request.campaign, get_object_or_404(Battle, campaign=request.campaign, uuid=id))
    played = Sequence.objects.filter(side__in=field.sides, kind=Sequence.Kind.POST_BATTLE)
    post_battles = {sequence.side_id: sequence for sequence in played}
    sides = []
    for side in field.sides:
        attackers = {value: label for value, label, _ in field.attackers(side)}
        sheet = None if field.battle.reported else field.sheets.get(side)
        sides.append(
            {
                "side": side,
                "yours": side.entrant and request.member.controls(side.entrant),
                "casualties": [(label, attackers.get(by)) for _, label, by in field.casualties(side)],
                "briefing": sheet and briefing(sheet, side, field.sides),
                "post_battle": post_battles.get(side.pk),
            }
        )
    context = {
        "tab": "league",
        "battle": field.battle,
        "outcome": battles.outcome(field.sides),
        "setting": field.rules.name,
        "sides": sides,
        "entries": entries_for(request.member, about=id, limit=200),
    }
    return render(request, "exploration/battle.html", context)


@members_only
@require_POST
def call_off(request: CampaignRequest, id: UUID) -> HttpResponse:
    home = reverse("my-entrant", args=[request.campaign.slug])

    def take_back(operation: Operation) -> str:
        battles.call_off(operation, get_object_or_404(Battle, campaign=request.campaign, uuid=id))
        return home

    return attempt(request, take_back, home)
