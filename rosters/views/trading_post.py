from contextlib import suppress
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from rosters.presenters import cards, quotes, shop
from rosters.rules import actions, legality, market, recruiting
from rosters.store import read_sheet
from rosters.views.finding import own_warband, page_context, warbands_only


@members_only
@require_safe
@warbands_only
def trading_post(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband = own_warband(request, id)
    sheet = read_sheet(request.campaign, warband)
    if legality.is_draft(sheet):
        return redirect(warband)
    context, living = page_context(request, warband, sheet), sheet.roster.living
    with suppress(ValueError):  # sent here from the briefing of this side, to hire a sword
        context["side"] = UUID(request.GET.get("side", ""))
    if not context["locked"]:
        carried = [each for warrior in living for each in shop.carried(sheet, warrior)]
        stash = shop.stash(sheet)
        groups = [
            recruiting.reinforcement(sheet, group)
            for group in living
            if group.role == "henchman" and sheet.rules.has_groups
        ]
        context |= {
            "back": "post",
            "hirelings": shop.hirelings(sheet, swords_only="side" in context),
            "groups": [(terms, quotes.of_reinforcement(sheet, terms)) for terms in groups],
            "wants_veterans": any(terms.veterans for terms in groups),
            "stock": shop.stock(sheet),
            "discounts": [each for each in cards.lasting(sheet, None) if "discount" in each.effect.definition],
            "haggles": market.haggles(sheet),
            "searchers": [(hero, sheet.total("rare_bonus", hero)) for hero in sheet.searchers],
            "searched": [hero for hero in sheet.heroes if hero.marks.get("searched")],
            "openings": sorted(actions.openings(sheet), key=lambda opening: bool(opening.closed)),
            "stash": stash,
            "for_sale": [each for each in (*stash, *carried) if not each.unsellable],
        }
    return render(request, "rosters/trading_post.html", context)
