"""One of each magic item in a campaign, by whatever way it comes."""

import pytest
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.operations.undo import undo
from exploration.sequences.corrections import run_table
from exploration.sequences.dealings import deal
from rosters.import_export import own_format
from rosters.import_export.importing import import_warband
from rosters.import_export.preview import Preview
from rosters.operations import copy_warband, uniques
from rosters.operations.correcting import give_item, take_item
from rosters.operations.founding import retire
from rosters.operations.overriding import acquire_anyway
from rosters.rules import ranks
from rosters.rules.required_rolls import owed
from rosters.store import load_sheet
from tests.factories import OrganiserFactory
from tests.support.club_night import down


def give(night, player, holder=""):
    with acting(night.organiser) as operation:
        give_item(operation, player.warband, "skitterflute", holder and player[holder].id, "A prize")
    return player.sheet.roster.items[-1]


def copied(player, into):
    with acting(into) as operation:
        return load_sheet(into.campaign, copy_warband(operation, player.warband))


@pytest.fixture
def elsewhere(night):
    return OrganiserFactory(user=night.organiser.user, name="Elsewhere", setting="wyrdcry", dice="either")


def test_neither_a_correction_nor_an_override_makes_a_second(night):
    flute = give(night, night.ann, "Kurt")
    with pytest.raises(Refused, match="only one Skitterflute, and The Halberds have it"):
        give(night, night.bob)
    with pytest.raises(Refused, match="only one Skitterflute"), acting(night.bob.member) as operation:
        acquire_anyway(operation, night.bob.warband, type_id="skitterflute", holder=None, price=0, reason="Mine")
    with acting(night.organiser) as operation:
        take_item(operation, night.ann.warband, flute.id, "The wrong warband")
    assert give(night, night.bob).name == "Skitterflute"


def test_an_organiser_can_restore_one_that_was_lost_with_its_bearer(night):
    give(night, night.ann, "Odo")
    night.ann.change(lambda sheet: ranks.lose(sheet.roster.warriors[-1], "Dead."))
    assert give(night, night.bob).name == "Skitterflute"


def test_one_won_in_battle_counts_as_found_where_it_is_copied_and_a_second_copy_leaves_it_behind(night, elsewhere):
    ann, bob = night.ann, night.bob
    give(night, ann, "Kurt")
    ann.meet(bob)
    ann.finish("lost", {"scenario": "Reckoning"} | down(ann["Kurt"]))
    ann.tap([4])
    assert [item.name for item in copied(bob, elsewhere).roster.items] == ["Skitterflute"]
    assert uniques.found_in_campaign(elsewhere.campaign) == {"skitterflute"}
    assert copied(bob, elsewhere).roster.items == []
    assert "left behind" in elsewhere.campaign.chain.entries.latest("number").lines[1].text


def test_an_import_warns_of_a_second_and_leaves_it_behind(night):
    ann = night.ann
    give(night, ann, "Kurt")
    sheet = ann.sheet
    sheet.roster.name = "The Twins"
    ranks.add_item(sheet, "rope-of-pieter")
    url = reverse("import-warband", args=[night.campaign.slug])
    preview = ann.post(url, text=own_format.dump(sheet, "wyrdcry"))
    assert "Skitterflute is left behind" in preview.text and "Pieter is left behind" not in preview.text
    with acting(ann.member) as operation:
        twins = import_warband(operation, Preview(night.campaign, own_format.dump(sheet, "wyrdcry"), None).arrival)
    assert [item.name for item in load_sheet(night.campaign, twins).roster.items] == ["Rope of Pieter"]
    assert uniques.found_in_campaign(night.campaign) == {"skitterflute", "rope-of-pieter"}


def test_undoing_the_gift_lets_it_be_found_again(night):
    give(night, night.ann)
    gift = [night.entries()[-1].number]
    with acting(night.organiser) as operation:
        undo(operation, gift, "the gift", "A slip", gift)
    assert uniques.found_in_campaign(night.campaign) == set()


def test_only_the_pious_are_offered_its_surrender(night):
    ann, bob = night.ann, night.bob
    flute = give(night, ann)
    assert "Surrender" not in ann.browser.get(ann.warband.get_absolute_url()).text
    with pytest.raises(Refused, match="Mercenaries cannot"), acting(ann.member) as operation:
        deal(operation, ann.warband, "use", flute.id)
    with acting(night.organiser) as operation:
        take_item(operation, ann.warband, flute.id, "Passed on")
    give(night, bob)
    assert "Surrender Skitterflute" in bob.browser.get(bob.warband.get_absolute_url()).text


def test_a_copied_recruit_does_not_pick_twice(night, elsewhere):
    night.ann.change(lambda sheet: sheet.roster.warriors[1].marks.update(fresh=1, welcomed=1))
    assert owed(copied(night.ann, elsewhere)) == []


def faces_open_to(night, player):
    """The faces that count, when an organiser has the warband roll for a magic item."""
    with acting(night.organiser) as operation:
        run_table(operation, player.warband, "magic-items", "", player.sheet.roster.living[0].id, "A prize")
    allowed = player.page().context["progress"].question.allowed
    return [face for (face,) in allowed] if allowed else [1, 2, 3, 4, 5, 6]


def test_one_that_a_rival_holds_is_rolled_again(night):
    give(night, night.ann, "Odo")
    assert faces_open_to(night, night.bob) == [1, 2, 4, 5, 6]


@pytest.mark.parametrize("finder", ["ann", "bob"])
def test_one_lost_with_its_bearer_can_be_found_again(night, finder):
    give(night, night.ann, "Odo")
    night.ann.change(lambda sheet: ranks.lose(sheet.roster.warriors[-1], "Dead."))
    player = getattr(night, finder)
    assert faces_open_to(night, player) == [1, 2, 3, 4, 5, 6]
    player.tap([3])
    assert [item.name for item in player.sheet.roster.gear(None)] == ["Skitterflute"]


def test_that_of_a_retired_warband_can_be_found_again(night):
    give(night, night.ann)
    with acting(night.ann.member) as operation:
        retire(operation, night.ann.warband)
    assert faces_open_to(night, night.bob) == [1, 2, 3, 4, 5, 6]


def test_one_that_was_surrendered_has_left_the_campaign(night):
    flute = give(night, night.bob)
    with acting(night.bob.member) as operation:
        deal(operation, night.bob.warband, "use", flute.id)
    night.bob.pick("Surrender it to your order")
    assert night.bob.sheet.roster.items == []
    assert faces_open_to(night, night.ann) == [1, 2, 4, 5, 6]
