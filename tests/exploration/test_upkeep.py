import pytest

from tests.support.scripted_warbands import GUEST, Band, mercenaries

UPKEEP = {
    **{"pit-fighter": 15, "ogre-bodyguard": 30, "halfling-scout": 5, "warlock": 15, "freelancer": 20},
    **{"elf-ranger": 20, "dwarf-troll-slayer": 10, "imperial-assassin": 20, "tilean-marksman": 15},
    **{"beast-hunter": 15, "highwayman": 20, "roadwarden": 20, "arabian-merchant": 10},
}


@pytest.mark.parametrize(("kind", "fee"), UPKEEP.items())
def test_upkeep_is_due_after_the_first_battle(kind, fee):
    assert mercenaries(kind).fight().play("upkeep", f"Pay {fee} gold").gold == 100 - fee


def test_unpaid_he_leaves():
    band = mercenaries("warlock").fight().play("upkeep", "Part ways")
    assert (band["warlock"].alive, band.gold) == (False, 100)
    band = mercenaries("warlock", gold=14).fight().play("upkeep")
    assert (band["warlock"].alive, band.gold) == (False, 14)


def test_nothing_is_due_for_the_dead_or_one_who_has_not_fought():
    band = mercenaries("warlock").fight(down=["warlock"]).play("injuries", 1)
    band.hire("freelancer")
    assert band.play("upkeep").gold == 100


def test_elves_and_dwarfs_charge_more_to_serve_together():
    band = mercenaries("elf-ranger", "dwarf-troll-slayer").fight()
    assert band.play("upkeep", "Pay 40 gold", "Pay 20 gold").gold == 40


def test_pirates_pay_twenty_more_for_both():
    band = Band("pirates", "ships-captain", "elf-ranger", gold=200)
    assert band.fight().play("upkeep", "Pay 20 gold").gold == 180
    band.hire("dwarf-troll-slayer")
    assert band.fight().play("upkeep", "Pay 60 gold", "Pay 20 gold").gold == 100


def test_a_beast_hunter_fights_beastmen_for_nothing():
    band = mercenaries("beast-hunter").fight(opponents=[GUEST | {"tags": ["beastmen"]}]).play("upkeep")
    assert (band["beast-hunter"].alive, band.gold) == (True, 100)


def mob(goblins, gold):
    return Band("orc-mob", "orc-boss", "troll", ("goblin-warrior", goblins), "cave-squig", gold=gold).fight()


def test_a_troll_eats_gold_or_two_followers_or_leaves():
    assert mob(2, 15).play("upkeep", "Pay 15 gold").gold == 0
    band = mob(2, 15).play("upkeep", "Feed it two of the warband", "goblin-warrior", "cave-squig")
    assert [band[name].count for name in ("troll", "goblin-warrior", "cave-squig")] + [band.gold] == [1, 1, 0, 15]
    assert not mob(0, 14).play("upkeep")["troll"].alive
