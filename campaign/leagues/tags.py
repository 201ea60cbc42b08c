"""A game's own terms, for the pages that every game shares."""

from django import template
from django.http import HttpRequest

from campaign.engine.packs.terms import Terms, terms_of

register = template.Library()


def terms(request: HttpRequest) -> dict[str, Terms]:
    """A context processor."""
    campaign = getattr(request, "campaign", None)
    return {"terms": campaign.rules.terms if campaign else terms_of({})}


@register.filter
def in_terms(text: str, terms: Terms) -> str:
    return terms.fill(text)
