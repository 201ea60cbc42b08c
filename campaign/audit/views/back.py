from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign.leagues.access import CampaignRequest, attempt, members_only
from campaign.leagues.acting import Operation
from campaign.leagues.operations.back import go_back


@members_only
@require_POST
def take_back(request: CampaignRequest, number: int) -> HttpResponse:
    to = request.GET.get("to", "")
    if not (to.startswith("/") and to.isprintable() and url_has_allowed_host_and_scheme(to, allowed_hosts=None)):
        to = reverse("log", args=[request.campaign.slug])

    def undo_it(operation: Operation) -> str:
        messages.success(request, go_back(operation, number, request.GET.get("hash", "")).sentence)
        return to

    return attempt(request, undo_it, to)
