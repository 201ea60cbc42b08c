from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.reminders import reminders
from campaign.stories.tags import portraits_in
from rosters.presenters import cards, shop
from rosters.rules import legality, required_rolls
from rosters.rules.read_only_sheet import ReadOnlySheet
from rosters.store import load_roster, load_sheet, warband_rules
from rosters.views.finding import any_warband, page_context


@members_only
@require_safe
def warband(request: CampaignRequest, id: UUID) -> HttpResponse:
    """The roster. While it is a draft, its player gets the builder instead."""
    found = any_warband(request, id)
    if found.entrant.kind != "warband":
        return redirect(found)
    sheet = ReadOnlySheet(warband_rules(request.campaign.stack), load_roster(found))
    context = page_context(request, found, sheet) | {
        "tallies": cards.tallies(sheet),
        "effects": cards.lasting(sheet, None),
        "sections": cards.sections(sheet),
        "breaches": legality.breaches(sheet) if sheet.roster.status != "retired" else [],
        "stash": shop.stash(sheet),
        "fallen": sum(warrior.lost for warrior in sheet.roster.warriors),
    }
    if context["draft"] and context["controls"]:
        buyer = sheet.roster.warrior(request.GET.get("equip"))
        context |= {"hirelings": shop.hirelings(sheet), "buyer": buyer, "back": "builder"}
        context["armoury"] = shop.armoury(sheet, buyer) if buyer else []
        return render(request, "rosters/builder.html", context)
    context["waiting"] = reminders(request.campaign, [found.entrant])
    context["portraits"] = portraits_in(request.campaign)
    context["owed"] = required_rolls.owed(sheet)
    return render(request, "rosters/warband.html", context)


@members_only
@require_safe
def fallen(request: CampaignRequest, id: UUID) -> HttpResponse:
    found = any_warband(request, id)
    sheet = load_sheet(request.campaign, found)
    lost = [cards.Card(sheet, warrior) for warrior in sheet.roster.warriors if warrior.lost]
    context = page_context(request, found, sheet) | {
        "gone": [card for card in lost if not card.warrior.alive],
        "thinned": [card.warrior for card in lost if card.warrior.alive],
    }
    return render(request, "rosters/fallen.html", context)
