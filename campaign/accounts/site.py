"""What the site admin decides: who may sign up, how much each may make, and who else is an admin."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.accounts.models import Site, User
from campaign.engine.errors import Refused

View = Callable[..., HttpResponse]


def admins_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.is_superuser:
            return render(request, "accounts/admins_only.html", status=403)
        return view(request, **arguments)

    return never_cache(login_required(guarded))


def site_settings() -> Site:
    return Site.objects.first() or Site(pk=1)


def sign_up_is_open() -> bool:
    return Site.objects.filter(open_sign_up=True).exists()


def set_sign_up(*, open: bool) -> None:
    Site.objects.update_or_create(pk=1, defaults={"open_sign_up": open})


@transaction.atomic
def set_admin(user: User, *, admin: bool) -> None:
    if not admin and is_last_admin(user):
        raise Refused(f"{user.username} is the site's only admin. Make someone else an admin first.")
    User.objects.filter(pk=user.pk).update(is_superuser=admin, is_staff=admin)


def is_last_admin(user: User) -> bool:
    """In a transaction this locks the admins' rows, so that two cannot step down at the same moment."""
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if transaction.get_connection().in_atomic_block:
        admins = admins.select_for_update()
    return list(admins.values_list("pk", flat=True)) == [user.pk]
