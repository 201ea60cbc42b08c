"""Dramatis Personae, and the hired swords who do something between battles."""

import pytest

from rosters.rules import actions
from tests.exploration.warbands.asking import act, engage, fought, types, why_not_hire
from tests.support.scripted_warbands import Band, battle, mercenaries


def rich(*more, **purse):
    return fought(mercenaries(*more, gold=200, **purse))


def test_each_searcher_needs_less_than_his_initiative_and_gives_up_his_search():
    band = engage(rich(), "johann", ["mercenary-captain", "champion"], 4, 3)
    assert (band.gold, band.sheet.searchers, "johann" in types(band)) == (200, [], False)
    band = engage(rich(), "johann", ["champion"], 2, "Pay 70 gold")
    assert (band.gold, band.sheet.searchers, types(band)[-1]) == (130, [band["mercenary-captain"]], "johann")


def test_a_character_has_a_flat_rating_gains_no_experience_and_is_paid_after_his_first_battle():
    band = rich()
    rating = band.sheet.rating
    engage(band, "johann", ["champion"], 1, "Pay 70 gold")
    assert band.sheet.rating - rating == 60
    band.fight("Kept it").play("battle-experience upkeep", "Pay 30 gold")
    assert (band.roster.living[-1].experience, band.gold) == (0, 100)


def test_a_character_rolls_for_injury_as_a_hero_does():
    band = mercenaries("veskit").fight(down=["veskit"]).play("injuries", 2, 2)
    assert band.effects("veskit") == ["Leg wound"]


def test_johann_takes_crimson_shade_for_his_fee():
    band = rich()
    band.give(None, "crimson-shade")
    engage(band, "johann", ["champion"], 1, "Crimson shade", "Pay 0 gold")
    assert (band.gold, band.gear(), types(band)[-1]) == (200, [], "johann")


def test_aenur_stays_one_battle_and_cannot_be_sought_for_the_next():
    band = fought(engage(rich(), "aenur", ["champion"], 1, "Pay 150 gold"))
    assert "aenur" not in types(band) and "battle" in why_not_hire(band, "aenur")
    assert not why_not_hire(fought(band), "aenur")


def test_nicodemus_is_paid_in_shards_and_never_forgives_a_debt():
    band = engage(rich(treasure=2), "nicodemus", ["champion"], 1, "Pay 1 wyrdstone")
    band.fight().play("upkeep", "Pay 1 wyrdstone").fight().play("upkeep rest")
    assert (band.treasure, band.gold) == (0, 200) and "will not return" in why_not_hire(band, "nicodemus")


@pytest.mark.parametrize(
    ("gap", "dice", "comes"), [(49, [], 0), (50, [5], 0), (99, [6], 1), (150, [4], 1), (200, [3], 1)]
)
def test_bertha_comes_only_against_a_stronger_enemy(gap, dice, comes):
    band = engage(fought(Band("sisters-of-sigmar", "sigmarite-matriarch")), "bertha", ["sigmarite-matriarch"], 1)
    band.battle = battle(result="", rating_gap=gap)
    assert types(band.play("before-battle", *dice)).count("bertha") == comes
    assert "bertha" not in types(band.fight())


def test_the_dark_emissary_brings_the_truthsayer_to_the_enemy_on_a_4():
    band, enemy = fought(Band("undead", "vampire")), mercenaries()
    engage(band, "dark-emissary", ["vampire"], 1)
    band.battle = battle(result="", opponents=[band.against(enemy)])
    band.play("before-battle", 4, 1, 2, 3, 4)
    assert (types(band)[-1], types(enemy)[-1]) == ("dark-emissary", "truthsayer")


@pytest.mark.parametrize(("answers", "gold"), [([3], 100), ([4, "Pay 75 gold"], 25)])
def test_marianna_leaves_on_a_3_or_less(answers, gold):
    band = mercenaries("marianna-chevaux").fight().play("upkeep", *answers)
    assert (band.gold, "marianna-chevaux" in types(band)) == (gold, gold < 100)


def test_the_crow_master_may_leave_after_a_defeat_with_the_least_experienced():
    band = mercenaries("crow-master", "youngblood").fight(result="lost").play("upkeep", 1)
    assert types(band) == ["mercenary-captain", "champion"]


def test_innominatus_wants_20_after_a_duel():
    assert mercenaries("innominatus").fight().play("upkeep", "Yes", "Pay 20 gold").gold == 80


def test_the_merchant_visits_one_market_after_each_battle():
    band = mercenaries("arabian-merchant").fight()
    act(band, "arabian-merchant", "arabian-markets", "The black market", 6, "Blowpipe")
    assert (band.gold, band.gear()) == (75, ["blowpipe"])
    assert all(opening.closed for opening in actions.openings(band.sheet))


@pytest.mark.parametrize(("die", "kept"), [(1, []), (2, ["Halfling cookbook"])])
def test_fenced_goods_are_half_price_and_reclaimed_on_a_1(die, kept):
    band = mercenaries("arabian-merchant").fight()
    act(band, "arabian-merchant", "arabian-markets", "The fence", 1, "Halfling cookbook")
    band.roster.items[-1].holder = band["champion"].id
    band.fight(die).fight()
    assert (band.gold, [item.name for item in band.roster.gear(band["champion"])[1:]]) == (85, kept)
