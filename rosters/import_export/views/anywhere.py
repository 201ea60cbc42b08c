"""Importing before there is a campaign: the file comes first, and then where it goes."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.leagues.access import FORM_METHODS, form_key
from campaign.leagues.models import Member
from campaign.leagues.operations.campaigns import LONGEST_NAME, create_campaign
from campaign.packs.models import PackVersion
from campaign.packs.store import latest_versions, rules_for, site_stacks
from rosters.import_export import games
from rosters.import_export.description import Description
from rosters.import_export.forms import sealed
from rosters.import_export.matching.arrival import builds_warbands
from rosters.import_export.reading import Reading, read
from rosters.import_export.views.importing import source_page, text_sent
from rosters.schema.sections import WarbandRules


def _takes(reading: Reading, base: PackVersion, stack: tuple[str, ...]) -> bool:
    if not games.is_for(reading, base) or not isinstance(rules := rules_for(stack), WarbandRules):
        return False
    return builds_warbands(rules) or not isinstance(reading, Description)


def _settings(reading: Reading) -> dict[str, str]:
    """The name of each setting that could take the file, by its slug, with the file's own first."""
    latest = latest_versions()
    by_digest = {version.digest: version for version in latest.values()}
    fitting = [slug for slug, stack in site_stacks(latest).items() if _takes(reading, by_digest[stack[0]], stack)]
    own = getattr(reading, "setting", "")
    return {slug: latest[slug].name for slug in sorted(fitting, key=lambda slug: (slug != own, latest[slug].extends))}


@never_cache
@login_required
@require_http_methods(FORM_METHODS)
def import_anywhere(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return source_page(request)
    user, text = cast(User, request.user), request.POST.get("text", "")
    try:
        text, _ = text_sent(request)
        reading = read(text)
        name = reading.name if isinstance(reading, Description) else reading.warband.name
        if not (settings := _settings(reading)):
            raise Refused(f"That file is for {games.name_of(reading.game)}, and this site has no rules for it.")
        if (setting := request.POST.get("setting")) in settings:
            title = " ".join(name.split())[:LONGEST_NAME] or f"{user}'s campaign"[:LONGEST_NAME]
            campaign = create_campaign(user, name=title, setting=str(setting), key=form_key(request)).campaign
            # The browser sends the same form on, so the file reaches the new campaign's preview.
            return HttpResponseRedirect(reverse("import-warband", args=[campaign.slug]), preserve_request=True)
    except Refused as refusal:
        return source_page(request, text, str(refusal))
    if setting is not None:
        messages.error(request, "This site has no such setting for that file. Choose one of these.")
    members = Member.objects.filter(user=user, left=False).select_related("campaign").order_by("campaign__name")
    playing = [member.campaign for member in members if member.may_play]
    campaigns = [each for each in playing if _takes(reading, games.base_of(each), each.stack)]
    context = {"name": name, "source": sealed(text), "campaigns": campaigns, "settings": settings}
    return render(request, "rosters/import_export/where.html", context)
