"""Template tags for pages that every game shares."""

from django import template

from campaign.leagues import games
from campaign.leagues.models import Campaign

register = template.Library()


@register.simple_tag(takes_context=True)
def word(context: template.Context, text: str, campaign: Campaign | None = None) -> str:
    """Our own text, never a user's, in the words of the campaign's game."""
    campaign = campaign or getattr(context.get("request"), "campaign", None)
    return campaign.rules.word(text) if campaign else text


@register.filter
def self_run(campaign: Campaign) -> games.SelfRun | None:
    return games.self_run(campaign)
