"""What the later warbands find, earn and pay."""

import pytest

from rosters.rules import market
from tests.exploration.warbands.asking import act, search_bonus
from tests.support.scripted_warbands import Band, mercenaries


def test_dwarf_rangers_find_one_more_shard():
    rangers, others = Band("dwarf-rangers", "runesmith"), Band("mootlanders", "moot-elder")
    assert [each.fight().play("explore", 3).treasure for each in (rangers, others)] == [2, 1]


def test_tomb_guardians_explore_with_an_extra_die():
    band = Band("tomb-guardians", "tomb-lord").fight().play("explore", 3, 4)
    assert (len(band.asked[0].sides), band.treasure) == (2, 2)


def test_a_bedouin_adds_1_to_searches_once():
    assert search_bonus(Band("arabian-tomb-raiders", "sheikh")) == 0
    assert search_bonus(Band("arabian-tomb-raiders", "sheikh", ("bedouin", 2))) == 1


@pytest.mark.parametrize(
    ("id", "hero", "bonuses"),
    [
        ("gunnery-school-of-nuln", "instructor", {"handgun": 2, "heavy-armour": 0}),
        ("marauders-norse", "champion", {"heavy-armour": 1}),
        ("marauders-kurgan", "champion", {"heavy-armour": -1, "great-axe": 0, "barbed-whip": 0}),
        ("marauders-hung", "champion", {"heavy-armour": 0}),
        ("maneaters", "captain", {"heavy-armour": -1, "cathayan-longsword": -1, "harpoon-crossbow": 0}),
    ],
)
def test_what_is_added_to_a_search(id, hero, bonuses):
    assert {item: search_bonus(Band(id, hero), item) for item in bonuses} == bonuses


def test_bandits_sell_one_band_lower():
    bandits = Band("hochland-bandits", "bandit-prince", ("thug", 4), ("gutterscum", 2))
    assert market.treasure_price(bandits.sheet, 1) == 40
    assert market.treasure_price(mercenaries(("warrior", 5)).sheet, 1) == 35


def test_each_poacher_gives_a_reroll():
    assert Band("hochland-bandits", "bandit-prince", ("poacher", 2)).fight().sheet.total("rerolls") == 2


def test_bandits_get_half_of_the_dice_in_a_price():
    band = Band("hochland-bandits", "bandit-prince", gold=0)
    band.play("sell-item", 4, 2, item=band.give(None, "wardog"))
    assert band.gold == (25 + 6) // 2


def test_a_looter_strips_the_dead_on_a_4():
    band = Band("hochland-bandits", "bandit-prince", "thug", ("looter", 2))
    band.give("thug", "sword")
    band.fight(down=["thug"]).play("injuries", 1).play("settle", 3, 4)
    assert band.gear() == ["dagger", "sword"]


def test_each_ogre_sells_as_two_until_someone_is_eaten():
    band = Band("maneaters", "captain", ("half-grown", 3))
    assert market.treasure_price(band.sheet, 1) == 35  # eight
    band.give("half-grown", "sword")
    act(band.fight(), "captain", "eat-a-follower", "half-grown")
    assert (band.sheet.size + band.sheet.total("extra_mouths"), band.gear()) == (5, ["sword"])


@pytest.mark.parametrize(("die", "gold"), [(2, 75), (3, 150), (5, 225)])
def test_a_merchant_trades_a_rare_item_for_half_all_or_half_again(die, gold):
    band = Band("merchant-caravans", "merchant", "trade-wagon", gold=0).fight()
    band.give(None, "gromril-armour")
    act(band, "merchant", "trade", "Gromril armour", die)
    assert (band.gold, band.gear(), band.sheet.searchers) == (gold, [], [])


def test_a_caravan_with_no_wagon_cannot_keep_its_treasure():
    assert Band("merchant-caravans", "merchant", treasure=2).fight().play("rest").treasure == 0
    assert Band("merchant-caravans", "merchant", "trade-wagon", treasure=2).fight().play("rest").treasure == 2


def test_a_liche_buys_a_wound_with_d3_shards_and_his_search():
    band = Band("restless-dead", "liche", treasure=3).fight()
    wounds = band.profile("liche")["W"]
    act(band, "liche", "feed-on-magic", 4)
    assert (band.profile("liche")["W"] - wounds, band.treasure, band.sheet.searchers) == (1, 1, [])


def test_a_necromancer_searches_with_the_best_two_of_three_dice():
    band = Band("restless-dead", "necromancer", gold=200).fight()
    band.play("buy", 1, 5, 6, "Buy Gromril armour", wanted="gromril-armour")
    assert band.gear() == ["gromril-armour"]


def test_a_black_orcs_troll_eats_20_gold_or_5_and_counts_as_two():
    fed = Band("black-orcs", "black-orc-boss", "troll").fight().play("upkeep", "Its own food", "Pay 20 gold")
    shared = Band("black-orcs", "black-orc-boss", "troll").fight().play("upkeep", "From the common pot", "Pay 5 gold")
    assert (fed.gold, shared.gold, fed.sheet.room - shared.sheet.room) == (80, 95, 1)
