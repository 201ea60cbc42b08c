from django.contrib.auth import login
from django.http import HttpRequest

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
