"""A league of two teams, played through its pages."""

from copy import copy
from html import unescape
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse

from campaign.leagues.models import Battle, Campaign, Member
from campaign.ledger.verifying import verify_chain
from exploration.expeditions.operations import playing
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.simulation.players import Explorer
from exploration.models import Sequence
from exploration.sequences.progress import progress_of
from rosters.operations.correcting import give_item
from tests.factories import MemberFactory, OrganiserFactory
from tests.support.club import browser_of


class Player(Explorer):
    sent = 0

    def __init__(self, member):
        super().__init__(member, Random(1))
        self.client = browser_of(member.user)

    def url(self, name, *about):
        return reverse(name, args=[self.member.campaign.slug, *about])

    def read(self, name, *about, **query):
        page = self.client.get(self.url(name, *about), query, follow=True)
        assert page.status_code == 200
        return unescape(page.text)

    def send(self, name, /, *about, query="", **form):
        """Returns the page that it leads to."""
        Player.sent += 1
        page = self.client.post(self.url(name, *about) + query, {"key": Player.sent} | form, follow=True)
        assert page.status_code == 200
        return unescape(page.text)

    def answer_with(self, *answers, sequence=None):
        """Reply on the page of a sequence: a tuple is a throw of table dice, and a text is an option's label."""
        id = (sequence or Sequence.objects.filter(waiting_on=self.warband.entrant, finished=None).latest("pk")).pk
        for answer in answers:
            sequence = Sequence.objects.get(pk=id)
            question = progress_of(sequence).question
            form = {"position": sequence.position, "question": question.key}
            if isinstance(answer, tuple):
                form |= {"dice": "table", "roll": question.key} | {f"face-0-{n}": face for n, face in enumerate(answer)}
            else:
                form["pick"] = next(option.key for option in question.open if option.label.startswith(answer))
            page = self.send("sequence", sequence.uuid, **form)
        return page

    @property
    def first(self):
        return self.sheet.roster.living[0]


class Deeps:
    def __init__(self):
        seat = OrganiserFactory(user__username="olga", name="The Deeps", setting="expedition")
        self.organiser, self.slug = Player(seat), seat.campaign.slug
        self.anna, self.bert = self.join("anna", "empire"), self.join("bert", "undead")

    @property
    def campaign(self):
        return Campaign.objects.get(slug=self.slug)

    def join(self, name, sponsor=None):
        player = Player(MemberFactory(campaign=self.campaign, user__username=name))
        if sponsor:
            player.found(sponsor, f"Team {name.title()}")
        return player

    def set_out(self, *players):
        one, other = players or (self.anna, self.bert)
        self.battle = one.do(playing.meet, one.warband, [other.warband.entrant], "", "basic", 3)
        for player in (one, other):
            player.do(playing.set_out, self.battle, player.warband)
        return self.battle.uuid

    def explore(self, player, number, *answers):
        page = player.send("marker", self.battle.uuid, number, member=player.first.id)
        return player.answer_with(*answers) if answers else page

    def come_home(self, *players):
        players = players or (self.anna, self.bert)
        players[0].do(playing.end, self.battle, [])
        for player in players:
            player.do(playing.begin_aftermath, self.battle, player.warband)

    @property
    def table(self):
        return Table(self.campaign, Battle.objects.get(pk=self.battle.pk))

    @property
    def states(self):
        return [marker.state for marker in self.table.markers]


@pytest.fixture(scope="module")
def founded(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield Deeps()
        transaction.set_rollback(True)


@pytest.fixture
def deeps(founded, db):
    deeps = copy(founded)
    deeps.organiser, deeps.anna, deeps.bert = (copy(each) for each in (deeps.organiser, deeps.anna, deeps.bert))
    for player in (deeps.organiser, deeps.anna, deeps.bert):
        player.member, player.chance = Member.objects.get(pk=player.member.pk), Random(1)
        player.client.cookies.pop("messages", None)
    yield deeps
    assert not verify_chain(deeps.campaign.chain)


GOLD = ((5,), (1,), (6,))
DRIVEN_OFF = ((2,), (2,), (6,), "We fell back", "1", "Nobody")


def give(deeps, player, item):
    deeps.organiser.do(give_item, player.warband, item, "", "A prize")
    return player.sheet.roster.gear(None)[-1]
