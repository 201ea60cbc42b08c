"""The link that brings players in, at an address that their phones can reach."""

from dataclasses import dataclass
from ipaddress import ip_address

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from campaign.leagues.models import Campaign, Invite


@dataclass(frozen=True)
class InviteLink:
    url: str
    reaches_phones: bool

    @property
    def qr_code(self) -> SafeString:
        # Black on white in either colour scheme: many cameras cannot read an inverted code.
        code = segno.make(self.url, micro=False)
        return mark_safe(code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None))


def invite_link(request: HttpRequest, campaign: Campaign) -> InviteLink | None:
    invite = Invite.objects.filter(campaign=campaign, revoked=None).order_by("pk").last()
    if invite is None:
        return None
    path = invite.get_absolute_url()
    if not _is_loopback(request.get_host()):
        return InviteLink(request.build_absolute_uri(path), reaches_phones=True)
    if address := settings.PUBLIC_URL or settings.LAN_URL:
        return InviteLink(address.rstrip("/") + path, reaches_phones=True)
    return InviteLink(request.build_absolute_uri(path), reaches_phones=False)


def _is_loopback(host: str) -> bool:
    name, _ = split_domain_port(host)
    try:
        return ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name == "localhost"
