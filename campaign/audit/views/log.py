from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from campaign.audit.changes import names_in, shown_changes
from campaign.audit.filters import LogFilter
from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.log import entry_for, readable_by
from campaign.leagues.operations.back import back_of
from campaign.leagues.operations.witnessing import throws, unwitnessed, who_can_witness
from campaign.ledger.hashing import digest
from campaign.ledger.models import SEALED
from campaign.ledger.undoing import UNDO
from campaign.packs.store import versions_in

PAGE = 50


@members_only
@require_safe
def log(request: CampaignRequest) -> HttpResponse:
    filters = LogFilter(request.member, request.GET)
    chosen, before = filters.chosen, filters.cleaned_data.get("before")
    entries = filters.page(before, PAGE + 1)
    in_force = [
        (called, urlencode({other: value for other, value in chosen.items() if other != name}))
        for name, called in filters.offer_options().items()
    ]
    context = {
        "tab": "log",
        "filters": filters,
        "in_force": in_force,
        "query": urlencode(chosen),
        "entries": entries[:PAGE],
        "older": urlencode(chosen | {"before": entries[PAGE - 1].number}) if len(entries) > PAGE else None,
        "before": before,
    }
    return render(request, "audit/log.html", context, status=400 if filters.errors else 200)


@members_only
@require_safe
def entry(request: CampaignRequest, number: int) -> HttpResponse:
    campaign, member = request.campaign, request.member
    shown = entry_for(member, number)
    if shown is None:
        raise Http404
    content, names = shown.entry.content, names_in(campaign, shown.entry)
    numbers = readable_by(member).order_by("number").values_list("number", flat=True)
    unseen = throws(campaign, unwitnessed(campaign).filter(number=number)) if shown.entry.table_dice else []
    context = {
        "tab": "log",
        "shown": shown,
        "entry": shown.entry,
        "undoes": numbers.filter(number__in=content["cancels"]),
        "sealed": shown.entry.audience == SEALED,
        "subjects": [(id, names[id]) for id in content["about"] if id in names],
        "changes": shown_changes(shown.entry, names),
        "packs": versions_in(content["packs"], shown.entry.at).values(),
        "payload_hash": digest(shown.entry.payload),
        "earlier": numbers.filter(number__lt=number).last(),
        "later": numbers.filter(number__gt=number).first(),
        "can_undo": member.organises and not shown.cancelled_by and shown.entry.kind != UNDO,
        "back": back_of(member, shown.entry.action) if shown.entry.actor == member.uuid else None,
        "can_witness": member.may_play and any(member in throw.witnesses for throw in unseen),
        "witness_advice": who_can_witness(unseen) if any(throw.witnesses for throw in unseen) else "",
    }
    return render(request, "audit/entry.html", context)
