"""Notices for pages outside the editor, which may not import it."""

from typing import Any

from django import template

from campaign.editor.models import Notice
from campaign.editor.publishing.pins import standing_of
from campaign.leagues.models import Member
from campaign.packs.store import misfits

register = template.Library()


@register.inclusion_tag("editor/publishing/update_waits.html")
def update_waits(member: Member) -> dict[str, Any]:
    return {"member": member, "standing": None if member.campaign.archived else standing_of(member.campaign)}


@register.inclusion_tag("editor/publishing/notices.html")
def rules_notices(members: Member | list[Member]) -> dict[str, Any]:
    """What upgrades have done to the campaigns that these seats run, until their holder has looked."""
    running = [member for member in ([members] if isinstance(members, Member) else members) if member.organises]
    notices = Notice.objects.filter(member__in=running).select_related("member__campaign").order_by("pk")
    return {"notices": list(notices) if running else []}


@register.inclusion_tag("editor/publishing/misfits.html")
def site_misfits() -> dict[str, Any]:
    return {"misfits": misfits()}
