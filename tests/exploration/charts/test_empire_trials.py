"""The Empire in Flames entries that are small games: the stag, the nest, the sword, the toad and the shops."""

import pytest

from tests.exploration.charts.bands import EMPIRE, Band

STAG, NEST, SWORD, ICON, TOAD = "6 6", "1 1 1 1 1 1", "2 2 2 2 2 2", "4 4 4 4 4 4", "6 6 6 6 6 6"
ORCS, STRIGANY, PEDDLER = "1 1 1", "2 2 2", "3 3 3 3"
FEAST = {"effects": 1, "sale": 5}
CLIMB = ("Send a Hero up", "Leader")  # Initiative 4, Toughness 3, one Wound


@pytest.mark.parametrize(
    ("weapon", "dice", "expected"),
    [
        ("bow", [3], {}),
        ("bow", [4, 3], {}),
        ("bow", [4, 4], FEAST),
        ("crossbow", [4, 2], {}),
        ("crossbow", [4, 3], FEAST),
        ("handgun", [4, 3], FEAST),
        ("throwing-knives", [4, 4], FEAST),
    ],
)
def test_the_stag_is_hit_by_ballistic_skill_and_wounded_by_the_weapon(weapon, dice, expected):
    band = Band(EMPIRE)
    band.give(weapon, "Second")
    assert band.meet(STAG, "Shoot", *dice) == expected


def test_each_able_model_shoots_once_until_the_stag_falls():
    band = Band(EMPIRE, down=["Leader", "Group"])
    band.give("bow", "Leader")
    band.give("bow", "Group")
    assert band.meet(STAG, "Shoot", 1, 2, 3) == {}
    assert band.meet(STAG, "Shoot", 1, 6, 6) == FEAST
    assert band.meet(STAG, "Walk on") == {}


def test_a_bow_in_the_stash_shoots_nothing():
    band = Band(EMPIRE)
    band.give("bow")
    assert band.meet(STAG) == {}


def test_the_nest_holds_five_eggs_each_with_its_own_price():
    again = [step for die in (2, 3, 4, 5) for step in ("Climb again", 4, 2, 4, die, die)]
    assert Band(EMPIRE).meet(NEST, *CLIMB, 4, 4, 1, 1, *again) == {"gold": 5 * 50 + 2 + 4 + 6 + 8 + 10}


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        pytest.param([5, "Stop"], {}, id="a failed climb does no harm"),
        pytest.param([5, "Climb again", 4, 2, 4, 3, 3, "Stop"], {"gold": 56}, id="and may be tried again"),
        pytest.param([5, "Climb again", 5, 1], {}, id="the parent finds him on the ground"),
        pytest.param([1, 1, 3, 3, "Climb again", 1, 1, 1, 1], {"gold": 56}, id="the parent knocks him off"),
        pytest.param([1, 5, 2, 1, 2, 4, "Stop"], {}, id="he drops the egg and gets up again"),
        pytest.param([1, 5, 6, 2, 5, 1, 1], {"models": -1, "sale": 5}, id="the fall kills him"),
    ],
)
def test_climbing(steps, expected):
    assert Band(EMPIRE).meet(NEST, *CLIMB, *steps) == expected


def test_a_dropped_egg_is_gone_from_the_nest():
    again = ["Climb again", 1, 2, 1, 1, 1] * 4
    assert Band(EMPIRE).meet(NEST, *CLIMB, 1, 5, 1, 1, *again) == {"gold": 4 * 52}


def test_a_fall_is_at_strength_six_against_armour():
    band = Band(EMPIRE)
    band.give("gromril-armour", "Leader")
    band.give("shield", "Leader")
    assert "Needs 6+" in band.asked(NEST, *CLIMB, 1, 5, 1, 2).hint


def test_a_six_fails_whatever_his_initiative():
    band = Band(EMPIRE)
    band["Leader"].increases["I"] = 2
    assert band.meet(NEST, *CLIMB, 6, "Stop") == {}


def test_each_hero_has_one_try_at_half_his_strength():
    band = Band(EMPIRE)
    band["Third"].increases["S"] = 1
    assert band.meet(SWORD, "Leader", 2, "Second", 2, "Third", 3) == {}
    assert band.offered(SWORD, "Second", 2) == ["Leader", "Third", "Walk on"]
    assert band.meet(SWORD, "Walk on") == {}
    assert band.meet(SWORD, "Leader", 2, "Third", 2) == {"magical-sword": 1}
    assert band.gear("Third") == ["magical-sword"]


def test_the_weak_and_the_fallen_do_not_try_the_sword():
    band = Band(EMPIRE, down=["Second"])
    band["Third"].profile["S"] = 1
    assert band.offered(SWORD) == ["Leader", "Walk on"]


def test_an_able_hero_must_wear_the_icon():
    assert Band(EMPIRE, down=["Second"]).offered(ICON) == ["Leader", "Third"]


def test_the_toad_gives_a_wizard_a_spell_while_he_keeps_it():
    band = Band(EMPIRE, "chaotic")
    assert band.meet(TOAD, "Walk on") == {}
    assert band.meet(TOAD, "Leader", 2) == {"toad-familiar": 1}
    assert len(band.sheet.spells(band["Leader"])) == 1
    band.sheet.roster.items.clear()
    assert band.sheet.spells(band["Leader"]) == []


def test_the_toad_ignores_a_warband_with_no_able_wizard():
    assert Band(EMPIRE).meet(TOAD) == Band(EMPIRE, "chaotic", down=["Leader"]).meet(TOAD) == {}


@pytest.mark.parametrize(("label", "item", "price"), [("Sword", "sword", 7), ("Dagger", "dagger", 1)])
def test_orcs_take_a_quarter_off_rounding_down(label, item, price):
    assert Band(EMPIRE, "greenskin").meet(ORCS, "Trade", 2, label, "Done") == {item: 1, "gold": -price}


@pytest.mark.parametrize(("item", "price"), [("sword", 6), ("light-armour", 11)])
def test_orcs_pay_a_tenth_more_rounding_up(item, price):
    band = Band(EMPIRE, "greenskin")
    band.give(item)
    assert band.meet(ORCS, "Trade", 2, "Sell", "Done") == {item: -1, "gold": price}


def test_the_strigany_take_a_fifth_off_rounding_up():
    bought = Band(EMPIRE).meet(STRIGANY, "Trade", "Sword", "Club", "Crossbow", "Done", 4)
    assert bought == {"sword": 1, "club-mace-hammer": 1, "crossbow": 1, "gold": -(8 + 3 + 20)}


def test_the_strigany_steal_what_is_unspent_but_not_what_was_bought():
    assert Band(EMPIRE).meet(STRIGANY, "Trade", "Sword", "Done", 1) == {"sword": 1, "gold": -100, "treasure": -2}


def test_rare_items_need_their_usual_roll_and_each_hero_has_one():
    band = Band(EMPIRE)
    searches = ["Handgun", "Leader", 3, 4, "Handgun", "Second", 4, 4, "Buy", "Pistol", 6, 6, "Buy"]
    assert band.meet(STRIGANY, "Trade", *searches, "Done", 6) == {"handgun": 1, "pistol": 1, "gold": -(28 + 12)}
    assert "Handgun" not in band.offered(STRIGANY, "Trade")


def test_the_discount_covers_the_dice_in_a_price():
    bought = Band(EMPIRE).meet(STRIGANY, "Trade", "Hunting arrows", "Leader", 6, 6, 6, "Buy", "Done", 6)
    assert bought == {"hunting-arrows": 1, "gold": -25}  # four fifths of 25 + 6, rounded up


def test_the_peddler_has_one_rare_item_and_it_is_two_easier():
    searches = ["Trade", "Handgun", "Leader", 2, 3, "Handgun", "Second", 3, 3, "Buy"]
    assert Band(EMPIRE).meet(PEDDLER, *searches, "Club", "Done") == {"handgun": 1, "club-mace-hammer": 1, "gold": -31}
    left = Band(EMPIRE).offered(PEDDLER, *searches)
    assert "Sword" in left
    assert "Pistol" not in left


def test_discounts_do_not_add_up():
    band = Band(EMPIRE)
    band.meet("6 6 6")
    assert band.meet(PEDDLER, "Trade", "Crossbow", "Done")["gold"] == -20


def test_nothing_is_sold_on_credit():
    assert "Hochland long rifle" not in Band(EMPIRE).offered(PEDDLER, "Trade")


def test_size_reductions_add_up_and_stop_at_the_smallest_band():
    band = Band(EMPIRE)
    assert [band.meet("3 3 3", "Stay").get("sale") for _ in range(3)] == [5, 5, None]
