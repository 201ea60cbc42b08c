from typing import cast

from django.contrib.auth.decorators import login_required
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.accounts.models import User
from campaign.leagues import polling
from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.models import Entrant, Member
from campaign.leagues.reminders import Reminder
from campaign.leagues.season.needs import waiting_for


@never_cache
@login_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    own = Member.objects.filter(user=cast(User, request.user), left=False)
    members = list(own.select_related("campaign__chain").order_by("-pk"))
    mark = polling.mark_of(member.campaign.chain for member in members)
    if unchanged := polling.nothing_new(request, mark):
        return unchanged
    current = [member for member in members if not member.campaign.archived]
    prefetch_related_objects(current, "entrants")
    context = {
        "mark": mark,
        "memberships": current,
        "archived": [member.campaign for member in members if member.campaign.archived],
        "waiting": [
            (member.campaign, reminder) for member in current if member.may_play for reminder in _waiting(member)
        ],
    }
    return render(request, "leagues/home.html#live" if polling.is_poll(request) else "leagues/home.html", context)


def _waiting(member: Member) -> list[Reminder]:
    with timezone.override(member.campaign.time_zone):
        return waiting_for(member)


@members_only
@require_safe
def my_entrant(request: CampaignRequest) -> HttpResponse:
    entrant = request.member.entrants.exclude(status=Entrant.Status.RETIRED).order_by("pk").last()
    if entrant:
        return redirect(entrant.url_in(request.campaign))
    return redirect(request.campaign.game.new_entrant_route, request.campaign.slug)
