from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.leagues.access import CampaignRequest, attempt, members_only
from campaign.leagues.acting import Operation
from exploration import dealings
from exploration.views.new_battle import own_warband
from rosters.views.finding import warbands_only


@members_only
@require_POST
@warbands_only
def deal(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband, action = own_warband(request, id), request.POST.get("action", "")
    back = reverse("warband" if action in ("dues", "use") else "trading-post", args=[request.campaign.slug, id])

    def begin(operation: Operation) -> str:
        sequence = dealings.deal(operation, warband, action, request.POST.get("item", ""))
        if not sequence.finished:
            return sequence.get_absolute_url()
        if told := [line["text"] for story in sequence.runs.values_list("story", flat=True) for line in story]:
            messages.success(request, " · ".join(told))
        return back

    return attempt(request, begin, back)
