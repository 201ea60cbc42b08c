"""A small league on packs of its own, so that these tests hold whatever the shipped packs say."""

import re
import secrets

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.leagues.acting import acting
from campaign.leagues.models import Battle, Side
from campaign.leagues.operations.back import back_of
from campaign.ledger.undoing import standing
from campaign.packs.store import publish
from tests.factories import EntrantFactory, MemberFactory, OrganiserFactory

TOWN = """
format: 1
id: town
name: The Town
game: skirmish
numbers: {toll: 5}
rulings:
  ties: {about: Tied rolls, text: The defender wins a tie.}
tables:
  wounds:
    name: Wounds
    dice: D6
    rows:
      - {roll: 1-2, name: Dead}
      - {roll: 3+, text: "He recovers."}
"""
MARSH = """
format: 1
id: marsh
name: The Marsh
extends: town
tables:
  finds:
    name: Marsh finds
    rows:
      - roll: 3 3 3
        name: Ferry
        text: The ferryman wants {rules.toll} gold.
        ruling: The toll is paid once.
        choose:
          - {label: Pay, stakes: A safe crossing.}
          - {label: Swim, risk: Someone may drown.}
"""


class Club:
    """Entries 1 to 3 are the start of the campaign, and the joining of `player` and `rival`."""

    def __init__(self, name="Ostermark League", prefix=""):
        self.organiser = OrganiserFactory(user__username=f"{prefix}olga", name=name, setting="town")
        self.campaign = self.organiser.campaign
        self.player = self.join(f"{prefix}pieter")
        self.rival = self.join(f"{prefix}rosa")

    def join(self, username):
        return MemberFactory(campaign=self.campaign, user__username=username)

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.slug, *args])

    def get(self, member, name, *args, **query):
        return browser_of(member.user).get(self.url(name, *args), query)

    def post(self, member, url_name, /, **fields):
        return browser_of(member.user).post(self.url(url_name), {"key": secrets.token_hex(4), **fields})

    def log(self, member, sentence, **more):
        with acting(member) as operation:
            return operation.ledger.log("test", sentence, **more)

    def save(self, member, *rows):
        with acting(member) as operation:
            for row in rows:
                operation.ledger.save(row)
            return operation.ledger.log("test", f"{rows[0]} is saved", about=[rows[0].uuid])

    def enter(self, member, name, rating=100, status="active"):
        return EntrantFactory(player=member, name=name, rating=rating, status=status)

    def fight(self, results, reported=True):
        now = timezone.now()
        battle = Battle(
            campaign=self.campaign, round=1, setting="town", started=now, reported=now if reported else None
        )
        sides = [
            Side(campaign=self.campaign, battle=battle, entrant=each, name=each.name, rating=each.rating, result=result)
            for each, result in results.items()
        ]
        self.save(self.organiser, battle, *sides)


def browser_of(user):
    client = Client(headers={"host": "localhost"})
    if user:
        client.force_login(user)
    return client


@pytest.fixture
def packs(db):
    return [publish({"pack.yaml": text}) for text in (TOWN, MARSH)]


@pytest.fixture
def club(packs):
    return Club()


def numbers(response):
    return [int(number) for number in re.findall(r'id="entry-(\d+)"', response.text)]


def last_back(member, about, to):
    """The Back of the member's last action about a warband, warrior or battle."""
    own = standing(member.campaign_id).filter(mentions__subject=about, actor=member.uuid)
    action = own.order_by("-number").values_list("action", flat=True).first()
    return back_of(member, action, to) if action else None
