from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.leagues.access import CampaignRequest, attempt, housekeeping
from campaign.leagues.acting import Operation
from campaign.leagues.members.forms import chosen
from campaign.leagues.members.operations import leave, needs_successor, only_organiser, present
from campaign.leagues.models import Member


@housekeeping
def leave_campaign(request: CampaignRequest) -> HttpResponse:
    def go(operation: Operation) -> str:
        id = request.POST.get("successor")
        leave(operation, chosen(Member, operation.campaign, id, "a member") if id else None)
        messages.success(request, f"You have left {operation.campaign}.")
        return reverse("home")

    if request.method == "POST":
        return attempt(request, go, request.path)
    context = {
        "tab": "league",
        "entrants": request.member.entrants.order_by("name"),
        "others": present(request.campaign).exclude(pk=request.member.pk).order_by("user__username"),
        "only_organiser": only_organiser(request.member),
        "needs_successor": needs_successor(request.member),
    }
    return render(request, "leagues/members/leave.html", context)
