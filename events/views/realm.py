from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest
from campaign.leagues.log import entries_for
from events.operations.back import last_back
from events.presenters import quotes
from events.presenters.cards import army_cards, realm_rows, task_cards
from events.presenters.viewpoint import Viewpoint
from events.views.guards import on_a_map, page, realm_vantage

LATEST_ENTRIES = 8


@on_a_map
@require_safe
def realm_page(request: CampaignRequest, realm: UUID) -> HttpResponse:
    viewpoint, id = realm_vantage(request, realm), str(realm)
    world, inside = viewpoint.world, viewpoint.realm == id
    holdings = [
        (str(each.at), site.name, viewpoint.rules.landmark(site.kind))
        for each in world.holdings.values()
        if each.realm == id and (site := viewpoint.land.sites.get(each.at))
    ]
    return page(
        request,
        "realm",
        viewpoint,
        entrant=viewpoint.entrants[id],
        realm=world.realms.get(id),
        side=viewpoint.side(id),
        inside=inside,
        commands=viewpoint.commands(id),
        purse=quotes.of_purse(world, id) if inside else "",
        last=viewpoint.commands(id) and last_back(request.member, id, request.path),
        armies=army_cards(viewpoint, id),
        tasks=task_cards(viewpoint, id) if inside else [],
        holdings=sorted(holdings, key=lambda each: -each[2].score),
        others=_others(viewpoint, id),
        entries=entries_for(request.member, about=id, limit=LATEST_ENTRIES),
    )


def _others(viewpoint: Viewpoint, id: str) -> list[dict[str, Any]]:
    world, rows = viewpoint.world, list[dict[str, Any]]()
    for row, (other, theirs) in zip(realm_rows(viewpoint), world.realms.items(), strict=True):
        if id in world.realms and other != id:
            offers: dict[str, Any] = {"offered": other in world.realms[id].friends, "offers": id in theirs.friends}
            offers |= {"treaty": quotes.of_treaty(world, id, other)}
            rows.append(row | {"allied": world.allied(id, other)} | (offers if viewpoint.realm == id else {}))
    return rows
