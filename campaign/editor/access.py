"""One editor with two ways in: an organiser's for house rules, and the site admin's for a pack."""

from dataclasses import dataclass
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaign.accounts.site import admins_only
from campaign.editor.workbench import Workbench, house_draft, site_draft
from campaign.leagues.access import CampaignRequest, View, members_only, organisers_only
from campaign.leagues.models import Campaign
from campaign.packs.store import latest_versions, playable


@dataclass(frozen=True)
class Desk:
    """Where someone is editing. `campaign` is None for the site admin."""

    bench: Workbench
    campaign: Campaign | None = None

    def url(self, name: str, *args: object, **query: object) -> str:
        """A page of the editor, by this way in and in this setting."""
        if self.campaign is None:
            path = reverse(f"packs:{name}", args=[self.bench.draft.amends, *args])
        else:
            path = reverse(name, args=[self.campaign.slug, *args])
            if self.bench.setting != self.campaign.setting:
                query = {"setting": self.bench.setting} | query
        asked = urlencode({key: value for key, value in query.items() if value not in ("", None)})
        return f"{path}?{asked}" if asked else path

    @property
    def title(self) -> str:
        return "House rules" if self.campaign else f"Site edits to {self.bench.name}"

    @property
    def links(self) -> dict[str, str]:
        """The editor's navigation: each page's address by its label."""
        return {label: self.url(name) for label, name in PAGES.items()}


PAGES = {
    "Edit": "editor",
    "Try": "editor-try",
    "Publish": "editor-publish",
    "Files": "editor-files",
    "YAML": "editor-yaml",
}


def editors_only(view: View) -> View:
    """Calls `view(request, desk, ...)`, and sets `request.desk` for templates."""

    def seated(request: HttpRequest, desk: Desk, **arguments: Any) -> HttpResponse:
        request.desk = desk  # type: ignore[attr-defined]
        return view(request, desk, **arguments)

    @members_only
    @organisers_only
    def house_rules(request: CampaignRequest, **arguments: Any) -> HttpResponse:
        bench = Workbench(house_draft(request.campaign), request.GET.get("setting", ""))
        if bench.setting not in request.campaign.packs:
            raise Http404("This campaign has no such setting.")
        return seated(request, Desk(bench, request.campaign), **arguments)

    @never_cache
    @admins_only
    def site_edits(request: HttpRequest, pack: str, **arguments: Any) -> HttpResponse:
        if pack not in {version.slug for version in playable(latest_versions())}:
            raise Http404("There is no such pack.")
        return seated(request, Desk(Workbench(site_draft(pack))), **arguments)

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return (house_rules if "slug" in arguments else site_edits)(request, **arguments)

    return guarded
