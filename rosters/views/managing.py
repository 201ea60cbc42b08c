from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, attempt, form_key, housekeeping, members_only, posted, submit
from campaign.leagues.acting import Operation, acting
from campaign.leagues.models import Member
from campaign.ledger.writing import AlreadyDone
from rosters import operations
from rosters.forms.founding import DescriptionForm, description_of
from rosters.forms.overrides import overrides_in
from rosters.store import OpenRoster, load_sheet
from rosters.views.finding import kept_warband, own_warband, page_context, tell_with_back, warbands_only


def _other_memberships(request: CampaignRequest) -> list[Member]:
    members = Member.objects.filter(user__memberships=request.member).exclude(pk=request.member.pk)
    return [member for member in members.select_related("campaign").order_by("campaign__name") if member.may_play]


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband = kept_warband(request, id)
    sheet = load_sheet(request.campaign, warband)
    form = DescriptionForm(posted(request), initial=description_of(sheet.roster))

    def describe(operation: Operation) -> str:
        now = description_of(OpenRoster(operation, warband.uuid).sheet.roster)
        operations.describe_warband(operation, warband, **form.merged(now))
        return warband.get_absolute_url()

    if done := submit(request, form, describe):
        return done
    context = page_context(request, warband, sheet)
    context |= {"form": form, "memberships": _other_memberships(request)}
    context["overrides"] = [
        (kind, each.heading, each.about) for kind, each in overrides_in(context["sheet"].rules).items()
    ]
    return render(request, "rosters/manage.html", context)


@members_only
@require_POST
def retire(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband = own_warband(request, id)

    def leave(operation: Operation) -> str:
        operations.retire(operation, warband)
        tell_with_back(request, operation, warband.get_absolute_url())
        return warband.get_absolute_url()

    return attempt(request, leave, reverse("manage-warband", args=[request.campaign.slug, id]))


@housekeeping
@require_POST
def copy(request: CampaignRequest, id: UUID) -> HttpResponse:
    """The entry goes into the ledger of the other campaign, so this acts from the user's seat there."""
    warband = kept_warband(request, id)
    member = next(
        (member for member in _other_memberships(request) if member.campaign.slug == request.POST.get("campaign")), None
    )
    try:
        if member is None:
            raise Refused("Choose another campaign that you are in.")
        with acting(member, form_key(request)) as operation:
            location = operation.ledger.location = operations.copy_warband(operation, warband).get_absolute_url()
    except AlreadyDone as done:
        location = done.location
    except Refused as refusal:
        messages.error(request, str(refusal))
        location = reverse("manage-warband", args=[request.campaign.slug, id])
    return redirect(location)


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
@warbands_only
def override(request: CampaignRequest, id: UUID, kind: str) -> HttpResponse:
    warband = own_warband(request, id)
    sheet = load_sheet(request.campaign, warband)
    if kind not in (offered := overrides_in(sheet.rules)):
        raise Http404
    form = offered[kind](sheet, request.POST if request.method == "POST" else None)

    def apply(operation: Operation) -> str:
        form.apply(operation, warband)
        tell_with_back(request, operation, warband.get_absolute_url())
        return warband.get_absolute_url()

    context = page_context(request, warband, sheet) | {"form": form}
    return submit(request, form, apply) or render(request, "rosters/override.html", context)
