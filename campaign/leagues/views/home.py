from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.accounts.models import User
from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.models import Entrant, Member
from campaign.leagues.reminders import reminders


@never_cache
@login_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    own = Member.objects.filter(user=cast(User, request.user))
    seats = list(own.select_related("campaign").prefetch_related("entrants").order_by("-pk"))
    waiting = [
        (seat.campaign, reminder)
        for seat in seats
        for reminder in reminders(seat.campaign)
        if reminder.entrant.player_id == seat.pk
    ]
    return render(request, "leagues/home.html", {"seats": seats, "waiting": waiting})


@members_only
@require_safe
def my_entrant(request: CampaignRequest) -> HttpResponse:
    entrant = request.member.entrants.exclude(status=Entrant.Status.RETIRED).order_by("pk").last()
    return redirect(entrant.url_in(request.campaign)) if entrant else redirect("new-warband", request.campaign.slug)
