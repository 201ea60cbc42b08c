import pytest

from rosters.rules import market
from tests.support.scripted_warbands import Band, mercenaries


def search_for_a_handgun(band, hero, total, *then):
    """It is rare 8. Returns the stash."""
    return band.fight().play("buy", hero, total // 2, total - total // 2, *then, wanted="handgun").gear()


def test_a_search_must_meet_the_rarity():
    assert "handgun" not in search_for_a_handgun(mercenaries(), "champion", 7)
    assert "handgun" in search_for_a_handgun(band := mercenaries(), "champion", 8, "Buy Handgun")
    assert band.gold == 65


def test_each_standing_hero_searches_once_between_battles():
    band = mercenaries("warrior", "warlock").fight(down=["champion"])
    band.play("buy", 1, 1, wanted="handgun").play("buy", wanted="handgun")
    assert band.gear() == []
    assert "handgun" in search_for_a_handgun(band, "mercenary-captain", 8, "Buy Handgun")


@pytest.mark.parametrize(
    ("kind", "skills", "stash", "hero", "needs"),
    [
        ("marienburg", [], [], "champion", 7),
        ("reikland", ["streetwise"], [], "champion", 6),
        ("reikland", ["streetwise"], [], "mercenary-captain", 8),
        ("reikland", [], ["opulent-coach"] * 2, "mercenary-captain", 5),
        ("reikland", [], ["opulent-coach"], "champion", 8),
    ],
)
def test_bonuses_to_a_search(kind, skills, stash, hero, needs):
    band = Band(kind, "mercenary-captain", "champion")
    band["champion"].skills += skills
    for item in stash:
        band.give(None, item)
    assert "handgun" not in search_for_a_handgun(band, hero, needs - 1)
    assert "handgun" in search_for_a_handgun(band, hero, needs, "Buy Handgun")


def test_dice_are_added_to_the_price():
    band = mercenaries().fight().play("buy", "champion", 6, 6, 1, 2, 3, "Buy Elf bow", wanted="elf-bow")
    assert band.gold == 100 - 41


@pytest.mark.parametrize(
    ("kind", "searcher", "item", "cost", "dice", "rarity"),
    [
        ("reikland", "champion", "black-lotus", 10, "D6", 9),
        ("skaven", "black-skaven", "black-lotus", 10, "D6", 7),
        ("lizardmen", "skink-priest", "black-lotus", 10, "", 0),
        ("lizardmen", "skink-priest", "dark-venom", 20, "", 0),
        ("lizardmen", "skink-priest", "light-armour", 50, "", 0),
        ("dark-elves", "high-born", "dark-venom", 30, "2D6", 6),
        ("forest-goblins", "brave", "blowpipe", 25, "", 0),
        ("amazons", "eagle-warrior", "healing-herbs", 35, "", 0),
        ("amazons", "eagle-warrior", "amulet-of-the-moon", 50, "", 11),
        ("sisters-of-sigmar", "augur", "blessed-water", 10, "3D6", 0),
        ("witch-hunters", "warrior-priest", "holy-relic", 15, "3D6", 6),
        ("witch-hunters", "witch-hunter", "holy-relic", 15, "3D6", 8),
        ("orc-mob", "orc-boss", "mad-cap-mushrooms", 30, "3D6", 9),
        ("orc-mob", "goblin-warrior", "mad-cap-mushrooms", 30, "3D6", 0),
    ],
)
def test_some_buyers_have_their_own_terms(kind, searcher, item, cost, dice, rarity):
    band = Band(kind, searcher)
    offer = market.offer_of(band.sheet, item, band[searcher])
    assert (offer.cost, str(offer.cost_dice or ""), offer.rarity) == (cost, dice, rarity)


@pytest.mark.parametrize("item", ["black-lotus", "dark-venom", "crimson-shade", "mandrake-root", "mad-cap-mushrooms"])
def test_shadow_warriors_buy_no_poisons_or_drugs(item):
    assert market.offer_of(Band("shadow-warriors").sheet, item) is None


def test_haggling_works_once_between_battles_and_never_goes_under_one():
    band = mercenaries()
    band["champion"].skills.append("haggle")
    assert band.fight().play("buy", "Not this time", wanted="sword").gold == 90
    assert band.play("buy", "Haggle", 3, 4, wanted="sword").gold == 87
    assert band.play("buy", wanted="sword").gold == 77
    assert band.fight().play("buy", "Haggle", 6, 6, wanted="sword").gold == 76


def test_a_familiar_is_paid_for_even_when_not_found():
    band = Band("possessed", "magister").fight().play("buy", 3, 4, 5, wanted="familiar")
    assert (band.gold, band.gear()) == (75, [])


@pytest.mark.parametrize(("face", "gear"), [(4, ["dagger", "wolfcloak"]), (5, ["dagger"])])
def test_a_wolfcloak_is_paid_for_and_then_hunted(face, gear):
    band = Band("middenheim", "mercenary-captain", "champion").fight().play("buy", "champion", face, wanted="wolfcloak")
    assert (band.gold, band.gear("champion"), band.gear()) == (90, gear, [])


@pytest.mark.parametrize(("item", "price"), [("sword", 5), ("axe", 2), ("elf-bow", 17)])
def test_equipment_sells_for_half_without_its_dice(item, price):
    band = mercenaries(gold=0)
    assert band.play("sell-item", item=band.give(None, item)).gold == price


def test_a_standing_merchant_raises_a_sale_up_to_full_price():
    band = mercenaries("arabian-merchant", gold=0).fight()
    assert band.play("sell-item", 3, 4, item=band.give(None, "heavy-armour")).gold == 32
    assert band.play("sell-item", 6, 6, item=band.give(None, "sword")).gold == 42
    assert band.fight(down=["arabian-merchant"]).play("sell-item", item=band.give(None, "sword")).gold == 47


def test_veterans_are_rolled_once_between_battles():
    band = mercenaries().fight().play("veterans", 3, 4).play("veterans")
    assert band.roster.marks["veterans"] == 7
    assert band.fight().play("veterans", 1, 1).roster.marks["veterans"] == 2
