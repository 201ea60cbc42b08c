from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from exploration.sequences import running, trading
from exploration.views.new_battle import own_warband
from rosters.models import Warband
from rosters.rules.sheet import Sheet
from rosters.store import load_sheet
from rosters.verbs.trading import tradable
from rosters.views.finding import warbands_only

GONE = "Something that you ticked is no longer in that stash. Check the offer, and send it again."


class OfferForm(forms.Form):
    def __init__(self, data: Any, ours: Sheet, theirs: Sheet) -> None:
        super().__init__(data, label_suffix="")
        self.resources = {id: word for id, word in ours.rules.resources.items() if id in trading.TRADED}
        for side, sheet in (("give", ours), ("ask", theirs)):
            for id, word in self.resources.items():
                label = f"{word.capitalize()}, of {sheet.roster.purse.get(id, 0)}"
                self.fields[f"{side}_{id}"] = forms.IntegerField(
                    label=label, min_value=0, max_value=99_999, required=False
                )
            self.fields[side] = forms.MultipleChoiceField(
                choices=[(item.id, item.name) for item in sorted(tradable(sheet), key=lambda each: each.name)],
                widget=forms.CheckboxSelectMultiple,
                required=False,
                error_messages={"invalid_choice": GONE},
            )

    @property
    def halves(self) -> list[tuple[str, list[forms.BoundField], forms.BoundField]]:
        sides = {"give": "You give", "ask": "You get"}
        return [(title, [self[f"{side}_{id}"] for id in self.resources], self[side]) for side, title in sides.items()]

    @property
    def pays(self) -> dict[str, int]:
        typed = self.cleaned_data
        return {id: (typed[f"give_{id}"] or 0) - (typed[f"ask_{id}"] or 0) for id in self.resources}


@members_only
@require_http_methods(FORM_METHODS)
@warbands_only
def trades(request: CampaignRequest, id: UUID) -> HttpResponse:
    """The warband's open offers, and a new one to the rival that the address names."""
    warband, campaign = own_warband(request, id), request.campaign
    others = Warband.objects.filter(campaign=campaign, entrant__status=Entrant.Status.ACTIVE).exclude(pk=warband.pk)
    rivals = {str(each.uuid): each for each in others.select_related("entrant").order_by("entrant__name")}
    sheet, rival = load_sheet(campaign, warband), rivals.get(request.GET.get("with", ""))
    context = {"tab": "warband", "warband": warband, "rivals": rivals, "offers": trading.open_offers(warband)}
    context |= {"rival": rival, "allowed": sheet.rules.numbers.get("trades")}
    if not rival:
        if request.method == "POST":
            messages.error(request, "That warband is no longer playing, so no offer was made.")
        return render(request, "exploration/trades.html", context)
    form = OfferForm(posted(request), sheet, load_sheet(campaign, rival))

    def offer(operation: Operation) -> str:
        trading.offer_barter(operation, warband, rival, form.cleaned_data["give"], form.cleaned_data["ask"], form.pays)
        messages.success(request, f"The offer is with {rival}. They answer on their own phone.")
        return request.path

    return submit(request, form, offer) or render(request, "exploration/trades.html", context | {"form": form})


@members_only
@require_POST
@warbands_only
def withdraw(request: CampaignRequest, id: UUID) -> HttpResponse:
    if not (offer := running.find_sequence(request.campaign, id)):
        raise Http404("That offer has been withdrawn.")
    page = reverse("trades", args=[request.campaign.slug, own_warband(request, offer.warband.uuid).uuid])

    def drop(operation: Operation) -> str:
        trading.withdraw(operation, offer)
        return page

    return attempt(request, drop, page)
