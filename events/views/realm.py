from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest
from campaign.leagues.log import entries_for
from events.back import last_back
from events.vantage import Vantage
from events.views import shown
from events.views.cards import army_cards, realm_rows, task_cards
from events.views.guards import on_a_map, page, realm_vantage

LATEST_ENTRIES = 8


@on_a_map
@require_safe
def realm_page(request: CampaignRequest, realm: UUID) -> HttpResponse:
    vantage, id = realm_vantage(request, realm), str(realm)
    world, inside = vantage.world, vantage.realm == id
    holdings = [
        (str(each.at), site.name, vantage.rules.landmark(site.kind))
        for each in world.holdings.values()
        if each.realm == id and (site := vantage.land.sites.get(each.at))
    ]
    return page(
        request,
        "realm",
        vantage,
        entrant=vantage.entrants[id],
        realm=world.realms.get(id),
        side=vantage.side(id),
        inside=inside,
        commands=vantage.commands(id),
        purse=shown.of_purse(world, id) if inside else "",
        last=vantage.commands(id) and last_back(request.member, id, request.path),
        armies=army_cards(vantage, id),
        tasks=task_cards(vantage, id) if inside else [],
        holdings=sorted(holdings, key=lambda each: -each[2].score),
        others=_others(vantage, id),
        entries=entries_for(request.member, about=id, limit=LATEST_ENTRIES),
    )


def _others(vantage: Vantage, id: str) -> list[dict[str, Any]]:
    world, rows = vantage.world, list[dict[str, Any]]()
    for row, (other, theirs) in zip(realm_rows(vantage), world.realms.items(), strict=True):
        if id in world.realms and other != id:
            offers: dict[str, Any] = {"offered": other in world.realms[id].friends, "offers": id in theirs.friends}
            offers |= {"treaty": shown.of_treaty(world, id, other)}
            rows.append(row | {"allied": world.allied(id, other)} | (offers if vantage.realm == id else {}))
    return rows
