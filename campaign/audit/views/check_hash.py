from zoneinfo import ZoneInfo

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.audit import seals
from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.log import entry_for


class HashForm(forms.Form):
    hash = forms.CharField(
        label="A hash from a printed roster or a round report",
        max_length=4 * seals.WHOLE,
        help_text=f"All of it, or at least its first {seals.SHORTEST} characters. Spaces and capitals do not matter.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )

    def clean_hash(self) -> str:
        try:
            return seals.read_hash(self.cleaned_data["hash"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


@members_only
@require_safe
def check_hash(request: CampaignRequest) -> HttpResponse:
    form = HashForm(request.GET if "hash" in request.GET else None)
    finding = seals.check_hash(request.campaign.pk, form.cleaned_data["hash"]) if form.is_valid() else None
    entry = finding.entry if finding else None
    context = {
        "tab": "log",
        "form": form,
        "finding": finding,
        "at": entry.at.astimezone(ZoneInfo(request.campaign.time_zone)) if entry else None,
        # Someone else's secret can be the latest entry, and an altered one may not be readable at all.
        "shown": entry_for(request.member, entry.number) if entry and finding and not finding.fault else None,
    }
    return render(request, "audit/check_hash.html", context, status=400 if form.errors else 200)
