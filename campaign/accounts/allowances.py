"""How often something may be done. The counts are in the database, so that every process shares them.

A club shares one address, so each allowance for an address has room for 40 people who all need a second try.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from campaign.accounts.models import Usage
from campaign.accounts.throttling import client_address


class Throttled(Exception):
    """Becomes a page that says how long to wait."""

    def __init__(self, message: str, until: datetime) -> None:
        super().__init__(message)
        self.seconds = max(1, ceil((until - timezone.now()).total_seconds()))


@dataclass(frozen=True)
class Allowance:
    """`most` uses in a `period`, which starts at the first of them."""

    name: str
    most: int
    period: timedelta
    refusal: str

    def spend(self, who: str) -> None:
        now = timezone.now()
        Usage.objects.filter(until__lte=now).delete()
        usage, _ = Usage.objects.get_or_create(key=self._key(who), defaults={"until": now + self.period})
        # One statement, so that two processes cannot both take the last use.
        if not Usage.objects.filter(pk=usage.pk, count__lt=self.most).update(count=F("count") + 1):
            self.require_left(who)

    def require_left(self, who: str) -> None:
        if spent := Usage.objects.filter(key=self._key(who), count__gte=self.most, until__gt=timezone.now()).first():
            raise Throttled(self.refusal.format(most=self.most), spent.until)

    def _key(self, who: str) -> str:
        return salted_hmac(self.name, who, algorithm="sha256").hexdigest()


HOUR = timedelta(hours=1)
SIGN_UPS = Allowance("sign-up", 100, HOUR, "{most} accounts have been made from this network within an hour.")
RESETS = Allowance("reset", 100, HOUR, "{most} password links have been asked for from this network within an hour.")
IMPORTS = Allowance("import", 20, HOUR, "You have sent {most} campaign files within an hour.")
# Or whoever picks up a phone that is signed in could guess its password at leisure.
WRONG_CONFIRMATIONS = Allowance("confirm", 8, timedelta(minutes=10), "Your password was given wrongly {most} times.")
# django-axes guards each name. This stops one guess being tried on every name, at a slow hash each.
WRONG_PASSWORDS = Allowance(
    "password", 200, timedelta(minutes=10), "{most} wrong names or passwords have been tried from this network."
)
WRONG_INVITES = Allowance(
    "invite", 200, timedelta(minutes=10), "{most} invite links that do not exist have been tried from this network."
)


def network_of(request: HttpRequest) -> str:
    return client_address(request) or ""


class ThrottledMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Throttled):
            return None
        context = {"refusal": exception, "minutes": ceil(exception.seconds / 60)}
        response = render(request, "429.html", context, status=429)
        response["Retry-After"] = exception.seconds
        add_never_cache_headers(response)
        return response
