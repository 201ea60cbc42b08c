"""The one-tap changes of the builder, the warrior's page and the trading post. Each returns to where it came from."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, View, attempt, members_only
from campaign.leagues.acting import Operation
from rosters import operations
from rosters.forms.founding import TapForm
from rosters.models import Warband
from rosters.presenters import quotes
from rosters.rules import legality, outfitting, recruiting
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.store import OpenRoster, roster_game, warband_rules
from rosters.views.finding import own_warband, tell_with_back, warbands_only

Given = dict[str, Any]
Change = Callable[[Operation, Warband, Given], None]
Quote = Callable[[Sheet, Given], str]


def _origin(request: CampaignRequest, warband: Warband) -> str:
    """`back` is "post", "builder" or a warrior's id. `equip` is the warrior whose armoury is open in the builder."""
    back, slug, home = request.POST.get("back", ""), request.campaign.slug, warband.get_absolute_url()
    with suppress(ValueError):  # a sword hired from the briefing
        return reverse(
            roster_game(warband_rules(request.campaign.stack)).side_route,
            args=[slug, UUID(request.POST.get("side", ""))],
        )
    if back == "post":
        return reverse("trading-post", args=[slug, warband.uuid])
    with suppress(ValueError):
        return reverse("warrior", args=[slug, warband.uuid, UUID(back)])
    with suppress(ValueError):
        buyer = UUID(request.POST.get("equip", ""))
        return f"{home}?equip={buyer}#w-{buyer}"
    return f"{home}#hire" if back == "builder" and "role" in request.POST else home


def tap(quote: Quote | None = None) -> Callable[[Change], View]:
    """`quote` gives the terms as they stand, or "" for a tap that the change itself will refuse."""
    return partial(_view, quote)


def _view(quote: Quote | None, change: Change) -> View:
    @members_only
    @require_POST
    @warbands_only
    def view(request: CampaignRequest, id: UUID) -> HttpResponse:
        warband, form = own_warband(request, id), TapForm(request.POST)
        origin = _origin(request, warband)

        def act(operation: Operation) -> str:
            if not form.is_valid():
                raise Refused("That form was incomplete. Reload the page and try again.")
            sheet = OpenRoster(operation, warband.uuid).sheet
            quotes.require_quoted(request.POST, quote(sheet, form.cleaned_data) if quote else "")
            change(operation, warband, form.cleaned_data)
            # The builder shows each change where it was made; elsewhere it may land out of sight.
            if not legality.is_draft(sheet):
                tell_with_back(request, operation, origin)
            return origin

        return attempt(request, act, origin)

    return view


def _named(sheet: Sheet, given: Given) -> Warrior | None:
    return next((warrior for warrior in sheet.roster.living if warrior.id == given["warrior"]), None)


def _fee(sheet: Sheet, given: Given) -> str:
    kind = recruiting.type_on_offer(sheet, given["type"], given["role"])
    return quotes.of_hire(sheet, kind.name, recruiting.fee(sheet, given["type"], kind))


@tap(_fee)
def hire(operation: Operation, warband: Warband, given: Given) -> None:
    count, kit = given["count"] or 1, given["kit"] or 0
    operations.hire(operation, warband, given["type"], role=given["role"], count=count, kit=kit)


def _one_more(sheet: Sheet, given: Given) -> str:
    group = _named(sheet, given)
    return quotes.of_reinforcement(sheet, recruiting.reinforcement(sheet, group)) if group else ""


@tap(_one_more)
def enlarge(operation: Operation, warband: Warband, given: Given) -> None:
    operations.enlarge_group(operation, warband, given["warrior"], given["count"] or 1)


def _dismissal(sheet: Sheet, given: Given) -> str:
    return quotes.of_dismissal(sheet, warrior) if (warrior := _named(sheet, given)) else ""


@tap(_dismissal)
def dismiss(operation: Operation, warband: Warband, given: Given) -> None:
    operations.dismiss(operation, warband, given["warrior"], given["count"], keep_gear=given["keep_gear"])


def _price(sheet: Sheet, given: Given) -> str:
    if not given["warrior"]:
        return quotes.at_the_post(sheet, given["type"])
    buyer = _named(sheet, given)
    ware = outfitting.ware(sheet, buyer, given["type"]) if buyer else None
    return quotes.of_ware(sheet, ware, buyer) if buyer and ware else ""


@tap(_price)
def buy(operation: Operation, warband: Warband, given: Given) -> None:
    operations.buy_for(operation, warband, given["warrior"], given["type"])


@tap()
def give_back(operation: Operation, warband: Warband, given: Given) -> None:
    operations.return_item(operation, warband, given["item"])


def _place(sheet: Sheet, given: Given) -> str:
    return quotes.of_place(sheet, item) if (item := quotes.item_on(sheet, given["item"])) else ""


@tap(_place)
def move(operation: Operation, warband: Warband, given: Given) -> None:
    operations.move_item(operation, warband, given["item"], given["warrior"])
