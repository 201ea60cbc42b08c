import pytest

from campaign.engine.errors import Refused
from campaign.leagues.operations.campaigns import create_campaign
from tests.campaign.archives.files import archive_of, take_in
from tests.factories import AdminFactory
from tests.support.club import browser_of


def allow(campaigns=100, warbands=300, drafts=30):
    limits = {"most_campaigns": campaigns, "most_warbands": warbands, "most_drafts": drafts}
    assert browser_of(AdminFactory()).post("/site/limits/", limits).status_code == 302


def test_campaigns_started_or_imported(club):
    allow(campaigns=1)
    with pytest.raises(Refused, match="at most 1 campaigns"):
        create_campaign(club.organiser.user, name="Another", setting="town")
    with pytest.raises(Refused, match="at most 1 campaigns"):
        take_in(archive_of(club.organiser), "olga", copy=True)
    assert create_campaign(club.player.user, name="A player's own", setting="town")
    allow(campaigns=2)
    assert create_campaign(club.organiser.user, name="Another", setting="town")


def test_warbands_and_drafts(league, band):
    allow(warbands=3, drafts=1)
    league.found()
    with pytest.raises(Refused, match="at most 1 drafts"):
        league.found()
    allow(warbands=2)
    with pytest.raises(Refused, match="at most 2 warbands"):
        league.found()
    assert league.found(member=league.rival)
