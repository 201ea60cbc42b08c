"""Forms that are a button and a field or two. Each says what it is for in `do`."""

import re
from collections.abc import Callable, Iterable, Mapping

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, attempt
from campaign.leagues.acting import Operation
from events.operations.back import back_of
from events.rules.state import Report
from events.terrain.hexes import Hex

LONGEST_MESSAGE = 140


class Sent:
    """The fields of a tap, refused clearly if they are not what its page would send."""

    def __init__(self, request: CampaignRequest) -> None:
        self.fields = request.POST

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    def on(self, name: str = "on") -> bool:
        return self.text(name) == "yes"

    def number(self, name: str) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", self.text(name).strip()):
            raise Refused(f"The {name} must be a whole number.")
        return int(self.text(name))

    def hex(self, name: str = "at") -> Hex:
        try:
            return Hex.parse(self.text(name))
        except ValueError as error:
            raise Refused(str(error)) from None


def tap(request: CampaignRequest, taps: Mapping[str, Callable[[Operation], object]], back: str) -> HttpResponse:
    """A tap that returns an address goes there, and any other goes `back`."""

    def chosen(operation: Operation) -> str:
        if request.POST.get("do") not in taps:
            raise Refused("That form was incomplete. Reload the page and try again.")
        onward = taps[request.POST["do"]](operation)
        return onward if isinstance(onward, str) else back

    return attempt(request, chosen, back)


def tell(request: CampaignRequest, operation: Operation, realm: str, reports: Iterable[Report], to: str) -> None:
    """Say what came of it, from the first report that the realm may read. Any Back leads `to` a page."""
    if report := next((each for each in reports if each.audience is None or realm in each.audience), None):
        notes = [line for line in report.lines if line.kind == "note" and line.tone != "plain"][:1]
        text = " ".join([f"{report.title.removesuffix('.')}.", *(line.text for line in notes)])
        level = messages.WARNING if notes and notes[0].tone == "bad" else messages.SUCCESS
        back = back_of(operation.member, realm, operation.ledger.action, to)
        text = text if len(text) <= LONGEST_MESSAGE else f"{text[:LONGEST_MESSAGE]}…"
        messages.add_message(request, level, text, extra_tags=back.url if back else "")


def within_campaign(request: CampaignRequest, address: str) -> str:
    """An address that a form sent, or else the map's."""
    inside = address.startswith(request.campaign.get_absolute_url()) and address.isprintable()
    return address if inside else reverse("map", args=[request.campaign.slug])
