"""The site admin's pages. They show a campaign's name and organisers, and nothing of what is in it."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts import resetting
from campaign.accounts.models import Site, User
from campaign.accounts.site import admins_only, set_admin, set_sign_up, sign_up_is_open, site_settings
from campaign.engine.errors import Refused
from campaign.leagues.members.forms import AccountForm, LimitsForm
from campaign.leagues.members.operations import appoint_organiser, present
from campaign.leagues.models import Campaign, Member
from campaign.leagues.operations.invites import link_to
from campaign.packs.store import latest_versions, playable

PAGE = 30
SUGGESTED_NAMES = 500


@admins_only
@require_safe
def site(request: HttpRequest) -> HttpResponse:
    return _page(request)


@admins_only
@require_POST
def sign_up(request: HttpRequest) -> HttpResponse:
    open = request.POST.get("open") == "yes"
    set_sign_up(open=open)
    messages.success(request, "Anyone can now make an account." if open else "Making an account now needs an invite.")
    return redirect("site")


@admins_only
def limits(request: HttpRequest) -> HttpResponse:
    now = vars(site_settings())
    form = LimitsForm(request.POST if request.method == "POST" else None, initial=now)
    if form.is_valid():
        try:
            Site.objects.update_or_create(pk=1, defaults=form.changes(now))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The limits are saved.")
            return redirect("site")
    return render(request, "leagues/members/limits.html", {"form": form})


@admins_only
def password_link(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # a reload of the page that answered the form
        return redirect("site")
    form = AccountForm(request.POST, auto_id="link_%s")
    if not form.is_valid():
        return _page(request, link_form=form)
    user = form.cleaned_data["username"]
    context = {"holder": user, "link": link_to(request, resetting.reset_path(user))}
    return render(request, "leagues/members/password_link.html", context)


@admins_only
@require_POST
def try_mail(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    try:
        resetting.mail_trial(user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"The mail server took a message for {user.email}. See that it arrives.")
    return redirect("site")


@admins_only
def admins(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # a reload of the page that answered the form
        return redirect("site")
    form = AccountForm(request.POST, auto_id="admin_%s")
    if form.is_valid():
        user, admin = form.cleaned_data["username"], "remove" not in request.POST
        try:
            set_admin(user, admin=admin)
        except Refused as refusal:
            form.add_error("username", str(refusal))
        else:
            messages.success(request, f"{user.username} is {'now' if admin else 'no longer'} a site admin.")
            return redirect("account" if user == request.user and not admin else "site")
    return _page(request, admin_form=form)


@admins_only
def appoint(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, slug=slug)
    form = AccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        member = appoint_organiser(campaign, form.cleaned_data["username"])
        messages.success(request, f"{member} is an organiser of {campaign}.")
        return redirect("site")
    organisers = present(campaign).filter(role=Member.Role.ORGANISER)
    context = {"campaign": campaign, "organisers": organisers, "form": form, "usernames": _usernames()}
    return render(request, "leagues/members/appoint.html", context)


def _page(
    request: HttpRequest, link_form: AccountForm | None = None, admin_form: AccountForm | None = None
) -> HttpResponse:
    search = request.GET.get("search", "").replace("\0", "").strip()[:80]
    campaigns = Campaign.objects.filter(name__icontains=search, chain__arrival=None).order_by("archived", "name", "pk")
    page = Paginator(campaigns, PAGE).get_page(request.GET.get("page"))
    shown = list(page)
    members = Member.objects.filter(campaign__in=shown, role=Member.Role.ORGANISER, left=False).select_related("user")
    context = {
        "sign_up_is_open": sign_up_is_open(),
        "sends_mail": resetting.sends_mail(),
        "mail_host": settings.EMAIL_HOST,
        "admins": User.objects.filter(is_superuser=True, is_active=True).order_by("username"),
        "usernames": _usernames(),
        "link_form": link_form or AccountForm(auto_id="link_%s"),
        "admin_form": admin_form or AccountForm(auto_id="admin_%s"),
        "packs": playable(latest_versions()),
        "search": search,
        "page": page,
        "campaigns": [(each, [member for member in members if member.campaign_id == each.pk]) for each in shown],
    }
    return render(request, "leagues/members/site.html", context)


def _usernames() -> list[str]:
    return list(User.objects.order_by("username").values_list("username", flat=True)[:SUGGESTED_NAMES])
