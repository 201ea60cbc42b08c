"""An import is stored in stages, and nothing of it shows until it is whole."""

from contextlib import contextmanager
from datetime import timedelta
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.test import Client
from django.urls import reverse

from campaign.archives import tables
from campaign.archives.campaigns import importing, staging
from campaign.devtools.house_rules import play_by_house_rule
from campaign.engine.errors import Refused
from campaign.leagues.models import Campaign, Member
from campaign.ledger.models import Arrival, Entry
from campaign.ledger.verifying import verify_chain
from exploration.models import Sequence
from tests.campaign.archives.files import another_site, archive_of, everything, picture, take_in
from tests.factories import CampaignFactory, UserFactory
from tests.support.club import browser_of
from tests.support.club_night import Night, fought


@pytest.fixture
def archive(db):
    with another_site():
        night = Night()
        fought(night)
        first = night.ann.sequence
        errand = {"campaign": first.campaign, "warband": first.warband, "waiting_on": first.waiting_on}
        Sequence.objects.create(
            **errand, kind="errand", parent=first.runs.first(), started=first.started, packs=first.packs
        )
        play_by_house_rule(night.organiser, "items: {sword: {cost: 9}}")
        return archive_of(night.organiser)


@contextmanager
def between_stages(work):
    whole = staging.Staging.stage

    @contextmanager
    def stage(self):
        work()
        with whole(self):
            yield

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(staging.Staging, "stage", stage)
        yield


def cut_off(archive):
    """As by a kill, once all is stored and before it is handed over."""

    @contextmanager
    def no_clearing_up(chain):
        yield staging.Staging(chain)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(importing, "staged", no_clearing_up)
        patch.setattr(importing, "_hand_over", lambda *_: 1 / 0)
        take_in(archive)


def test_others_save_between_the_stages_and_no_stage_leaves_a_loose_link(archive):
    with another_site():
        expected = picture(take_in(archive).campaign)
    others = []

    def save():
        tables.check_links()
        assert not Member.objects.filter(user__username="importer").exists()
        others.append(CampaignFactory())

    with between_stages(save):
        campaign = take_in(archive).campaign
    assert len(others) > 10 and all(verify_chain(each.chain) is None for each in [campaign, *others])
    assert picture(campaign)["exploration.sequence"] == expected["exploration.sequence"]
    assert Sequence.objects.get(campaign=campaign, kind="errand").parent.sequence.campaign == campaign


def test_an_import_that_was_cut_off_shows_nowhere_and_gives_way_to_the_next(archive):
    cut_off(archive)
    hidden, said = Campaign.objects.get(), StringIO()
    call_command("verify", stdout=said)
    admin = browser_of(UserFactory(is_staff=True, is_superuser=True))
    assert "no campaigns" in said.getvalue() and hidden.name not in admin.get(reverse("site")).text
    assert not Member.objects.exclude(user=None).exists()
    with pytest.raises(Refused, match="being imported at this moment"):
        take_in(archive)

    Arrival.objects.update(touched=F("touched") - timedelta(minutes=3))
    campaign = take_in(archive).campaign
    assert Campaign.objects.get() == campaign and campaign.rules.items["sword"].cost == 9
    assert verify_chain(campaign.chain) is None and Entry.objects.count() == campaign.chain.length
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        connection.cursor().execute("DELETE FROM ledger_mention")


def test_an_import_that_is_overtaken_stops_and_leaves_nothing(archive):
    UserFactory(username="importer")
    before = everything()
    overtake = lambda: Arrival.objects.filter(chain__entries__number=1).update(touched=F("touched") - timedelta(1))  # noqa: E731
    with between_stages(overtake), pytest.raises(Refused, match="overtook this one"):
        take_in(archive)
    assert everything() == before


def test_the_browser_that_waits_can_read_how_far_it_has_got_and_no_other_can(archive):
    client, url, seen = browser_of(UserFactory()), reverse("import-campaign"), []
    client.get(url)
    with between_stages(lambda: seen.append([each.get(reverse("progress")).text for each in (client, Client())])):
        assert client.post(url, {"archive": SimpleUploadedFile("a.wyrd", archive), "key": "a"}).status_code == 302
    assert any(own.startswith("Storing… ") and "%" in own for own, _ in seen) and not any(other for _, other in seen)
    assert client.get(reverse("progress")).text == ""
