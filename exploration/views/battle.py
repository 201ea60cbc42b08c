import json
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.leagues import polling
from campaign.leagues.access import CampaignRequest, attempt, members_only, paired_games_only
from campaign.leagues.acting import Operation
from campaign.leagues.log import entries_for
from campaign.leagues.models import Battle, Side
from campaign.leagues.operations import battles
from campaign.ledger.hashing import digest
from campaign.packs.store import rules_for
from exploration.battles.briefing import briefing
from exploration.battles.tallies import Field
from exploration.models import Sequence


def battle_page(request: CampaignRequest, battle: Battle, table_route: str = "") -> HttpResponse:
    """With a `table_route`, the game records what happens on a page of its own, and has no tally."""
    campaign = request.campaign
    rules = rules_for(tuple(campaign.packs[battle.setting]))
    field = None if table_route else Field(campaign, battle)
    sides = field.sides if field else battles.sides_of(battle)
    mark = digest(json.dumps([polling.mark_of([campaign.chain]), field and field.tally.marks]))[:16]
    if polling.is_poll(request):
        return polling.nothing_new(request, mark) or HttpResponse(headers={"HX-Refresh": "true"})
    kinds = [Sequence.Kind.POST_BATTLE, Sequence.Kind.CATCH_UP]
    played = list(Sequence.objects.filter(side__in=sides, kind__in=kinds).order_by("pk"))
    parts = [
        {
            "side": side,
            "url": side.entrant and side.entrant.url_in(campaign),
            "yours": side.entrant and request.member.controls(side.entrant),
            "allies": [other for other in sides if other != side and other not in side.enemies_among(sides)],
            **(_on_the_field(field, side, [each for each in played if each.side_id == side.pk]) if field else {}),
        }
        for side in sides
    ]
    context = {
        "tab": "league",
        "battle": battle,
        "outcome": battles.outcome(sides),
        "setting": rules.name,
        "place": campaign.game.place_name(campaign, battle),
        "table": table_route,
        "mark": field and mark,
        "sides": parts,
        "disputed": any(side.dispute for side in sides),
        "entries": entries_for(request.member, about=battle.uuid, limit=200),
    }
    return render(request, "exploration/battle.html", context)


def _on_the_field(field: Field, side: Side, played: list[Sequence]) -> dict[str, Any]:
    """What a warband's side shows beyond its result."""
    attackers = {value: label for value, label, _ in field.attackers(side)}
    sheet = None if field.battle.reported else field.sheets.get(side)
    post_battle = played[0] if played else None
    due = next((each for each in played[1:] if not each.finished), None)
    played_as = field.played_on.get(side.pk, {}).get("result")
    return {
        "tallies": True,
        "casualties": [(label, attackers.get(by)) for _, label, by in field.casualties(side)],
        "briefing": sheet and briefing(sheet, side, field.sides),
        "post_battle": post_battle,
        "catch_up": due,
        "played_as": played_as if played_as != side.result and not all(each.finished for each in played) else None,
    }


@members_only
@require_POST
@paired_games_only
def call_off(request: CampaignRequest, id: UUID) -> HttpResponse:
    home = reverse("my-entrant", args=[request.campaign.slug])

    def take_back(operation: Operation) -> str:
        battles.call_off(operation, get_object_or_404(Battle, campaign=request.campaign, uuid=id))
        return home

    return attempt(request, take_back, home)
