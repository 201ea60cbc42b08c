"""A club with a spectator, whose log must never name anybody."""

import secrets

import pytest

from campaign.leagues.models import Campaign
from campaign.ledger.models import Entry
from campaign.ledger.verifying import verify_chain
from tests.factories import AdminFactory, MemberFactory
from tests.support.club import Club, browser_of

PEOPLE = ["olga", "pieter", "rosa", "stefan", "nina", "Uncle Otto", "wolfram"]


class Society(Club):
    """A club with a spectator too."""

    def __init__(self, name="Ostermark League", prefix=""):
        super().__init__(name, prefix)
        self.spectator = MemberFactory(campaign=self.campaign, user__username=f"{prefix}stefan", role="spectator")

    def send(self, member, url_name, /, *args, **fields):
        """Post a form, and return the page that it leads to."""
        form = {"key": secrets.token_hex(4), **fields}
        return browser_of(member.user).post(self.url(url_name, *args), form, follow=True)

    def keep(self, name="Uncle Otto"):
        return self.send(self.organiser, "keep-seat", name=name).context["member"]

    def archive(self):
        self.send(self.organiser, "archive", archived="yes")


def fresh(row):
    return type(row).objects.get(pk=row.pk)


@pytest.fixture
def society(packs):
    """Whatever a test does, every chain must still verify and name nobody."""
    yield Society()
    assert [fault for campaign in Campaign.objects.all() if (fault := verify_chain(campaign.chain))] == []
    payloads = "".join(Entry.objects.values_list("payload", flat=True))
    assert [name for name in PEOPLE if name in payloads] == []


@pytest.fixture
def elsewhere(society):
    return Society("Elsewhere", prefix="2")


@pytest.fixture
def admin(db):
    return AdminFactory(username="wolfram", password="a rusty halberd")
