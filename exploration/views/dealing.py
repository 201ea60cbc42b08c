from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.leagues.access import CampaignRequest, attempt, members_only
from campaign.leagues.acting import Operation
from campaign.leagues.operations.back import offer_back
from exploration.sequences import dealings
from exploration.views.new_battle import own_warband
from rosters.presenters import quotes
from rosters.rules.sheet import Sheet
from rosters.store import OpenRoster
from rosters.views.finding import warbands_only


def _terms(sheet: Sheet, action: str, subject: str) -> str:
    if action == "buy":
        return quotes.at_the_post(sheet, subject)
    item = quotes.item_on(sheet, subject) if action == "sell" else None
    return quotes.of_sale(sheet, item) if item else ""


@members_only
@require_POST
@warbands_only
def deal(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband, action = own_warband(request, id), request.POST.get("action", "")
    back = reverse("warband" if action in ("dues", "use") else "trading-post", args=[request.campaign.slug, id])

    def begin(operation: Operation) -> str:
        subject = request.POST.get("item", "")
        quotes.require_quoted(request.POST, _terms(OpenRoster(operation, warband.uuid).sheet, action, subject))
        sequence = dealings.deal(operation, warband, action, subject)
        if not sequence.finished:
            return sequence.get_absolute_url()
        if told := [line["text"] for story in sequence.runs.values_list("story", flat=True) for line in story]:
            offer_back(request, operation, " · ".join(told), to=back)
        return back

    return attempt(request, begin, back)
