"""One member, as an organiser sees them."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.leagues.access import CampaignRequest, attempt, housekeeping, members_only, organisers_only
from campaign.leagues.acting import Operation
from campaign.leagues.members.operations import A_ROLE, change_role, current, only_organiser, remove_member
from campaign.leagues.models import Entrant, Member
from campaign.leagues.operations.invites import invite_link, link_in_words, renew_invite, revoke_invite
from campaign.web.forms import require_seen

MEANINGS = {
    Member.Role.ORGANISER: "Runs the campaign, can act for any $warband, and may play too.",
    Member.Role.PLAYER: "Runs their own $warbands, and reads everything.",
    Member.Role.SPECTATOR: "Reads everything, and changes nothing.",
}


def _in_words(member: Member) -> str:
    return f"{member}, {A_ROLE[member.role]}{' with no account' * member.kept}"


@members_only
@organisers_only
@require_safe
def seat(request: CampaignRequest, id: UUID) -> HttpResponse:
    found = get_object_or_404(Member, campaign=request.campaign, uuid=id, left=False)
    entrants = list(found.entrants.order_by("name"))
    closed = {}
    if found.kept:
        closed = dict.fromkeys([Member.Role.ORGANISER, Member.Role.SPECTATOR], "They need an account first.")
    elif only_organiser(found):
        closed = dict.fromkeys([Member.Role.PLAYER, Member.Role.SPECTATOR], "Make someone else an organiser first.")
    elif any(entrant.status != Entrant.Status.RETIRED for entrant in entrants):
        closed = {Member.Role.SPECTATOR: "A spectator has no $warband. Hand it to someone else first."}
    context = {
        "tab": "settings",
        "member": found,
        "who": _in_words(found),
        "which_link": link_in_words(request.campaign, seat=found) if found.kept else "",
        "entrants": entrants,
        "others": Entrant.objects.filter(campaign=request.campaign)
        .exclude(player=found)
        .select_related("player__user")
        .order_by("name"),
        "roles": [(each, meaning, each != found.role and closed.get(each)) for each, meaning in MEANINGS.items()],
        "new_entrant": request.campaign.game.new_entrant_route,
        "link": invite_link(request, request.campaign, seat=found) if found.kept else None,
    }
    return render(request, "leagues/members/seat.html", context)


@housekeeping
@organisers_only
@require_POST
def role(request: CampaignRequest, id: UUID) -> HttpResponse:
    found = get_object_or_404(Member, campaign=request.campaign, uuid=id)

    def save(operation: Operation) -> str:
        wanted = request.POST.get("role", "")
        require_seen(request, _in_words(current(operation, found)), "This seat")
        change_role(operation, found, wanted)
        messages.success(request, f"{found} is now {A_ROLE[wanted]}.")
        return reverse("people", args=[request.campaign.slug])

    return attempt(request, save, _page_of(request, found))


@housekeeping
@organisers_only
@require_POST
def remove(request: CampaignRequest, id: UUID) -> HttpResponse:
    found = get_object_or_404(Member, campaign=request.campaign, uuid=id)
    renew = "renew" in request.POST

    def save(operation: Operation) -> str:
        require_seen(request, _in_words(current(operation, found)), "This seat")
        remove_member(operation, found, renew_invites=renew)
        messages.success(request, f"{found} is removed." + (" The old invite links no longer work." if renew else ""))
        return reverse("people", args=[request.campaign.slug])

    return attempt(request, save, _page_of(request, found))


@housekeeping
@organisers_only
@require_POST
def invite(request: CampaignRequest, id: UUID) -> HttpResponse:
    found = get_object_or_404(Member, campaign=request.campaign, uuid=id)
    back = _page_of(request, found)

    def save(operation: Operation) -> str:
        require_seen(request, link_in_words(operation.campaign, seat=found), "The invite")
        change = revoke_invite if "revoke" in request.POST else renew_invite
        change(operation, seat=found)
        return back

    return attempt(request, save, back)


def _page_of(request: CampaignRequest, found: Member) -> str:
    slug = request.campaign.slug
    return reverse("people", args=[slug]) if found.left else reverse("seat", args=[slug, found.uuid])
