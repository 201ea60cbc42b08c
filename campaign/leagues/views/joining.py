from typing import cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts.allowances import WRONG_INVITES, network_of
from campaign.accounts.forms import SignUpForm
from campaign.accounts.models import User
from campaign.accounts.sessions import sign_up_or_in
from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, attempt, housekeeping, members_only, organisers_only
from campaign.leagues.acting import Operation
from campaign.leagues.members.joining import accept_invite
from campaign.leagues.members.operations import present
from campaign.leagues.models import Invite, Member
from campaign.leagues.operations.campaigns import setting_names
from campaign.leagues.operations.invites import (
    INVITED_ROLES,
    invite_link,
    link_in_words,
    renew_invite,
    revoke_invite,
    usable_invites,
)
from campaign.web.forms import require_seen


@members_only
@organisers_only
@require_safe
def invite(request: CampaignRequest) -> HttpResponse:
    role = request.GET.get("for", Member.Role.PLAYER)
    if role not in INVITED_ROLES:
        raise Http404
    context = {
        "tab": "settings",
        "role": role,
        "roles": INVITED_ROLES,
        "link": invite_link(request, request.campaign, role),
        "confirms": link_in_words(request.campaign, role),
        "members": present(request.campaign).order_by("pk"),
    }
    return render(request, "leagues/invite.html", context)


@housekeeping
@organisers_only
@require_POST
def change_invite(request: CampaignRequest) -> HttpResponse:
    role = request.POST.get("role", "")
    back = reverse("invite", args=[request.campaign.slug], query={"for": role} if role in INVITED_ROLES else None)

    def save(operation: Operation) -> str:
        if role in INVITED_ROLES:
            require_seen(request, link_in_words(operation.campaign, role), "The invite")
        if "revoke" in request.POST:
            revoke_invite(operation, role)
            messages.success(request, "That link no longer works. Those who joined by it stay.")
        else:
            renew_invite(operation, role)
            messages.success(request, f"This link is new. Any earlier one for {role}s no longer works.")
        return back

    return attempt(request, save, back)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    found = usable_invites().filter(token=token).first()
    members = Member.objects.filter(user_id=request.user.pk or 0, campaign__invites__token=token)
    own = members.select_related("campaign").first()
    # A member needs no invite, unless it is to take over a kept seat.
    if own and not own.left and not (found and found.seat):
        if own.spectates and found and found.role == Member.Role.PLAYER:
            messages.info(request, "You are a spectator here. To play, ask an organiser to make you a player.")
        return redirect(own.campaign)
    WRONG_INVITES.require_left(network_of(request))
    if found is None:
        # A link that has been replaced is no guess: a whole club may be holding it.
        if not Invite.objects.filter(token=token).exists():
            WRONG_INVITES.spend(network_of(request))
        return _closed(request)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (request.user.is_authenticated or sign_up_or_in(request, form)):
        try:
            member = accept_invite(found, cast(User, request.user))
        except Refused:
            return _closed(request)
        return redirect("campaign" if member.spectates else "my-entrant", found.campaign.slug)
    return _page(request, found, form, returning=own is not None)


def _closed(request: HttpRequest) -> HttpResponse:
    return render(request, "leagues/invite_closed.html", status=404)


def _page(request: HttpRequest, found: Invite, form: SignUpForm, *, returning: bool) -> HttpResponse:
    campaign = found.campaign
    members = list(present(campaign))
    context = {
        "invite": found,
        "campaign": campaign,
        "setting": setting_names(campaign)[campaign.setting],
        "members": members,
        "organisers": [member for member in members if member.organises],
        "entrants": found.seat.entrants.order_by("name") if found.seat else [],
        "returning": returning,
        "builds": found.role == Member.Role.PLAYER and not (found.seat or returning),
        "form": form,
    }
    return render(request, "leagues/join.html", context)
