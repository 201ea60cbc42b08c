"""The guard on every campaign page, and the way a form becomes an operation."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation, acting
from campaign.leagues.models import Campaign, Member
from campaign.ledger.hashing import digest
from campaign.ledger.writing import AlreadyDone

View = Callable[..., HttpResponse]


class CampaignRequest(HttpRequest):
    member: Member
    campaign: Campaign


def members_only(view: View) -> View:
    """Takes the URL's `slug` and sets `request.member` and `request.campaign`. Strangers get 404."""

    @wraps(view)
    def guarded(request: CampaignRequest, slug: str, **arguments: Any) -> HttpResponse:
        seats = Member.objects.select_related("campaign")
        request.member = get_object_or_404(seats, campaign__slug=slug, user_id=request.user.pk)
        request.campaign = request.member.campaign
        with timezone.override(request.campaign.time_zone):
            return view(request, **arguments)

    return never_cache(login_required(guarded))


def organisers_only(view: View) -> View:
    """Goes under `members_only`."""

    @wraps(view)
    def guarded(request: CampaignRequest, **arguments: Any) -> HttpResponse:
        if not request.member.organises:
            raise PermissionDenied("Only an organiser can open that page.")
        return view(request, **arguments)

    return guarded


def form_key(request: HttpRequest) -> str:
    """The form's one-time key joined with what was sent, so that two different taps on one page both apply."""
    if not request.POST.get("key"):
        raise Refused("That form was incomplete. Reload the page and try again.")
    sent = sorted((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    return digest(json.dumps([request.user.pk, request.path, sent]))


def perform(request: CampaignRequest, action: Callable[[Operation], str]) -> HttpResponse:
    """Run `action` once however often the form arrives, and go to the URL it returns. May raise `Refused`."""
    try:
        with acting(request.member, form_key(request)) as operation:
            location = operation.ledger.location = action(operation)
    except AlreadyDone as done:
        location = done.location
    return HttpResponseRedirect(location)


def attempt(request: CampaignRequest, action: Callable[[Operation], str], back: str) -> HttpResponse:
    """`perform` for a form with nothing typed in it: a refusal is shown on the page at `back`."""
    try:
        return perform(request, action)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return HttpResponseRedirect(back)
