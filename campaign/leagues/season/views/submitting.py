"""What the season's forms share."""

from collections.abc import Callable

from django import forms
from django.http import HttpResponse, QueryDict

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, perform
from campaign.leagues.acting import Operation

FORM_METHODS = ["GET", "HEAD", "POST"]


def posted(request: CampaignRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def submit(request: CampaignRequest, form: forms.Form, action: Callable[[Operation], str]) -> HttpResponse | None:
    """Perform a valid form. None means that it is to be shown, with any refusal on it and what was typed kept."""
    if form.is_valid():
        try:
            return perform(request, action)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return None


def require_unchanged(request: CampaignRequest, now: object, refusal: str) -> None:
    """A form's `based_on` says what its page showed, so that a stale tab cannot write over something newer."""
    if request.POST.get("based_on", str(now)) != str(now):
        raise Refused(refusal)
