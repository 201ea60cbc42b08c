"""The links that bring people in, at an address that their phones can reach."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from campaign.engine.errors import Refused
from campaign.leagues.acting import ARCHIVED, Operation
from campaign.leagues.models import Campaign, Invite, Member

INVITED_ROLES = (Member.Role.PLAYER, Member.Role.SPECTATOR)


@dataclass(frozen=True)
class InviteLink:
    url: str
    reaches_phones: bool

    @property
    def qr_code(self) -> SafeString:
        # Black on white in either colour scheme: many cameras cannot read an inverted code.
        code = segno.make(self.url, micro=False)
        return mark_safe(code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None))


def usable_invites() -> QuerySet[Invite]:
    return Invite.objects.filter(revoked=None, campaign__archived=False).select_related("campaign", "seat")


def invite_link(
    request: HttpRequest, campaign: Campaign, role: str = Member.Role.PLAYER, seat: Member | None = None
) -> InviteLink | None:
    invite = usable_invites().filter(campaign=campaign, role=role, seat=seat).order_by("pk").last()
    return link_to(request, invite.get_absolute_url()) if invite else None


def link_in_words(campaign: Campaign, role: str = Member.Role.PLAYER, seat: Member | None = None) -> str:
    """Enough to tell it from an earlier one, which someone else may have replaced and handed out."""
    invite = Invite.objects.filter(campaign=campaign, role=role, seat=seat, revoked=None).order_by("pk").last()
    return f"A link that ends in {invite.token[-4:]}" if invite else "No link"


def renew_invite(operation: Operation, role: str = Member.Role.PLAYER, seat: Member | None = None) -> None:
    """Make a link in place of any earlier one: for players, for spectators, or to take over one kept seat."""
    operation.require_organiser()
    if operation.campaign.archived:
        raise Refused(ARCHIVED)
    _check_role(role)
    if seat and not Member.objects.filter(campaign=operation.campaign, pk=seat.pk, user=None, left=False).exists():
        raise Refused("Only a seat that is kept for someone with no account can be taken over.")
    _replace(operation, role, seat)


def revoke_invite(operation: Operation, role: str = Member.Role.PLAYER, seat: Member | None = None) -> None:
    operation.require_organiser()
    _check_role(role)
    if _revoke(campaign=operation.campaign, role=role, seat=seat):
        _log(operation, role, seat, "revoked")


def renew_open_invites(operation: Operation) -> None:
    """Replace the links that anyone can join by."""
    operation.require_organiser()
    for role in INVITED_ROLES:
        if Invite.objects.filter(campaign=operation.campaign, role=role, seat=None, revoked=None).exists():
            _replace(operation, role, None)


def close_seat_invites(seat: Member) -> None:
    _revoke(seat=seat)


def _check_role(role: str) -> None:
    if role not in INVITED_ROLES:
        raise Refused("An invite is for players or for spectators.")


def _replace(operation: Operation, role: str, seat: Member | None) -> None:
    replaced = _revoke(campaign=operation.campaign, role=role, seat=seat)
    Invite.objects.create(campaign=operation.campaign, role=role, seat=seat)
    _log(operation, role, seat, "renewed" if replaced else "made")


def _revoke(**which: object) -> int:
    return Invite.objects.filter(revoked=None, **which).update(revoked=timezone.now())


def _log(operation: Operation, role: str, seat: Member | None, done: str) -> None:
    whose = "a kept seat" if seat else f"{role}s"
    operation.ledger.log("people", f"The invite for {whose} is {done}", about=[seat.uuid] if seat else [])


def link_to(request: HttpRequest, path: str) -> InviteLink:
    """For showing to the person who asked. A link that is sent to someone else must not trust the request's host."""
    if not _is_loopback(request.get_host()):
        return InviteLink(request.build_absolute_uri(path), reaches_phones=True)
    if address := settings.PUBLIC_URL or settings.LAN_URL:
        return InviteLink(address.rstrip("/") + path, reaches_phones=True)
    return InviteLink(request.build_absolute_uri(path), reaches_phones=False)


def _is_loopback(host: str) -> bool:
    name = urlsplit(f"//{host}").hostname or ""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
