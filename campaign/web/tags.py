"""Template tags that every page may use."""

import secrets

from django import template

from campaign.engine.story import Line
from campaign.web.direction import isolated
from campaign.web.forms import as_lines

register = template.Library()
register.filter("isolated", isolated)


@register.inclusion_tag("web/forms/keys.html")
def form_keys(confirms: object = None) -> dict[str, str | None]:
    """The CSRF token, the one-time key that makes a double tap apply once, and what `require_seen` will check."""
    return {"key": secrets.token_urlsafe(12), "confirms": None if confirms is None else "\n".join(as_lines(confirms))}


@register.inclusion_tag("web/dice.html")
def die(face: int, sides: int = 6) -> dict[str, object]:
    return {"dice": [(str(face), sides, False)]}


@register.inclusion_tag("web/dice.html")
def dice(line: Line) -> dict[str, object]:
    pairs = enumerate(zip(line.faces, line.sides, strict=True))
    return {"dice": [(str(face), sides, place in line.marked) for place, (face, sides) in pairs]}
