from django.db.models import F, Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.campaigns import setting_names
from campaign.leagues.invites import invite_link
from campaign.leagues.log import entries_for
from campaign.leagues.models import Battle, Entrant, Member, Side
from campaign.leagues.reminders import reminders
from campaign.leagues.standings import standings

FEW_MEMBERS = 4
RECENT_BATTLES = 6
LATEST_ENTRIES = 8


@members_only
@require_safe
def overview(request: CampaignRequest) -> HttpResponse:
    campaign, member = request.campaign, request.member
    members = list(Member.objects.filter(campaign=campaign, user__isnull=False).select_related("user").order_by("pk"))
    entrants = list(Entrant.objects.filter(campaign=campaign).exclude(status=Entrant.Status.RETIRED).order_by("pk"))
    playing = {entrant.player_id for entrant in entrants}
    table = standings(campaign)
    active = [standing for standing in table if standing.entrant.status == Entrant.Status.ACTIVE]
    needs = reminders(campaign)
    reminded = {reminder.entrant.pk for reminder in needs}
    battles = Battle.objects.filter(campaign=campaign).order_by(F("reported").desc(nulls_first=True), "-pk")
    context = {
        "tab": "league",
        "setting": setting_names(campaign)[campaign.setting],
        "link": invite_link(request, campaign) if member.organises and len(members) < FEW_MEMBERS else None,
        "needs": [(reminder, member.controls(reminder.entrant)) for reminder in needs],
        "drafts": [each for each in entrants if each.status == Entrant.Status.DRAFT and each.pk not in reminded],
        "without_entrant": [each for each in members if each.pk not in playing and not each.organises],
        "plays": member.pk in playing,
        "standings": table,
        "active": len(active),
        "played": sum(standing.played_this_round for standing in active),
        "battles": battles.prefetch_related(Prefetch("sides", Side.objects.order_by("pk")))[:RECENT_BATTLES],
        "entries": entries_for(member, limit=LATEST_ENTRIES),
    }
    return render(request, "leagues/overview.html", context)
