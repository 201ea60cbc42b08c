"""Template tags that every page may use."""

import secrets
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html_join

from campaign.engine.story import Line
from campaign.web.direction import isolated
from campaign.web.forms import as_lines

register = template.Library()
register.filter("isolated", isolated)


@register.inclusion_tag("web/forms/keys.html")
def form_keys(confirms: object = None) -> dict[str, str | None]:
    """The CSRF token, the one-time key that makes a double tap apply once, and what `require_seen` will check."""
    return {"key": secrets.token_urlsafe(12), "confirms": None if confirms is None else "\n".join(as_lines(confirms))}


@lru_cache(maxsize=128)
def _drawn(face: int, sides: int, marked: bool) -> str:
    return render_to_string("web/die.html", {"face": str(face), "sides": sides, "marked": marked})


@register.simple_tag
def die(face: int, sides: int = 6) -> str:
    return _drawn(face, sides, False)


@register.simple_tag
def dice(line: Line) -> str:
    pairs = enumerate(zip(line.faces, line.sides, strict=True))
    return format_html_join("", "{}", ([_drawn(face, sides, place in line.marked)] for place, (face, sides) in pairs))
