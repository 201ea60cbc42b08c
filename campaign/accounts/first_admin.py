"""The one-time link that makes the first admin, so that no installation has a default password."""

import hashlib
import secrets

from django.db import transaction
from django.db.models import QuerySet

from campaign.accounts.forms import SignUpForm
from campaign.accounts.models import FirstAdminLink, User
from campaign.engine.errors import Refused


def issue_token() -> str | None:
    """A new token in place of any earlier one, or None when the site has an admin."""
    if _admin_exists():
        return None
    token = secrets.token_urlsafe(18)
    FirstAdminLink.objects.update_or_create(pk=1, defaults={"token_hash": _hashed(token)})
    return token


def is_awaited() -> bool:
    """A link has been printed, and nobody has an account yet."""
    return FirstAdminLink.objects.exists() and not User.objects.exists()


def is_open(token: str) -> bool:
    return _links(token).exists() and not _admin_exists()


@transaction.atomic
def make_first_admin(token: str, form: SignUpForm) -> User:
    # Of two requests at once, only one deletes the row.
    deleted, _ = _links(token).delete()
    if not deleted or _admin_exists():
        raise Refused("This link has just been used.")
    return form.save(admin=True)


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _links(token: str) -> QuerySet[FirstAdminLink]:
    return FirstAdminLink.objects.filter(token_hash=_hashed(token))


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
