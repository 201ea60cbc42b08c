"""What django-axes asks of us: whose attempt it is, where it came from, and what to say to the locked out."""

import ipaddress
import unicodedata
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None = None) -> str:
    """Every spelling that would sign in to one account counts against that account."""
    typed = (credentials or request.POST).get("username") or ""
    return unicodedata.normalize("NFKC", typed.strip()[:150]).lower().replace("\0", "")[:150]


def client_address(request: HttpRequest) -> str | None:
    address = request.META.get("REMOTE_ADDR", "")
    if settings.BEHIND_PROXY:
        # The last address is the one that our own proxy added. The client may have made up the rest.
        address = request.headers.get("X-Forwarded-For", address).rpartition(",")[2]
    try:
        return str(ipaddress.ip_address(address.strip().partition("%")[0]))
    except ValueError:
        return None


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    context = {"minutes": seconds // 60, "next": request.POST.get("next", "")}
    response = render(request, "accounts/locked_out.html", context, status=429)
    response["Retry-After"] = seconds
    return response
