"""A map campaign on a small, flat land. Olga organises and plays the north; Pieter plays the south."""

import secrets

from django.urls import reverse

from campaign.leagues.acting import acting
from campaign.ledger.models import Entry
from events.operations.founding import found_realm
from events.presenters import surveying
from events.store import load_land
from events.terrain.heraldry import arms
from events.terrain.hexes import Hex
from events.terrain.land import Land, Site, Start
from tests.factories import MemberFactory, OrganiserFactory
from tests.support.club import browser_of


def flat_land(columns=22, rows=17):
    land = Land.blank(columns, rows)
    for name, city, fort in [("Nord", (3, 3), (5, 3)), ("Sud", (18, 14), (20, 14)), ("Ost", (19, 3), (21, 3))]:
        land.sites |= {Hex(*city): Site("city", f"{name}heim"), Hex(*fort): Site("fort", f"{name} Keep")}
        land.starts.append(Start(Hex(*city), Hex(*fort)))
    return land


def keep(organiser, land):
    with acting(organiser) as operation:
        surveying.replace_land(operation, land, "made a map")


def found(member, name, number):
    with acting(member) as operation:
        return str(found_realm(operation, name, *arms(number)).uuid)


class Survey:
    def __init__(self, land=None):
        self.olga = OrganiserFactory(user__username="olga", name="The Marches", setting="map-campaign")
        self.campaign = self.olga.campaign
        self.pieter = MemberFactory(campaign=self.campaign, user__username="pieter")
        self.client = browser_of(self.olga.user)
        if land:
            keep(self.olga, land)
            self.north, self.south = found(self.olga, "The North", 0), found(self.pieter, "The South", 1)

    @property
    def land(self):
        return load_land(self.campaign)

    @property
    def entries(self):
        return list(Entry.objects.filter(chain_id=self.campaign.pk).order_by("number"))

    def url(self, name):
        return reverse(name, args=[self.campaign.slug])

    def post(self, url_name, query="", /, **fields):
        return self.client.post(self.url(url_name) + query, {"key": secrets.token_hex(4), **fields}, follow=True)

    def stroke(self, brush, hexes, **more):
        """Returns the refusal, if there is one."""
        response = self.post("paint-stroke", brush=brush, hexes=hexes, **more)
        return " ".join(map(str, response.context["messages"]))
