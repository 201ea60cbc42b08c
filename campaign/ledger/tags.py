"""Template tags that every page may use."""

import secrets
from functools import lru_cache
from typing import Any

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.direction import isolated
from campaign.seen import as_lines

register = template.Library()
register.filter("isolated", isolated)


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context, confirms: object = None) -> SafeString:
    """The CSRF token, the one-time key that makes a double tap apply once, and what `require_seen` will check."""
    token = CsrfTokenNode().render(context)
    keys = format_html('{}<input type="hidden" name="key" value="{}">', token, secrets.token_urlsafe(12))
    if confirms is None:
        return keys
    return format_html('{}<input type="hidden" name="confirms" value="{}">', keys, "\n".join(as_lines(confirms)))


@register.simple_tag
@lru_cache(maxsize=256)
def die(face: int, sides: int = 6, marked: bool = False) -> SafeString:
    extra = " hit" if marked else ""
    if sides == 6:
        return format_html('<i class="die d{0}{1}" role="img" aria-label="{0}"></i>', face, extra)
    return format_html('<i class="die odd{}" title="D{}">{}</i>', extra, sides, face)


@register.simple_tag
def dice(line: Any) -> SafeString:
    """The dice of a story line."""
    pairs = enumerate(zip(line.faces, line.sides, strict=True))
    return SafeString("".join([die(face, sides, place in line.marked) for place, (face, sides) in pairs]))
