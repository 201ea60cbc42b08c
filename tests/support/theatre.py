"""A small war on open ground. Red starts in the west and Blue in the east, with a neutral town on the road between."""

import secrets

import pytest
from django.urls import reverse

from campaign.leagues.acting import acting
from campaign.ledger.verifying import verify_chain
from events.operations import umpiring
from events.operations.commanding import command
from events.operations.founding import found_realm
from events.presenters import surveying
from events.rules.forces import armies, corrections
from events.rules.forces.units import Pick
from events.rules.movement import routes
from events.store import load_world
from events.terrain.hexes import Hex
from events.terrain.land import Land, Site, Start
from tests.factories import MemberFactory, OrganiserFactory
from tests.support.club import browser_of

QUIET = 36
RED_CITY, BLUE_CITY, TOWN = Hex(3, 5), Hex(11, 5), Hex(4, 7)


def plains():
    land = Land.blank(14, 12)
    for name, city in (("Roth", RED_CITY), ("Blau", BLUE_CITY), ("Gelb", Hex(11, 10))):
        fort = Hex(city.column, city.row - 2)
        land.sites |= {city: Site("city", f"{name}heim"), fort: Site("fort", f"{name} Keep")}
        land.starts.append(Start(city, fort))
    land.sites[TOWN] = Site("town", "Mitteldorf")
    land.lay_road(RED_CITY, Hex(3, 6), Hex(3, 7), TOWN, Hex(5, 7))
    return land


def as_sent(fields):
    return {name: str(value) if isinstance(value, Hex) else value for name, value in fields.items()}


class Theatre:
    def __init__(self, organiser=None, ann=None, bob=None):
        self.organiser = organiser or OrganiserFactory(user__username="olga", name="Border War", setting="map-campaign")
        self.campaign, self.clients = self.organiser.campaign, {}
        self.ann, self.bob = ann or self.join("ann"), bob or self.join("bob")
        with acting(self.organiser) as operation:
            surveying.replace_land(operation, plains(), "made a map")
        self.players = {}
        self.red, self.blue = (
            self.found(self.ann, "Red", "crimson", "cross"),
            self.found(self.bob, "Blue", "azure", "sun"),
        )

    def join(self, name, role="player"):
        return MemberFactory(campaign=self.campaign, user__username=name, role=role)

    def found(self, member, name, colour, charge):
        with acting(member) as operation:
            id = str(found_realm(operation, name, colour, charge).uuid)
        self.players[id] = member
        return id

    @property
    def world(self):
        return load_world(self.campaign)

    def do(self, realm, rule, *args, **more):
        with acting(self.players[realm]) as operation:
            return command(operation, realm, lambda scene: rule(scene, realm, *args, **more))

    def army(self, realm, name, models=30, at=None, unit=""):
        """Halberdiers, raised in the realm's city and then put `at` a hex."""
        home = next(each.at for each in self.world.holdings.values() if each.realm == realm)
        self.do(realm, armies.raise_army, name, home, [Pick("halberdiers", models, name=unit)])
        id = self.named(name).id
        if at:
            with acting(self.players[realm]) as operation:
                command(operation, realm, lambda scene: corrections.correct_army(scene, id, at))
        return id

    def named(self, name):
        return next(army for army in self.world.armies.values() if army.name == name)

    def order(self, realm, army, to, attack=False):
        self.do(realm, routes.give_order, army, to, attack)

    def advance(self, event=QUIET, at=None, face=None):
        dice = {"die": lambda sides: min(face, sides)} if face else {}
        with acting(self.organiser) as operation:
            world = umpiring.advance(operation, event=event, at=at, **dice)
        self.campaign.refresh_from_db()
        return world

    def meet(self):
        """Turn 1, with Red attacking Blue at 7,5. Returns the battle's task."""
        host = self.army(self.red, "Red Host", at=Hex(6, 5))
        self.army(self.blue, "Blue Host", at=Hex(7, 5))
        self.advance()
        self.order(self.red, host, Hex(7, 5))
        [task] = self.advance().tasks.values()
        return task

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.slug, *args])

    def client(self, member):
        if member.pk not in self.clients:
            self.clients[member.pk] = browser_of(member.user)
        return self.clients[member.pk]

    def get(self, member, name, *args, **query):
        return self.client(member).get(self.url(name, *args), as_sent(query))

    def post(self, member, name, /, *args, **fields):
        """Follows the redirect, so the response has the message."""
        return self.client(member).post(
            self.url(name, *args), as_sent(fields | {"key": secrets.token_hex(4)}), follow=True
        )

    def verifies(self):
        return verify_chain(self.campaign.chain) is None


@pytest.fixture
def war(db):
    return Theatre()
