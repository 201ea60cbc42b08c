from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.engine.schema import Pack
from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.campaigns import setting_names
from campaign.leagues.rulebook import printed_rows
from campaign.packs.store import rules_for


@members_only
@require_safe
def rules(request: CampaignRequest) -> HttpResponse:
    pack, context = _open(request)
    context |= {
        "settings": setting_names(request.campaign).items(),
        "tables": sorted(pack.tables.items(), key=lambda item: (-len(item[1].rows), item[1].name)),
        "rulings": pack.rulings.items(),
    }
    return render(request, "rules/index.html", context)


@members_only
@require_safe
def rules_table(request: CampaignRequest, id: str) -> HttpResponse:
    pack, context = _open(request)
    if id not in pack.tables:
        raise Http404
    table = pack.tables[id]
    return render(request, "rules/table.html", context | {"table": table, "rows": printed_rows(pack, table)})


def _open(request: CampaignRequest) -> tuple[Pack, dict[str, Any]]:
    """The rules of the setting that was asked for, or else of this round's."""
    setting = request.GET.get("setting") or request.campaign.setting
    if setting not in request.campaign.packs:
        raise Http404
    pack = rules_for(tuple(request.campaign.packs[setting]))
    return pack, {"tab": "rules", "pack": pack, "setting": setting}
