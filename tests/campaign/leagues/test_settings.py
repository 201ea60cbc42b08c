import pytest
from django.core.exceptions import PermissionDenied

from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign
from campaign.leagues.operations.campaigns import change_settings, set_archived, set_public
from campaign.ledger.models import Entry
from campaign.ledger.verifying import verify_chain

AS_IT_IS = {"name": "Ostermark League", "dice": "either", "time_zone": "UTC"}


def test_changes_are_applied_and_logged_and_the_address_stays(club):
    changed = {"name": "Fen Wars", "dice": "table", "time_zone": "Asia/Tokyo"}
    club.post(club.organiser, "campaign-settings", **changed)
    assert Campaign.objects.values(*changed).get(slug="ostermark-league") == changed
    assert "Time zone: Asia/Tokyo." in [line.text for line in Entry.objects.get(number=4).lines]
    assert verify_chain(club.campaign.chain) is None


def test_saving_without_a_change_logs_nothing(club):
    assert club.post(club.organiser, "campaign-settings", **AS_IT_IS).status_code == 302
    club.post(club.organiser, "set-public", public="no")
    club.post(club.organiser, "archive", archived="no")
    assert Entry.objects.count() == 3


def test_a_bad_value_keeps_what_was_typed(club):
    page = club.post(club.organiser, "campaign-settings", **AS_IT_IS | {"name": "Fen Wars", "dice": "loaded"}).text
    assert "loaded is not one of" in page
    assert 'value="Fen Wars"' in page


def test_the_page_leads_to_everything_that_an_organiser_sets(club):
    page = club.get(club.organiser, "campaign-settings").text
    names = ["people", "invite", "rounds", "scoring", "house-rules", "witness-rule", "set-public", "archive"]
    assert [name for name in names if f'"{club.url(name)}"' not in page] == []


def test_the_operations_refuse_a_player(club):
    with pytest.raises(PermissionDenied), acting(club.player) as operation:
        change_settings(operation, dice="table")
    for switch in (set_public, set_archived):
        with pytest.raises(PermissionDenied), acting(club.player) as operation:
            switch(operation, True)
