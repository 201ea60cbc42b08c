"""Importing a warband through its pages."""

import secrets

from django.urls import reverse

from rosters.import_export.forms import sealed
from rosters.models import Warband
from tests.support.club import browser_of
from tests.support.league import Band


def send(member, **fields):
    url = reverse("import-warband", args=[member.campaign.slug])
    return browser_of(member.user).post(url, {"key": secrets.token_hex(4), **fields})


def confirm(member, text, **corrections):
    """A warband of no known type comes in as a home-made one, like the first in the rules."""
    preview = send(member, text=text).context["preview"]
    shown = preview.type_shown
    if preview.arrival.needs_a_type:
        like = next(iter(preview.rules.warbands))
        shown, corrections = f"{like} home-made", {"band-type": "home-made", "band-counts_as": like} | corrections
    return send(member, **{"source": sealed(text), "type_shown": shown, "import": "1"} | corrections)


def bring(member, text, **corrections):
    page = confirm(member, text, **corrections)
    assert page.status_code == 302, page.context["preview"].fault
    return Band(member, Warband.objects.latest("pk"))
