"""Signing in, and what becomes of a form that is sent while signed out."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from campaign.accounts.allowances import SIGN_UPS, network_of
from campaign.accounts.forms import SignInForm, SignUpForm
from campaign.accounts.models import User
from campaign.engine.errors import Refused


def sign_in(request: HttpRequest, user: User) -> None:
    """Start a session for someone who needs no password check, having just chosen the password."""
    login(request, user, backend="campaign.accounts.backends.PasswordBackend")


def sign_up_or_in(request: HttpRequest, form: SignUpForm) -> bool:
    """Make the account, or sign in if it exists. A retry after a lost reply thus gets in, like a returning player."""
    if form.is_valid():
        SIGN_UPS.spend(network_of(request))
        try:
            sign_in(request, form.save())
        except Refused as refusal:
            form.add_error("username", str(refusal))
        else:
            return True
    returning = SignInForm(request, request.POST)
    name = request.POST.get("username", "").strip()
    if name.isprintable() and User.objects.named(name).exists() and returning.is_valid():
        login(request, returning.get_user())
        return True
    return False


class SignedOutMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "GET" and response.status_code == 405:
            response.content = render(request, "405.html").content
        elif request.method == "POST" and response.get("Location", "").startswith(f"{reverse('login')}?next="):
            messages.warning(request, "You were signed out, so that was not saved. Sign in, and then try it again.")
            page = request.headers.get("Referer", "")
            if url_has_allowed_host_and_scheme(page, request.get_host()):
                return redirect_to_login(urlsplit(page)._replace(scheme="", netloc="").geturl())
        return response
