"""A map that has had one stroke of paint, before play begins."""

from campaign.leagues.acting import acting
from events.terrain.hexes import Hex
from events.terrain.operations import last_stroke, paint
from tests.events.terrain.survey import flat_land, keep
from tests.system.every_url.expectations import NOBODY, ORGANISER, Page


def pages(c):
    league = c.another("map-campaign")
    keep(league.organiser, flat_land())
    with acting(league.organiser) as operation:
        paint(operation, "terrain:forest", [Hex(9, 9)])
    choices = {"seed": "1", "columns": "8", "rows": "8", "realms": "2"}
    return {
        "generate-land": Page(ORGANISER, ORGANISER, forms=[choices], slug=league.slug),
        "paint-land": Page(ORGANISER, ORGANISER, slug=league.slug),
        "paint-stroke": Page(NOBODY, ORGANISER, forms=[{"brush": "road", "hexes": "9,9 9,10"}], slug=league.slug),
        "undo-stroke": Page(
            NOBODY, ORGANISER, forms=[{"entry": last_stroke(league.campaign).number}], slug=league.slug
        ),
    }
