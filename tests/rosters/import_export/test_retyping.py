"""A home-made warband is given its proper type."""

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.models import Entrant
from campaign.leagues.operations.undo import plan_undo, take_back
from rosters.rules.state import Item
from tests.rosters.import_export.pages import bring
from tests.support.club import browser_of
from tests.support.open_form import OpenForm

RANGERS = """\
warband: Grudge Walkers (Dwarf Rangers)
gc: 40
heros:
  - hero: Borin (Runesmith) [25XP]
    stats: M2, WS6, BS4, S3, T4, W1, I2, A1, Ld10
    weapons: Axe
    rules: Leader, Leg Wound
  - hero: Odd One (Map Maker) [3XP]
    stats: M3, WS3, BS3, S3, T4, W1, I2, A1, Ld9
henchmen:
  - group: Lads (3 Beardling) [2XP]
    stats: M3, WS3, BS2, S3, T4, W1, I2, A2, Ld8
"""


@pytest.fixture
def walkers(league):
    """As they came in before the rules had their type, or a pistol's name."""
    chosen = {"band-type": "home-made", "band-counts_as": "dwarf-treasure-hunters"}
    band = bring(league.player, RANGERS, type_shown="dwarf-treasure-hunters home-made", **chosen)
    borin = band.sheet.roster.leader
    pistol = Item(band.sheet.new_id(), "", "Pistol", borin.id, 15, custom={"category": "misc"}, flagged=True)
    band.befall(lambda sheet: sheet.roster.items.append(pistol))
    band.set(borin, skills=["Hard Head", "Step Aside", "Whistles"])
    assert band.sheet.roster.custom
    return band


def page(band):
    return OpenForm(browser_of(band.member.user), band.url("retype-warband"), "type_shown")


def scores(band):
    sheet = band.sheet
    return [[sheet.characteristic(each, id) for id in sheet.rules.characteristics] for each in sheet.roster.living]


def test_the_preview_changes_nothing_and_the_change_keeps_scores_experience_and_gold(walkers):
    before, entry = scores(walkers), walkers.last_entry
    assert walkers.url("retype-warband") in walkers.get("manage-warband").text
    form = page(walkers)
    assert form["type"] == "dwarf-rangers"
    assert "“Pistol” is the item Pistol." in walkers.post("retype-warband", type="dwarf-rangers").text
    assert walkers.last_entry == entry
    form.send({"change": "1"})
    sheet = walkers.sheet
    borin, odd, lads = sheet.roster.living
    assert (sheet.roster.type, sheet.roster.custom, sheet.total("extra_treasure")) == ("dwarf-rangers", {}, 1)
    assert (scores(walkers), walkers.gold, borin.experience, sheet.advances_due(borin)) == (before, 40, 25, 0)
    assert (borin.type, borin.increases, lads.type, lads.increases) == ("runesmith", {"WS": 1}, "beardling", {"A": 1})
    assert (walkers.gear(borin), sorted(borin.skills)) == (["axe", "pistol"], ["Whistles", "step-aside"])
    assert odd.custom and not (borin.custom or borin.flagged)
    assert Entrant.objects.get().description == "Dwarf Rangers"
    assert walkers.last_entry.content["flagged"]


def test_a_warrior_can_be_given_a_type_by_hand_once_the_preview_has_shown_it(walkers):
    form, odd = page(walkers), walkers.sheet.roster.living[1]
    assert "nothing was done" in form.send({f"warrior-{odd.id}": "own:apprentice-runesmith", "change": "1"}).text
    form.send({"change": "1"})
    assert walkers.sheet.roster.warrior(odd.id).type == "apprentice-runesmith"


def test_another_type_is_previewed_first(walkers):
    assert "matched afresh" in page(walkers).send({"type": "undead", "change": "1"}).text
    assert walkers.sheet.roster.custom


def test_it_is_done_once_and_can_be_undone(walkers, league):
    first, second, before = page(walkers), page(walkers), walkers.sheet.roster
    first.send({"change": "1"})
    entry = walkers.last_entry
    assert "Only a home-made type can be changed" in second.send({"change": "1"}).text and walkers.last_entry == entry
    with acting(league.organiser) as operation:
        take_back(operation, plan_undo(league.campaign, [entry.number]), "Undone")
    assert walkers.sheet.roster == before


def test_not_during_a_post_battle(walkers):
    walkers.mark(settling=1)
    assert "Finish the post-battle first" in page(walkers).send({"change": "1"}).text
    assert walkers.sheet.roster.custom
