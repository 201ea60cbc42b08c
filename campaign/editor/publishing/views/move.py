from typing import Any, cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.editor.access import Desk, editors_only
from campaign.editor.publishing import moving, upgrading
from campaign.editor.publishing.fault_wording import FaultWording
from campaign.editor.publishing.pins import Pins, rulebooks, standing_of, topped, versions_of
from campaign.editor.publishing.views import upgraded
from campaign.editor.publishing.views.previews import carry_out, impact_context, move_as_shown
from campaign.editor.workbench import Conflict, stamp
from campaign.leagues.access import FORM_METHODS, CampaignRequest
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign
from campaign.packs.store import layers_of, misfits

PARTS = {"": "Everything new", "house": "Only the house rules", "site": "Only the site's packs"}


def _wanted(request: HttpRequest, campaign: Campaign) -> Pins:
    """`back` is the number of a move to reverse; otherwise it is the newest of everything, or of one `part`."""
    if back := request.GET.get("back"):
        entry = next((entry for entry in moving.moves_of(campaign) if str(entry.number) == back), None)
        if entry is None:
            raise Http404("That entry is not one of the last changes of rules.")
        return moving.pins_before(campaign, entry)
    standing, part = standing_of(campaign), request.GET.get("part", "")
    if part not in PARTS:
        raise Http404
    site = standing.site if part == "house" else standing.newest_site
    return topped(site, standing.house if part == "site" else standing.newest_house)


@editors_only
@require_http_methods(FORM_METHODS)
def updates(request: HttpRequest, desk: Desk) -> HttpResponse:
    campaign = desk.campaign
    if campaign is None:
        raise Http404("Only a campaign moves from one version to another.")
    seated = cast(CampaignRequest, request)
    if "pin" in request.POST:
        return upgraded.pin(seated, desk)
    if "entry" in request.GET and request.method != "POST":
        return upgraded.what_changed(seated, desk, request.GET["entry"])

    def go(operation: Operation | None) -> str:
        assert operation
        pins = _wanted(request, operation.campaign)
        if request.POST.get("previewed") != stamp([operation.campaign.packs, pins]):
            raise Conflict("The rules have changed since you opened this page. This is what a move would do now.")
        if pins == operation.campaign.packs:
            raise Conflict("The campaign plays by those rules already.")
        move_as_shown(request, operation, pins)
        messages.success(request, "The campaign has moved, and the log says what changed.")
        return desk.url("editor-move")

    if request.method == "POST" and (done := carry_out(request, desk, go)):
        return done
    campaign.refresh_from_db()
    standing, pins = standing_of(campaign), _wanted(request, campaign)
    now, then = versions_of(campaign.packs), versions_of(pins)
    slugs = {version.slug for version in now}
    both = standing.site_waits and standing.house_waits and "back" not in request.GET
    context: dict[str, Any] = {
        "in_play": [(version, desk.url("editor-download", version.slug, version.number)) for version in now],
        "arriving": [version for version in then if version not in now],
        "leaving": [version for version in now if version.slug not in {each.slug for each in then}],
        "misfits": [version for version in misfits() if version.slug in slugs or version.amends in slugs],
        "differs": pins != campaign.packs,
        "back": request.GET.get("back"),
        "previewed": stamp([campaign.packs, pins]),
        "parts": [
            (name, desk.url("editor-move", part=id), id == request.GET.get("part", ""))
            for id, name in PARTS.items()
            if both
        ],
        "moves": [(entry, desk.url("editor-move", entry=entry.number)) for entry in moving.moves_of(campaign)],
        "pinned": upgrading.is_pinned(campaign),
        "pins": stamp(campaign.packs),
        "urls": {name: desk.url(f"editor-{name}") for name in ("mend", "publish")},
    }
    if pins != campaign.packs:
        context |= impact_context(campaign, lambda: rulebooks(pins))
    if "back" not in request.GET and (upgrade := upgrading.upgrade_for(campaign)):
        context["left_alone"] = upgrade.waits
        context["held"] = not upgrade.waits and upgrading.obstacle_to(campaign, upgrade.pins)
        context["due"] = not (upgrade.waits or context["held"])
    upgraded.mark_looked(seated, held=True)
    if faults := context.get("faults"):
        house = [version.digest for version in then if version.owner]
        site = {setting: [each for each in stack if each not in house] for setting, stack in pins.items()}
        context["at_fault"] = FaultWording(
            [layers_of(stack) for stack in site.values()], next(iter(layers_of(house)), {})
        ).entries(faults)
    return render(request, "editor/publishing/move.html", context)
