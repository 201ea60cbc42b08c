from typing import cast

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.accounts import first_admin
from campaign.accounts.forms import ChangePasswordForm, SignUpForm
from campaign.accounts.models import User
from campaign.accounts.sessions import sign_in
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
    return render(request, "accounts/account.html", {"form": form})


@never_cache
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_open(token):
        if request.user.is_superuser:  # a double tap, or the link opened again
            return redirect("home")
        return render(request, "accounts/link_closed.html", status=404)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            sign_in(request, first_admin.make_first_admin(token, form))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("home")
    return render(request, "accounts/first_admin.html", {"form": form})
