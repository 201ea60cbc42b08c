import json
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.engine.changes import Change
from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.log import entries_for, entry_for, names_of, readable_by
from campaign.leagues.models import Entrant
from campaign.ledger.hashing import digest
from campaign.packs.models import PackVersion

PAGE = 50


class LogFilter(forms.Form):
    about = forms.UUIDField(required=False, error_messages={"invalid": "That link names no warband or warrior."})
    before = forms.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, error_messages={"invalid": "That link names no entry."}
    )


@members_only
@require_safe
def log(request: CampaignRequest) -> HttpResponse:
    filters = LogFilter(request.GET)
    status = 200 if filters.is_valid() else 400
    about, before = filters.cleaned_data.get("about"), filters.cleaned_data.get("before")
    entries = entries_for(request.member, about, before, PAGE + 1)
    subjects = dict(Entrant.objects.filter(campaign=request.campaign).order_by("name").values_list("uuid", "name"))
    if about and about not in subjects:
        names = names_of(request.campaign, [str(about)]) if entries else {}
        subjects[about] = names.get(str(about), "One subject")
    context = {
        "tab": "log",
        "filters": filters,
        "entries": entries[:PAGE],
        "older": entries[PAGE - 1].number if len(entries) > PAGE else None,
        "before": before,
        "about": about,
        "subject": subjects[about] if about else "",
        "subjects": subjects.items(),
    }
    return render(request, "ledger/log.html", context, status=status)


@members_only
@require_safe
def entry(request: CampaignRequest, number: int) -> HttpResponse:
    shown = entry_for(request.member, number)
    if shown is None:
        raise Http404
    content = shown.entry.content
    changes = [Change(**change) for change in content["changes"]]
    names = names_of(request.campaign, [*content["about"], *(change.id for change in changes)])
    numbers = readable_by(request.member).order_by("number").values_list("number", flat=True)
    context = {
        "tab": "log",
        "shown": shown,
        "entry": shown.entry,
        "subjects": [(id, names[id]) for id in content["about"] if id in names],
        "changes": [(change, _name(change, names), _fields(change, names)) for change in changes],
        "packs": PackVersion.objects.filter(digest__in=content["packs"]).defer("files", "parsed").order_by("pk"),
        "payload_hash": digest(shown.entry.payload),
        "earlier": numbers.filter(number__lt=number).last(),
        "later": numbers.filter(number__gt=number).first(),
    }
    return render(request, "ledger/entry.html", context)


def _name(change: Change, names: dict[str, str]) -> str:
    return str((change.after or change.before or {}).get("name") or names.get(change.id, ""))


def _fields(change: Change, names: dict[str, str]) -> list[tuple[str, str, str]]:
    """Each field with its value before and after."""

    def show(value: Any) -> str:
        if value is None:
            return ""
        return names.get(value, value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    before, after = change.before or {}, change.after or {}
    return [(field.replace("_", " "), show(before.get(field)), show(after.get(field))) for field in before | after]
