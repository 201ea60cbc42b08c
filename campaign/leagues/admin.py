from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401  (registers groups, so that they can be taken out)
from django.contrib.auth.models import Group
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from campaign.leagues.members import admin as accounts  # noqa: F401
from campaign.leagues.models import Award, Battle, Campaign, Entrant, Member, Round, Side
from campaign.ledger.models import Entry
from campaign.packs.store import versions_in
from campaign.web.admin_site import ReadOnly

admin.site.unregister(Group)  # a role belongs to a seat in a campaign


@admin.register(Campaign)
class CampaignAdmin(ReadOnly):
    list_display = ("name", "setting", "round", "entries", "closed", "archived", "public")
    list_filter = ("archived", "closed")
    list_select_related = ("chain",)
    lookups = ()
    search_fields = ("name",)
    fields = (
        *("name", "slug", "organisers", "records", "rules", "setting", "round", "dice", "time_zone"),
        *("public", "witnesses", "closed", "archived"),
    )

    def entries(self, campaign: Campaign) -> int:
        return campaign.chain.length

    def organisers(self, campaign: Campaign) -> str:
        members = Member.objects.filter(campaign=campaign, role=Member.Role.ORGANISER, left=False).select_related(
            "user"
        )
        url = reverse("site-appoint", args=[campaign.slug])
        return format_html('{} · <a href="{}">Appoint one</a>', ", ".join(map(str, members)) or "None", url)

    def rules(self, campaign: Campaign) -> str:
        return "; ".join(map(str, versions_in(campaign.stack).values()))

    def records(self, campaign: Campaign) -> str:
        """A link to its part of every list."""
        site = self.admin_site
        listed = [model for model in apps.get_models() if site.is_registered(model)]
        owned = [model for model in listed if "campaign" in getattr(site.get_model_admin(model), "lookups", ())]
        lists: list[tuple[Any, str]] = [
            (Entry._meta, "chain"),
            *((model._meta, "campaign") for model in owned),
        ]
        links = (
            (reverse(f"admin:{kind.app_label}_{kind.model_name}_changelist"), by, campaign.pk, kind.verbose_name_plural)
            for kind, by in lists
        )
        return format_html_join(" · ", '<a href="{}?{}={}">{}</a>', links)


@admin.register(Member)
class MemberAdmin(ReadOnly):
    list_display = ("__str__", "campaign", "role", "left")
    list_select_related = ("campaign", "user")


@admin.register(Entrant)
class EntrantAdmin(ReadOnly):
    list_display = ("name", "campaign", "description", "player", "rating", "status")
    list_select_related = ("campaign", "player__user")
    search_fields = ("name",)


@admin.register(Round)
class RoundAdmin(ReadOnly):
    list_display = ("__str__", "campaign", "setting", "scenario", "starts", "ends")
    list_select_related = ("campaign",)


@admin.register(Battle)
class BattleAdmin(ReadOnly):
    list_display = ("__str__", "campaign", "round", "setting", "reported")
    list_select_related = ("campaign",)


@admin.register(Side)
class SideAdmin(ReadOnly):
    list_display = ("name", "campaign", "battle", "result", "rating", "confirmed")
    list_select_related = ("campaign", "battle")


@admin.register(Award)
class AwardAdmin(ReadOnly):
    list_display = ("reason", "campaign", "entrant", "round", "points")
    list_select_related = ("campaign", "entrant")
