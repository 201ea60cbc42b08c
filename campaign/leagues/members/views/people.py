from collections import defaultdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, attempt, members_only, organisers_only, perform
from campaign.leagues.acting import Operation
from campaign.leagues.members.forms import KeptSeatForm, chosen
from campaign.leagues.members.operations import hand_over, keep_seat
from campaign.leagues.models import Entrant, Member


@members_only
@require_safe
def people(request: CampaignRequest) -> HttpResponse:
    return _page(request, KeptSeatForm())


@members_only
@organisers_only
def keep(request: CampaignRequest) -> HttpResponse:
    if request.method != "POST":  # a reload of the page that showed a refusal
        return redirect("people", request.campaign.slug)
    form = KeptSeatForm(request.POST)

    def save(operation: Operation) -> str:
        member = keep_seat(operation, form.cleaned_data["name"])
        messages.success(request, f"{member} has a seat.")
        return reverse("seat", args=[request.campaign.slug, member.uuid])

    if form.is_valid():
        try:
            return perform(request, save)
        except Refused as refusal:
            form.add_error("name", str(refusal))
    return _page(request, form)


@members_only
@organisers_only
@require_POST
def hand_entrant_over(request: CampaignRequest) -> HttpResponse:
    back = reverse("people", args=[request.campaign.slug])

    def save(operation: Operation) -> str:
        what = operation.campaign.rules.terms.a_warband
        entrant = chosen(Entrant, operation.campaign, request.POST.get("entrant", ""), what)
        member = chosen(Member, operation.campaign, request.POST.get("seat", ""), "a player")
        hand_over(operation, entrant, member)
        messages.success(request, f"{entrant} now belong to {member}.")
        return back

    return attempt(request, save, back)


def _page(request: CampaignRequest, form: KeptSeatForm) -> HttpResponse:
    campaign = request.campaign
    everyone = Member.objects.filter(campaign=campaign, left=False).select_related("user")
    members = sorted(everyone, key=lambda member: str(member).casefold())
    entrants = list(Entrant.objects.filter(campaign=campaign).select_related("player__user").order_by("name"))
    owned = defaultdict(list)
    for entrant in entrants:
        owned[entrant.player_id].append(entrant)
    context = {
        "tab": "settings" if request.member.organises else "league",
        "groups": [
            (role, [(member, owned[member.pk]) for member in members if member.role == role]) for role in Member.Role
        ],
        "kept": sum(member.kept for member in members),
        "unowned": [entrant for entrant in entrants if entrant.player.left],
        "entrants": entrants,
        "takers": [member for member in members if not member.spectates],
        "form": form,
    }
    return render(request, "leagues/members/people.html", context)
