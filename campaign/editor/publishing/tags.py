"""Notices for pages outside the editor, which may not import it."""

from typing import Any

from django import template

from campaign.editor.contents import words_for
from campaign.editor.models import Notice
from campaign.editor.publishing.pins import standing_of
from campaign.engine.packs.labels import name_of
from campaign.engine.packs.layers import ABOUT_THE_LAYER, merge_layers
from campaign.leagues.models import Campaign, Member
from campaign.packs.store import layers_of, misfits, versions_in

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


@register.inclusion_tag("editor/set_up/in_force.html")
def house_rules_in_force(campaign: Campaign) -> dict[str, Any]:
    """The switches in their own words, and what was edited by hand by its name."""
    house = [version.digest for version in versions_in(campaign.stack).values() if version.owner]
    edits, edited = merge_layers([{"id": campaign.setting}, *layers_of(house)]), []
    for section in (key for key in edits if key not in (*ABOUT_THE_LAYER, "switched_on")):
        entries = getattr(campaign.rules, section, None)
        ids = edits[section] if isinstance(entries, dict) and isinstance(edits[section], dict) else ()
        names = [name_of(id, getattr(entries.get(id), "name", "")) for id in ids] if isinstance(entries, dict) else []
        edited.append((words_for(section, {"game": campaign.rules.game, "words": campaign.rules.words}).text, names))
    return {"campaign": campaign, "sentences": campaign.rules.in_force, "edited": edited}


@register.inclusion_tag("editor/publishing/misfits.html")
def site_misfits() -> dict[str, Any]:
    return {"misfits": misfits()}
