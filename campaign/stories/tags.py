"""What other apps' pages show of the stories."""

from typing import Any

from django import template

from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.season.history import Season
from campaign.stories import chronicle
from campaign.stories.honours import honours as honours_in
from campaign.stories.models import Picture

register = template.Library()


@register.simple_tag
def portraits_in(campaign: Campaign) -> dict[str, Picture]:
    """By the id of their subject. In SQL, as the roster is the busiest page."""
    query = "SELECT id, uuid, subject, width, height FROM stories_picture WHERE campaign_id = %s AND portrait"
    return {str(each.subject): each for each in Picture.objects.raw(query, [campaign.pk])}


@register.filter
def of(portraits: dict[str, Picture] | str, subject: object) -> Picture | None:
    return portraits.get(str(subject)) if isinstance(portraits, dict) else None


@register.inclusion_tag("stories/honours.html")
def honours(campaign: Campaign) -> dict[str, Any]:
    found = honours_in(chronicle.chapters(campaign, Season(campaign).matches))
    return {"honours": found, "slug": campaign.slug, "portraits": portraits_in(campaign)}


@register.simple_tag
def life_of(campaign: Campaign, entrant: Entrant, warrior: str) -> chronicle.Life:
    return chronicle.Life(campaign, warrior, Season(campaign, only=entrant).matches, entrant.pk)
