from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, attempt, members_only, organisers_only
from campaign.leagues.acting import Operation
from campaign.leagues.log import LogEntry, log_entries
from campaign.leagues.operations import witnessing
from campaign.leagues.operations.witnessing import MOST_AT_ONCE, Throw


@dataclass(frozen=True)
class Card:
    """One side's dice. `open` holds the numbers of the entries that the reader can witness."""

    first: Throw
    entries: list[LogEntry]
    open: list[int]
    owed: bool
    advice: str


@members_only
@require_safe
def witness(request: CampaignRequest) -> HttpResponse:
    campaign, member = request.campaign, request.member
    # Whatever holds a warband up comes first, however old. The latest of the rest fill the page.
    owed = log_entries(campaign, witnessing.owed(campaign).order_by("number"), MOST_AT_ONCE)
    rest = witnessing.unwitnessed(campaign).exclude(number__in=[shown.number for shown in owed]).order_by("-number")
    shown = {each.number: each for each in owed + log_entries(campaign, rest, MOST_AT_ONCE - len(owed))}
    found = witnessing.throws(campaign, [shown[number].entry for number in sorted(shown)])
    cards = [
        Card(
            first=group[0],
            entries=[shown[throw.entry.number] for throw in group],
            open=[throw.entry.number for throw in group if member.may_play and member in throw.witnesses],
            owed=campaign.witnesses and group[-1].entry.number > campaign.witnesses_from,
            advice=witnessing.who_can_witness(group),
        )
        for group in witnessing.by_side(found)
    ]
    cards.sort(key=lambda card: (not card.open, not card.owed, -card.entries[-1].number))
    context = {"tab": "log", "cards": cards, "more": len(shown) == MOST_AT_ONCE}
    return render(request, "audit/witness.html", context)


@members_only
@require_POST
def witness_dice(request: CampaignRequest) -> HttpResponse:
    """The form names each entry, so nobody vouches for dice that were tapped in after their page loaded."""
    slug, sent = request.campaign.slug, request.POST.getlist("entry")
    readable = all(each.isascii() and each.isdigit() and len(each) < 10 for each in sent)
    back = reverse("witness", args=[slug])

    def mark(operation: Operation) -> str:
        if not readable:
            raise Refused("That form named something that is not an entry. Reload the page and try again.")
        marked = witnessing.witness_dice(operation, set(map(int, sent)))
        messages.success(request, f"You have witnessed the dice of {marked} {'entry' if marked == 1 else 'entries'}.")
        return reverse("entry", args=[slug, int(sent[0])]) if "stay" in request.POST else back

    return attempt(request, mark, back)


@members_only
@organisers_only
@require_POST
def witness_rule(request: CampaignRequest) -> HttpResponse:
    back = reverse("witness", args=[request.campaign.slug])

    def switch(operation: Operation) -> str:
        if (wanted := request.POST.get("required")) not in ("yes", "no"):
            raise Refused("Say whether table dice must be witnessed.")
        witnessing.set_witness_rule(operation, wanted == "yes")
        messages.success(request, "The rule is saved.")
        return back

    return attempt(request, switch, back)
