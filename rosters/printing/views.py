from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.operations.invites import link_to
from campaign.stories.tags import portraits_in
from rosters.store import load_sheet, roster_game
from rosters.views.finding import any_warband, page_context


@members_only
@require_safe
def print_roster(request: CampaignRequest, id: UUID) -> HttpResponse:
    chain = request.campaign.chain  # before the roster, so that the sheet never claims an entry that it lacks
    warband = any_warband(request, id)
    sheet = load_sheet(request.campaign, warband)
    context = page_context(request, warband, sheet) | {
        "printout": roster_game(sheet.rules).printout(sheet),
        "chain": chain,
        "portraits": portraits_in(request.campaign),
        "live": link_to(request, warband.entrant.url_in(request.campaign)),
    }
    return render(request, "rosters/printing/roster.html", context)
