import pytest
from django.core.management import CommandError, call_command

from campaign.leagues.models import Campaign, Entrant
from tests.support.club import Club


def test_an_intact_campaign_is_listed_with_its_latest_hash(club, capsys):
    last = club.log(club.player, "A roll")
    call_command("verify")
    assert f"Ostermark League (ostermark-league): intact. 4 entries, latest hash {last.hash}" in capsys.readouterr().out


def test_a_fault_names_the_campaign_and_the_entry_and_the_rest_are_still_checked(club, capsys):
    Club("Second League", prefix="2")
    club.enter(club.player, "Halberds")
    Entrant.objects.update(rating=999)
    with pytest.raises(CommandError, match=r"Ostermark League \(ostermark-league\): entry 4: rating") as failure:
        call_command("verify")
    assert failure.value.returncode == 1
    assert "Second League (second-league): intact" in capsys.readouterr().out


def test_one_campaign_can_be_named(club, capsys):
    Club("Second League", prefix="2")
    Campaign.objects.filter(slug="ostermark-league").update(round=9)
    call_command("verify", "second-league")
    assert "Ostermark" not in capsys.readouterr().out
    with pytest.raises(CommandError, match="no campaign “third”"):
        call_command("verify", "third")
