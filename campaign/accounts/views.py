from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.accounts import first_admin, resetting
from campaign.accounts.allowances import RESETS, network_of
from campaign.accounts.forms import ChangePasswordForm, EmailForm, ForgottenForm, ResetForm, SignInForm, SignUpForm
from campaign.accounts.models import User
from campaign.accounts.sessions import sign_in, sign_up_or_in
from campaign.accounts.site import sign_up_is_open
from campaign.engine.errors import Refused


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ChangePasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and your other devices are signed out.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "sends_mail": resetting.sends_mail()})


@never_cache
@login_required
def email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(user, request.POST if request.method == "POST" else None, initial={"email": user.email})
    if form.is_valid():
        form.save()
        messages.success(request, f"Your e-mail address is {'saved' if user.email else 'removed'}.")
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form, "sends_mail": resetting.sends_mail()})


login = LoginView.as_view(
    template_name="accounts/login.html",
    form_class=SignInForm,
    redirect_authenticated_user=True,
    extra_context={
        "admin_awaited": first_admin.is_awaited,
        "sign_up_is_open": sign_up_is_open,
        "sends_mail": resetting.sends_mail,
    },
)


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(settings.LOGIN_REDIRECT_URL)
    if not sign_up_is_open():
        return render(request, "accounts/sign_up_closed.html", status=403)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_bound and sign_up_or_in(request, form):
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/sign_up.html", {"form": form})


@never_cache
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST if request.method == "POST" else None)
    if resetting.sends_mail() and form.is_valid():
        RESETS.spend(network_of(request))
        resetting.mail_links(form.cleaned_data["who"])
        # The same words whoever was named, so that the page tells nobody whose address is on file.
        messages.success(request, "If that account has an e-mail address, a link is on its way. It works for a day.")
        return redirect("login")
    return render(request, "accounts/forgotten.html", {"form": form, "sends_mail": resetting.sends_mail()})


@never_cache
def reset(request: HttpRequest, id: int, token: str) -> HttpResponse:
    user = resetting.holder_of(id, token)
    if user is None:
        return render(request, "accounts/reset_closed.html", status=404)
    form = ResetForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            sign_in(request, resetting.reset_password(id, token, form.cleaned_data["new_password"]))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Your password is changed, and your other devices are signed out.")
            return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/reset.html", {"form": form, "holder": user})


@never_cache
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_open(token):
        if request.user.is_superuser:  # a double tap, or the link opened again
            return redirect(settings.LOGIN_REDIRECT_URL)
        return render(request, "accounts/link_closed.html", status=404)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            sign_in(request, first_admin.make_first_admin(token, form))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/first_admin.html", {"form": form, "token": token})
