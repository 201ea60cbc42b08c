"""The one-tap changes of the builder, the warrior's page and the trading post. Each returns to where it came from."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, View, attempt, members_only
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from rosters import operations
from rosters.forms import TapForm
from rosters.models import Warband
from rosters.views.finding import own_warband, warbands_only

Given = dict[str, Any]


def _origin(request: CampaignRequest, warband: Warband) -> str:
    """`back` is "post", "builder" or a warrior's id. `equip` is the warrior whose armoury is open in the builder."""
    back, slug, home = request.POST.get("back", ""), request.campaign.slug, warband.get_absolute_url()
    with suppress(ValueError):  # a sword hired from the briefing
        return reverse("side", args=[slug, UUID(request.POST.get("side", ""))])
    if back == "post":
        return reverse("trading-post", args=[slug, warband.uuid])
    with suppress(ValueError):
        return reverse("warrior", args=[slug, warband.uuid, UUID(back)])
    with suppress(ValueError):
        buyer = UUID(request.POST.get("equip", ""))
        return f"{home}?equip={buyer}#w-{buyer}"
    return f"{home}#hire" if back == "builder" and "role" in request.POST else home


def tap(change: Callable[[Operation, Warband, Given], None]) -> View:
    @members_only
    @require_POST
    @warbands_only
    def view(request: CampaignRequest, id: UUID) -> HttpResponse:
        warband, form = own_warband(request, id), TapForm(request.POST)
        origin = _origin(request, warband)

        def act(operation: Operation) -> str:
            if not form.is_valid():
                raise Refused("That form was incomplete. Reload the page and try again.")
            change(operation, warband, form.cleaned_data)
            # The builder shows each change where it was made; elsewhere it may land out of sight.
            if warband.entrant.status != Entrant.Status.DRAFT:
                entry = operation.ledger.chain.entries.latest("number")
                messages.success(request, " ".join([f"{entry.sentence}.", *(line.text for line in entry.lines)]))
            return origin

        return attempt(request, act, origin)

    return view


@tap
def hire(operation: Operation, warband: Warband, given: Given) -> None:
    count, kit = given["count"] or 1, given["kit"] or 0
    operations.hire(operation, warband, given["type"], role=given["role"], count=count, kit=kit)


@tap
def enlarge(operation: Operation, warband: Warband, given: Given) -> None:
    operations.enlarge_group(operation, warband, given["warrior"], given["count"] or 1)


@tap
def dismiss(operation: Operation, warband: Warband, given: Given) -> None:
    operations.dismiss(operation, warband, given["warrior"], given["count"], keep_gear=given["keep_gear"])


@tap
def buy(operation: Operation, warband: Warband, given: Given) -> None:
    operations.buy_for(operation, warband, given["warrior"], given["type"])


@tap
def give_back(operation: Operation, warband: Warband, given: Given) -> None:
    operations.return_item(operation, warband, given["item"])


@tap
def move(operation: Operation, warband: Warband, given: Given) -> None:
    operations.move_item(operation, warband, given["item"], given["warrior"])
