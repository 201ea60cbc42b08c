"""Links that set a new password. One stops working after a day, or when its account signs in or changes password."""

import logging
from datetime import timedelta

from axes.utils import reset as lift_locks
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.engine.errors import Refused

BETWEEN_MAILS = timedelta(minutes=5)
MOST_ACCOUNTS_AN_ADDRESS = 5

logger = logging.getLogger(__name__)


def site_address() -> str:
    """Never the request's `Host`: whoever asks for a link could point it at a server of their own."""
    return str(settings.PUBLIC_URL or settings.LAN_URL).rstrip("/")


def sends_mail() -> bool:
    return bool(settings.EMAIL_HOST and site_address())


def reset_path(user: User) -> str:
    return reverse("reset-password", args=[user.pk, default_token_generator.make_token(user)])


def holder_of(id: int, token: str) -> User | None:
    user = User.objects.filter(pk=id, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None


@transaction.atomic
def reset_password(id: int, token: str, password: str) -> User:
    # Of two requests at once, the second finds the password changed and the link dead.
    user = User.objects.select_for_update().filter(pk=id, is_active=True).first()
    if user is None or not default_token_generator.check_token(user, token):
        raise Refused("This link has just been used.")
    user.set_password(password)
    user.save(update_fields=["password"])
    forget_attempts(user)
    return user


def forget_attempts(user: User) -> None:
    lift_locks(username=user.username.lower())


def mail_links(who: str) -> None:
    """Send a link to each account that `who`, a username or an address, names."""
    named = Q(pk__in=User.objects.named(who)) | Q(email__iexact=who)
    users = User.objects.filter(named, is_active=True).exclude(email="").order_by("pk")
    now = timezone.now()
    due = Q(reset_sent=None) | Q(reset_sent__lte=now - BETWEEN_MAILS)
    for user in users[:MOST_ACCOUNTS_AN_ADDRESS]:
        if User.objects.filter(due, pk=user.pk).update(reset_sent=now):
            context = {"name": user.username, "site": site_address(), "path": reset_path(user)}
            try:
                send(user, "Set a new Wyrdledger password", render_to_string("accounts/reset_mail.txt", context))
            except Refused as refusal:
                User.objects.filter(pk=user.pk, reset_sent=now).update(reset_sent=user.reset_sent)
                logger.error("A password link for %s was not sent. %s", user.username, refusal)


def mail_trial(user: User) -> None:
    """Lets an admin find out that the mail server's details are wrong before a player does."""
    if not sends_mail():
        raise Refused("This site is not set up to send e-mail.")
    if not user.email:
        raise Refused("Add an e-mail address to your own account first.")
    send(user, "Wyrdledger can send e-mail", f"Players of {site_address()} can reset their passwords by e-mail.\n")


def send(user: User, subject: str, text: str) -> None:
    try:
        send_mail(subject, text, None, [user.email])
    except (OSError, ValueError) as error:
        raise Refused(f"The mail server {settings.EMAIL_HOST} did not take the message: {error}") from error
