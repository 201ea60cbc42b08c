from datetime import datetime
from heapq import nlargest

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.engine.prose.expressions import listed
from campaign.leagues import polling
from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.log import entries_for
from campaign.leagues.models import Battle, Entrant, Member
from campaign.leagues.operations.battles import outcome
from campaign.leagues.operations.campaigns import setting_names
from campaign.leagues.operations.invites import invite_link
from campaign.leagues.season.history import Season
from campaign.leagues.season.needs import needs, overrides
from campaign.leagues.season.operations.rounds import dates_of
from campaign.leagues.season.scoring import Scoring
from campaign.leagues.season.standings import table_of, winners_of

FEW_MEMBERS = 4
RECENT_BATTLES = 6
LATEST_ENTRIES = 6


def _recency(battle: Battle) -> tuple[bool, datetime, int]:
    """One that is still on the table is the most recent of all."""
    return not battle.reported, battle.reported or battle.started, battle.pk


@members_only
@require_safe
def overview(request: CampaignRequest) -> HttpResponse:
    campaign, member = request.campaign, request.member
    mark = polling.mark_of([campaign.chain])
    if unchanged := polling.nothing_new(request, mark):
        return unchanged
    season = Season(campaign)
    members = sorted((each for each in season.members if not each.left), key=lambda each: each.pk)
    playing = {entrant.player_id for entrant in season.entrants if entrant.status != Entrant.Status.RETIRED}
    table, matches = table_of(season), season.matches_in(campaign.round)
    runs = member.organises and member.may_play
    sides = {match.battle: match.sides for match in season.matches if match.battle}
    recent = nlargest(RECENT_BATTLES, sides, key=_recency)
    context = {
        "tab": "league",
        "mark": mark,
        "runs": runs,
        "setting": setting_names(campaign)[campaign.setting],
        "round": season.current,
        "dates": dates_of(season.current),
        "link": invite_link(request, campaign) if runs and len(members) < FEW_MEMBERS else None,
        "needs": needs(season, member),
        "overrides": overrides(member),
        "without_entrant": [each for each in members if each.pk not in playing and each.role == Member.Role.PLAYER],
        "plays": member.pk in playing,
        "standings": table,
        "scoring": Scoring.of(campaign),
        "winners": listed([each.entrant for each in winners_of(season, table)]) if campaign.closed and table else "",
        "matches": sum(not (match.bye or match.walkover) for match in matches),
        "played": sum(match.reported for match in matches),
        "to_pair": len(season.field) > 1 and not season.current.method and not matches and not campaign.game.self_run,
        "battles": [(battle, outcome(sides[battle])) for battle in recent],
        "log_length": f"{campaign.chain.length:,} {'entry' if campaign.chain.length == 1 else 'entries'}",
        "entries": entries_for(member, limit=LATEST_ENTRIES, people=season.members),
    }
    return render(
        request, "leagues/overview.html#poll" if polling.is_poll(request) else "leagues/overview.html", context
    )
