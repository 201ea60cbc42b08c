"""The figures and prices that the rulings for every Mordheim setting settle."""

import pytest

from rosters.rules import market, recruiting
from tests.campaign.engine.shipped import play
from tests.support.scripted_warbands import Band, Script, mercenaries


def marksmen(*stash, gear=("bow",)):
    band = mercenaries(("marksman", 2), gold=200)
    band.give("marksman", *gear, paid=10)
    for type_id in stash:
        band.give(None, type_id, paid=10)
    return band


@pytest.mark.parametrize(
    ("stash", "count", "price", "left"),
    [
        ([], 1, 35, []),
        (["bow"], 1, 25, []),
        (["bow", "bow", "dagger"], 1, 25, ["bow", "dagger"]),
        (["bow"], 2, 60, []),
        (["long-bow"], 1, 35, ["long-bow"]),
    ],
)
def test_a_recruit_takes_matching_gear_from_the_stash_before_any_is_bought(stash, count, price, left):
    band = marksmen(*stash)
    recruiting.enlarge(band.sheet, band["marksman"], count)
    assert (200 - band.gold, band.gear(), band["marksman"].count) == (price, left, 2 + count)


def test_a_second_dagger_comes_from_the_stash_and_the_first_is_free():
    band = marksmen("dagger", "dagger", gear=["dagger"])
    recruiting.enlarge(band.sheet, band["marksman"])
    assert (200 - band.gold, band.gear()) == (25, ["dagger"])


def test_a_recruit_in_a_draft_takes_from_the_stash_too(draft):
    group = draft.hire("marksman", count=2)
    draft.buy_for(group.id, "bow")
    draft.buy_for(None, "bow")
    before = draft.gold
    assert recruiting.reinforcement(draft.sheet, draft.one("marksman")).price == 25
    draft.enlarge_group(group.id)
    assert (before - draft.gold, draft.gear()) == (25, [])


def test_a_recruit_met_on_the_road_takes_from_the_stash_too():
    steps = [{"item": "sword"}, {"join_group": "[w for w in warriors if w.henchman]", "ask": "Which group?"}]
    roster = play(steps, Script("warrior")).roster
    assert (roster.purse["gold"], roster.gear(None), roster.warriors[1].count) == (100, [], 2)


def test_a_wardog_counts_for_rout_but_not_for_size():
    band = mercenaries(("warrior", 2))
    assert band.sheet.figure("rout") == 1
    band.give(None, "wardog")
    assert band.sheet.figure("rout") == 1
    band.give("champion", "wardog")
    assert (band.sheet.figure("rout"), band.sheet.size) == (2, 4)


@pytest.mark.parametrize(("mount", "worth"), [("horse", 3), ("warhorse", 5)])
def test_a_mount_adds_to_the_rating_while_it_has_a_rider(mount, worth):
    band = mercenaries()
    band.give(None, mount)
    assert band.sheet.rating == 38
    band.give("champion", mount)
    assert band.sheet.rating == 38 + worth


def test_an_eye_injury_does_nothing_to_the_augur():
    band = Band("sisters-of-sigmar", "sigmarite-matriarch", "augur")
    for _ in range(2):
        band.fight(down=["augur"]).play("injuries", 3, 1)
    assert (band["augur"].alive, band.profile("augur")["BS"], band.effects("augur")) == (True, 2, [])


def test_pirates_alone_can_buy_a_spy_glass(league):
    draft = league.found("pirates")
    captain = draft.hire(next(id for id, kind in draft.sheet.type.fighters.items() if kind.leader))
    before = draft.gold
    draft.buy_for(captain.id, "spy-glass")
    assert (before - draft.gold, market.offer_of(draft.sheet, "spy-glass").rarity) == (20, 8)
    assert market.offer_of(mercenaries().sheet, "spy-glass") is None
