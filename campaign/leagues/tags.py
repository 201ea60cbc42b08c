"""Template tags for pages that every game shares."""

from datetime import date, datetime
from functools import lru_cache

from django import template
from django.utils.formats import date_format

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


@register.filter(expects_localtime=True)
def day(moment: date | None, pattern: str) -> str:
    """`date` for a pattern with no time in it. A busy page writes the same few days again and again."""
    return _written(moment.date() if isinstance(moment, datetime) else moment, pattern) if moment else ""


_written = lru_cache(maxsize=256)(date_format)
