"""Every kept seat's invite on one page, as after a campaign is imported."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only, organisers_only
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Member
from campaign.leagues.operations.invites import link_to, renew_invite, usable_invites


@members_only
@organisers_only
@require_http_methods(FORM_METHODS)
def hand_out_seats(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign

    def make_missing(operation: Operation) -> str:
        paths = _invite_paths(campaign)
        for member in _kept(campaign):
            if member.pk not in paths:
                renew_invite(operation, seat=member)
        return request.path

    if request.method == "POST":
        return attempt(request, make_missing, request.path)
    links = {id: link_to(request, path) for id, path in _invite_paths(campaign).items()}
    members = sorted(_kept(campaign).prefetch_related("entrants"), key=lambda member: str(member).casefold())
    context = {
        "tab": "settings",
        "seats": [(member, links.get(member.pk)) for member in members],
        "missing": sum(member.pk not in links for member in members),
        "as_list": "\n".join(f"{member}: {links[member.pk].url}" for member in members if member.pk in links),
        "reaches_phones": all(link.reaches_phones for link in links.values()),
    }
    return render(request, "leagues/members/hand_out.html", context)


def _kept(campaign: Campaign) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign, user=None, left=False).order_by("pk")


def _invite_paths(campaign: Campaign) -> dict[int, str]:
    invites = usable_invites().filter(campaign=campaign).order_by("pk")
    return {invite.seat_id: invite.get_absolute_url() for invite in invites if invite.seat_id}
