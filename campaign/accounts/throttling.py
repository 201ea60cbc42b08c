"""What django-axes asks of us: whose attempt it is, where it came from, and what to say to the locked out."""

import unicodedata
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None = None) -> str:
    """Every spelling that would sign in to one account counts against that account."""
    typed = (credentials or request.POST).get("username") or ""
    return unicodedata.normalize("NFKC", typed.strip()[:150]).lower().replace("\0", "")[:150]


def client_address(request: HttpRequest) -> str | None:
    """With IPv6 one household has a whole /64, so that counts as one address."""
    address = request.META.get("REMOTE_ADDR", "")
    if settings.BEHIND_PROXY:
        # The last address is the one that our own proxy added. The client may have made up the rest.
        address = request.headers.get("X-Forwarded-For", address).rpartition(",")[2]
    try:
        found = ip_address(address.strip().partition("%")[0])
    except ValueError:
        return None
    if isinstance(found, IPv6Address):
        return str(found.ipv4_mapped or ip_network((found, 64), strict=False).network_address)
    return str(found)


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    context = {"minutes": seconds // 60, "next": request.POST.get("next", "")}
    response = render(request, "accounts/locked_out.html", context, status=429)
    response["Retry-After"] = seconds
    return response
