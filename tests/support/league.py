"""A Mordheim league to play with, and short ways to act in it."""

import secrets

import pytest
from django.urls import reverse

from campaign.leagues.acting import acting
from campaign.leagues.operations.campaigns import join_campaign
from campaign.ledger.verifying import verify_chain
from rosters import operations
from rosters.store import OpenRoster, find_warband, load_sheet
from tests.factories import OrganiserFactory, UserFactory, WarbandFactory
from tests.support.club import browser_of


class Band:
    """A warband with its player. An operation's name calls that operation: `band.hire("champion")`."""

    def __init__(self, member, warband):
        self.member, self.campaign, self.warband = member, member.campaign, warband

    def __getattr__(self, name):
        return lambda *args, **more: self.do(getattr(operations, name), *args, **more)

    def do(self, action, *args, **more):
        with acting(self.member) as operation:
            return action(operation, self.warband, *args, **more)

    @property
    def sheet(self):
        return load_sheet(self.campaign, find_warband(self.campaign, self.warband.uuid))

    @property
    def gold(self):
        return self.sheet.roster.purse["gold"]

    @property
    def last_entry(self):
        return self.campaign.chain.entries.latest("number")

    def one(self, type_id):
        return next(warrior for warrior in self.sheet.roster.warriors if warrior.type == type_id)

    def gear(self, warrior=None):
        return sorted(item.type for item in self.sheet.roster.gear(warrior))

    def item(self, type_id, warrior=None):
        return next(item for item in self.sheet.roster.gear(warrior) if item.type == type_id)

    def befall(self, change):
        """What a battle or an encounter would have done to the sheet."""
        with acting(self.member) as operation:
            opened = OpenRoster(operation, self.warband.uuid)
            change(opened.sheet)
            opened.save()
            operation.ledger.log("test", "Something happens")

    def set(self, warrior, **values):
        self.befall(lambda sheet: vars(sheet.roster.warrior(warrior.id)).update(values))

    def mark(self, **marks):
        self.befall(lambda sheet: sheet.roster.marks.update(marks))

    def url(self, name="warband", *args):
        return reverse(name, args=[self.campaign.slug, self.warband.uuid, *args])

    def get(self, name="warband", *args, user=None, **query):
        return browser_of(user or self.member.user).get(self.url(name, *args), query)

    def post(self, name, /, *args, user=None, **fields):
        sent = {"key": secrets.token_hex(4), **fields}
        return browser_of(user or self.member.user).post(self.url(name, *args), sent, follow=True)


class League:
    def __init__(self, name="Ostermark League", prefix=""):
        self.organiser = OrganiserFactory(user__username=f"{prefix}olga", name=name, setting="mordheim")
        self.campaign = self.organiser.campaign
        self.player, self.rival = (self.join(UserFactory(username=prefix + each)) for each in ("pieter", "rosa"))

    def join(self, user):
        return join_campaign(self.campaign, user)

    def found(self, type_id="reikland", member=None, name="", **more):
        member = member or self.player
        return Band(member, WarbandFactory(player=member, name=name, type_id=type_id, **more))


@pytest.fixture
def league(db):
    league = League()
    yield league
    assert verify_chain(league.campaign.chain) is None


@pytest.fixture
def draft(league):
    return league.found(name="The Gilded Halberds")


@pytest.fixture
def band(draft):
    """A captain with a sword, a champion, and three warriors with swords: 60 + 10 + 35 + 105 leaves 290 gold."""
    draft.buy_for(draft.hire("mercenary-captain", name="Kurt Adler").id, "sword")
    draft.hire("champion", name="Mara Voss")
    draft.buy_for(draft.hire("warrior", count=3).id, "sword")
    draft.muster()
    return draft
