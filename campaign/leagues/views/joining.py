from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.accounts.forms import SignInForm, SignUpForm
from campaign.accounts.models import User
from campaign.accounts.sessions import sign_in
from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, members_only, organisers_only
from campaign.leagues.campaigns import join_campaign, setting_names
from campaign.leagues.invites import invite_link
from campaign.leagues.models import Invite, Member


@members_only
@organisers_only
@require_safe
def invite(request: CampaignRequest) -> HttpResponse:
    context = {
        "tab": "league",
        "link": invite_link(request, request.campaign),
        "members": Member.objects.filter(campaign=request.campaign).select_related("user").order_by("pk"),
    }
    return render(request, "leagues/invite.html", context)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    found = Invite.objects.filter(token=token, revoked=None).select_related("campaign").first()
    if found is None:
        return render(request, "leagues/invite_closed.html", status=404)
    campaign = found.campaign
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if request.method == "POST":
        if not request.user.is_authenticated:
            _enter(request, form)
        if request.user.is_authenticated:
            join_campaign(campaign, request.user)
            return redirect("my-entrant", campaign.slug)
    members = list(Member.objects.filter(campaign=campaign, user__isnull=False).select_related("user"))
    if any(member.user_id == request.user.pk for member in members):
        return redirect(campaign)
    context = {
        "campaign": campaign,
        "setting": setting_names(campaign)[campaign.setting],
        "members": members,
        "organisers": [member for member in members if member.organises],
        "form": form,
    }
    return render(request, "leagues/join.html", context)


def _enter(request: HttpRequest, form: SignUpForm) -> None:
    """Make the account, or sign in if it exists. A retry after a lost reply thus gets in, like a returning player."""
    if form.is_valid():
        try:
            return sign_in(request, form.save())
        except Refused as refusal:
            form.add_error("username", str(refusal))
    returning = SignInForm(request, request.POST)
    name = request.POST.get("username", "").strip()
    if name.isprintable() and User.objects.named(name).exists() and returning.is_valid():
        login(request, returning.get_user())
    return None
