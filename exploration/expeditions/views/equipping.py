"""The team's own gear: buying, handing out, selling and trading."""

from itertools import groupby
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from campaign.web.forms import INCOMPLETE, require_seen
from exploration.expeditions.league import home_of
from exploration.expeditions.operations import teams
from exploration.expeditions.presenters import quotes
from exploration.expeditions.rules import gear
from exploration.expeditions.views.finding import (
    expedition_rules,
    own_team,
    say_what_was_logged,
    team_context,
)
from exploration.models import Sequence
from exploration.sequences import trading
from rosters.models import Warband
from rosters.operations.amending import Amendment
from rosters.rules import outfitting
from rosters.store import load_sheet


@members_only
@require_http_methods(FORM_METHODS)
def team_gear(request: CampaignRequest, id: UUID) -> HttpResponse:
    team, sent = own_team(request, id), request.POST

    def deal(operation: Operation) -> str:
        now = Amendment(operation, team)
        if "buy" in sent:
            require_seen(request, quotes.prices(now.sheet), "The price list")
            teams.buy(operation, team, sent["buy"], None)
        elif sent.keys() & {"sell", "to"}:
            item = now.item(sent.get("item", ""))
            require_seen(request, quotes.item(now.sheet, item), item.name)
            if "sell" in sent:
                teams.sell(operation, team, item.id)
            else:
                teams.move(operation, team, item.id, sent["to"] or None)
        else:
            raise Refused(INCOMPLETE)
        say_what_was_logged(request, operation, request.path)
        return request.path

    if request.method == "POST":
        return attempt(request, deal, request.path)
    sheet = load_sheet(request.campaign, team)
    roster, order = sheet.roster, list(sheet.rules.categories)
    owned = [
        {
            "item": item,
            "holder": roster.warrior(item.holder),
            "price": gear.half_price(sheet, item),
            "shown": quotes.item(sheet, item),
            "takers": [
                (member, outfitting.why_not_move(sheet, item, member))
                for member in roster.living
                if member.id != item.holder
            ],
        }
        for item in gear.own_items(sheet)
    ]
    wares = [ware for id in sheet.rules.items if (ware := outfitting.ware(sheet, None, id))]
    wares.sort(key=lambda ware: order.index(ware.rule.category))
    shelves = [(sheet.rules.categories[id].name, list(each)) for id, each in groupby(wares, lambda w: w.rule.category)]
    context = team_context(request, team, sheet) | {
        "owned": owned,
        "shelves": shelves,
        "prices": quotes.prices(sheet),
        "offers": trading.open_offers(team),
    }
    return render(request, "exploration/expeditions/gear.html", context)


@members_only
@require_http_methods(FORM_METHODS)
def trade(request: CampaignRequest, id: UUID, item_id: UUID) -> HttpResponse:
    team, back = own_team(request, id), reverse("team-gear", args=[request.campaign.slug, id])
    others = Warband.objects.filter(campaign=request.campaign, entrant__status=Entrant.Status.ACTIVE).exclude(
        pk=team.pk
    )
    rivals = {str(rival.uuid): rival for rival in others.select_related("entrant").order_by("entrant__name")}

    def offer(operation: Operation) -> str:
        if not (rival := rivals.get(request.POST.get("team", ""))):
            raise Refused("Pick another team of this campaign.")
        now = Amendment(operation, team)
        offered = now.item(str(item_id))
        require_seen(request, quotes.item(now.sheet, offered), offered.name)
        teams.offer_trade(operation, team, offered.id, rival, request.POST.get("swap", "")[:36])
        messages.success(request, f"The offer is with {rival}. They answer on their own phone.")
        return back

    sheet = load_sheet(request.campaign, team)
    item = next((item for item in gear.own_items(sheet) if item.id == str(item_id)), None)
    if request.method == "POST":
        return attempt(request, offer, request.get_full_path() if item else back)
    if item is None:
        raise Http404("The team has no such item to trade.")
    rival = rivals.get(request.GET.get("team", ""))
    context = team_context(request, team, sheet) | {
        "item": item,
        "price": gear.half_price(sheet, item),
        "shown": quotes.item(sheet, item),
        "rivals": rivals,
        "rival": rival,
    }
    if rival:
        theirs = load_sheet(request.campaign, rival)
        owed = [(each, gear.owed_for(sheet, item, theirs, each)) for each in gear.own_items(theirs)]
        context["no_sale"] = gear.why_not_trade(sheet, item, theirs)
        context["swaps"] = [
            (each, max(0, amount), max(0, -amount), gear.why_not_trade(sheet, item, theirs, each))
            for each, amount in owed
        ]
    return render(request, "exploration/expeditions/trade.html", context)


@members_only
@require_POST
def withdraw(request: CampaignRequest, id: UUID) -> HttpResponse:
    expedition_rules(request)
    sequences = Sequence.objects.filter(campaign=request.campaign).select_related("warband__entrant", "side__battle")

    def take_back(operation: Operation) -> str:
        sequence = get_object_or_404(sequences, uuid=id)
        back = home_of(sequence).url
        trading.withdraw(operation, sequence)
        return back

    return attempt(request, take_back, reverse("sequence", args=[request.campaign.slug, id]))
