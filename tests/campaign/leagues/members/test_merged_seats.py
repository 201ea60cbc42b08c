"""After an import, a player joins by the open invite and only then uses the link to their old seat."""

import io
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from campaign.archives.campaigns.exporting import export_campaign
from campaign.archives.campaigns.importing import import_campaign
from campaign.audit.luck import rollers
from campaign.leagues.log import entry_for
from campaign.leagues.members.deleting import delete_account
from campaign.leagues.members.joining import accept_invite
from campaign.leagues.models import Invite, Member
from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.club_night import Night, down


@pytest.fixture
def moved(db):
    night = Night()
    night.ann.meet(night.bob)
    night.ann.finish("lost", down(night.ann["Mara"]))
    night.ann.tap([2, 2])
    rolled = next(entry.number for entry in night.entries() if entry.table_dice)
    export_campaign(night.campaign, file := io.BytesIO(), night.organiser)
    organiser = import_campaign(file, night.organiser.user, copy=True)
    anna, invites = UserFactory(username="anna"), Invite.objects.filter(campaign=organiser.campaign)
    accept_invite(invites.get(seat=None), anna)
    seat = accept_invite(invites.get(seat__uuid=night.ann.member.uuid), anna)
    return SimpleNamespace(organiser=organiser, seat=seat, rolled=rolled)


def test_their_old_entries_are_theirs_in_the_log_its_filter_and_the_luck_page(moved):
    assert entry_for(moved.organiser, moved.rolled).who == "anna"
    log = reverse("log", args=[moved.organiser.campaign.slug])
    page = browser_of(moved.seat.user).get(log, {"person": moved.seat.uuid})
    assert moved.rolled in [entry.number for entry in page.context["entries"]]
    assert page.text.count(">anna</option>") == 1
    assert [roller.member for roller in rollers(moved.organiser.campaign)] == [None, moved.seat]


def test_deleting_the_account_takes_the_name_off_those_too(moved):
    delete_account(moved.seat.user)
    assert entry_for(moved.organiser, moved.rolled).who == "a former member"


def test_the_migration_finds_seats_that_were_merged_before_it(moved):
    merged = list(Member.objects.order_by("pk").values_list("merged_into", flat=True))
    Member.objects.update(merged_into=None)
    migration = import_module("campaign.leagues.migrations.0002_forfeits_and_merged_seats")
    migration.find_merged_seats(apps, SimpleNamespace(connection=connection))
    assert list(Member.objects.order_by("pk").values_list("merged_into", flat=True)) == merged
    assert merged.count(moved.seat.uuid) == 1
