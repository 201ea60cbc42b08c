"""The guard on every campaign page, and the way a form becomes an operation."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from campaign.engine.errors import Refused
from campaign.leagues.acting import ARCHIVED, SPECTATING, Operation, acting
from campaign.leagues.ahead import working_ahead
from campaign.leagues.models import Campaign, Member
from campaign.ledger.hashing import digest
from campaign.ledger.writing import AlreadyDone

View = Callable[..., HttpResponse]
FORM_METHODS = ["GET", "HEAD", "POST"]


class CampaignRequest(HttpRequest):
    member: Member
    campaign: Campaign
    housekeeping: bool


def members_only(view: View) -> View:
    """Takes the URL's `slug` and sets `request.member` and `request.campaign`. Strangers get 404.

    Someone who has left is a stranger. No form gets through from a spectator, or into an archived campaign.
    """
    return _guard(view, housekeeping=False)


def housekeeping(view: View) -> View:
    """In place of `members_only`, for a change to who belongs or who may look. Spectators and archives allow those."""
    return _guard(view, housekeeping=True)


def _guard(view: View, *, housekeeping: bool) -> View:
    @wraps(view)
    def guarded(request: CampaignRequest, slug: str, **arguments: Any) -> HttpResponse:
        members = Member.objects.select_related("campaign__chain")
        request.member = get_object_or_404(members, campaign__slug=slug, user_id=request.user.pk, left=False)
        request.campaign, request.housekeeping = request.member.campaign, housekeeping
        if request.method not in ("GET", "HEAD") and not housekeeping and not request.member.may_play:
            return _read_only(request)
        with timezone.override(request.campaign.time_zone):
            return view(request, **arguments)

    return never_cache(login_required(guarded))


def players_only(view: View) -> View:
    """Goes under `members_only`, on a page that is nothing but a form: nobody should fill one in only to be refused."""

    @wraps(view)
    def guarded(request: CampaignRequest, **arguments: Any) -> HttpResponse:
        return view(request, **arguments) if request.member.may_play else _read_only(request)

    return guarded


def _read_only(request: CampaignRequest) -> HttpResponse:
    reason = ARCHIVED if request.campaign.archived else SPECTATING
    return render(request, "leagues/members/read_only.html", {"reason": reason}, status=403)


def organisers_only(view: View) -> View:
    """Goes under `members_only`."""

    @wraps(view)
    def guarded(request: CampaignRequest, **arguments: Any) -> HttpResponse:
        if not request.member.organises:
            raise PermissionDenied("Only an organiser can open that page.")
        return view(request, **arguments)

    return guarded


def paired_games_only(view: View) -> View:
    """Goes last under `members_only`, on what a game that runs its own rounds has no use for."""

    @wraps(view)
    def guarded(request: CampaignRequest, **arguments: Any) -> HttpResponse:
        if game := request.campaign.game.self_run:
            messages.warning(request, "This game begins its own rounds and battles, and nobody is paired.")
            return redirect(game.desk if request.member.organises else game.home, request.campaign.slug)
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

    def apply() -> str:
        with acting(request.member, form_key(request), housekeeping=request.housekeeping) as operation:
            operation.ledger.location = action(operation)
        return operation.ledger.location

    try:
        location = working_ahead(apply)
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
