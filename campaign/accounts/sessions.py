from django.contrib.auth import login
from django.http import HttpRequest

from campaign.accounts.models import User


def sign_in(request: HttpRequest, user: User) -> None:
    """Start a session for someone who needs no password check, having just made the account."""
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
