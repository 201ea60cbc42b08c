import pytest
from django.core.exceptions import PermissionDenied

from campaign.leagues.acting import acting
from campaign.leagues.campaigns import change_settings, start_round
from campaign.leagues.models import Campaign
from campaign.ledger.models import Entry
from campaign.ledger.verifying import verify_chain

AS_IT_IS = {"name": "Ostermark League", "setting": "town", "dice": "either", "time_zone": "UTC", "round": 1}


def test_changes_are_applied_and_logged_and_the_address_stays(club):
    changed = {"name": "Fen Wars", "setting": "marsh", "dice": "table", "time_zone": "Asia/Tokyo"}
    club.post(club.organiser, "campaign-settings", **AS_IT_IS | changed)
    assert Campaign.objects.values(*changed).get(slug="ostermark-league") == changed
    assert "Setting of round 1: The Marsh." in [line.text for line in Entry.objects.get(number=4).lines]
    assert verify_chain(club.campaign.chain) is None


def test_saving_without_a_change_logs_nothing(club):
    assert club.post(club.organiser, "campaign-settings", **AS_IT_IS).status_code == 302
    assert Entry.objects.count() == 3


def test_a_bad_value_keeps_what_was_typed(club):
    page = club.post(club.organiser, "campaign-settings", **AS_IT_IS | {"name": "Fen Wars", "setting": "moon"}).text
    assert "moon is not one of" in page
    assert 'value="Fen Wars"' in page


def test_a_round_starts_once_from_a_double_tap_or_a_stale_tab(club):
    for key in ("same", "same", "stale"):
        club.post(club.organiser, "next-round", key=key, round=1, setting="marsh")
    assert Campaign.objects.values_list("round", "setting").get() == (2, "marsh")
    assert Entry.objects.latest("number").sentence == "Round 2 begins: The Marsh"


def test_a_stale_settings_page_does_not_undo_the_new_rounds_setting(club):
    club.post(club.organiser, "next-round", round=1, setting="marsh")
    assert "Round 2 began after" in club.post(club.organiser, "campaign-settings", **AS_IT_IS).text
    assert Campaign.objects.get().setting == "marsh"


def test_a_round_needs_a_setting_of_this_game(club):
    club.post(club.organiser, "next-round", round=1, setting="moon")
    assert Campaign.objects.get().round == 1


def test_the_operations_refuse_a_player(club):
    with pytest.raises(PermissionDenied), acting(club.player) as operation:
        change_settings(operation, dice="table")
    with pytest.raises(PermissionDenied), acting(club.player) as operation:
        start_round(operation, "town")
