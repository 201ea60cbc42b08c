import pytest

from tests.support.scripted_warbands import GUEST, Band, mercenaries

CHAMPION = {"M": 4, "WS": 4, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
D66 = [(tens, units) for tens in range(1, 7) for units in range(1, 7)]


def between(low, high):
    return [faces for faces in D66 if low <= faces[0] * 10 + faces[1] <= high]


def hurt(*answers, band=None):
    if band is None:
        band = mercenaries()
        band.give("champion", "sword", "bow", "light-armour", "lantern")
    return band.fight(down=["champion"]).play("injuries", *answers)


@pytest.mark.parametrize("faces", between(11, 15))
def test_the_dead_take_their_gear_and_refund_nothing(faces):
    band = hurt(*faces)
    assert not band["champion"].alive
    assert (band.gear(), band.gold, band.sheet.size, band.sheet.rating) == ([], 100, 1, 25)


@pytest.mark.parametrize("faces", between(41, 55))
def test_full_recovery(faces):
    band = hurt(*faces)
    assert band["champion"].alive
    assert (band.profile("champion"), band.effects("champion")) == (CHAMPION, [])


@pytest.mark.parametrize(("faces", "lowered"), [((2, 2), "M"), ((2, 6), "T"), ((3, 3), "I"), ((3, 4), "WS")])
def test_wounds_lower_a_characteristic_each_time(faces, lowered):
    band = hurt(*faces)
    assert band.profile("champion") == CHAMPION | {lowered: CHAMPION[lowered] - 1}
    assert hurt(*faces, band=band).profile("champion")[lowered] == CHAMPION[lowered] - 2


@pytest.mark.parametrize(
    ("faces", "effect"),
    [
        ((2, 3, 1), "Lost an arm"),
        ((2, 4, 3), "Stupidity"),
        ((2, 4, 4), "Frenzy"),
        ((2, 5, 1), "Smashed leg"),
        ((6, 2), "Hardened"),
        ((6, 3), "Hardened"),
        ((6, 4), "Horrible scars"),
    ],
)
def test_lasting_results_outlive_the_next_battle(faces, effect):
    band = hurt(*faces)
    assert not band.absent("champion")
    assert band.fight().effects("champion") == [effect]


@pytest.mark.parametrize(
    ("faces", "battles"),
    [((2, 3, 2), 1), ((2, 3, 6), 1), ((2, 5, 2), 1), ((2, 5, 6), 1), ((3, 5, 2), 1), ((3, 5, 3), 2), ((3, 5, 5), 3)],
)
def test_missed_battles(faces, battles):
    band = hurt(*faces)
    fought = [bool(band.fight()["champion"].marks.get("fought")) for _ in range(battles + 1)]
    assert fought == [False] * battles + [True]


@pytest.mark.parametrize("faces", between(16, 21))
def test_multiple_injuries_all_apply_and_exclude_death_capture_and_themselves(faces):
    band = hurt(*faces, 3, 2, 2, 3, 4, 6, 6)
    assert band.profile("champion") == CHAMPION | {"M": 3, "WS": 3}
    assert band["champion"].experience == 9
    assert set(D66) - set(band.asked[-1].allowed) == {*between(11, 21), (6, 1)}


def test_losing_the_other_eye_retires_him():
    band = hurt(3, 1, 3)
    assert band.profile("champion")["BS"] == 2
    assert hurt(3, 1, 1, band=band).profile("champion")["BS"] == 2
    assert not hurt(3, 1, 4, band=band)["champion"].alive


def test_an_old_battle_wound_is_rolled_once_before_every_battle():
    band = hurt(3, 2, band=hurt(3, 2))
    assert not band.play("before-battle", 2).absent("champion")
    assert band.fight().play("before-battle", 1).absent("champion")
    assert not band.fight().absent("champion")


def test_robbed_of_everything_but_gold():
    band = hurt(3, 6)
    assert (band.gear("champion"), band.gear(), band.gold) == ([], [], 100)


def test_a_mutation_cannot_be_stolen():
    band = Band("possessed", "magister", "mutant")
    band.give("mutant", "tentacle", "sword")
    assert band.fight(down=["mutant"]).play("injuries", 3, 6).gear("mutant") == ["tentacle"]


@pytest.mark.parametrize(
    ("face", "attacker", "hated"),
    [
        (1, "Ivo", "Ivo"),
        (3, "Ivo", "Ivo"),
        (3, "", "Gus"),
        (4, "Ivo", "Gus"),
        (5, "", "The Guests"),
        (6, "", "all guests"),
    ],
)
def test_bitter_enmity_is_for_the_side_that_downed_him(face, attacker, hated):
    band, other = mercenaries(), GUEST | {"id": "other", "name": "Others", "leader": "Otto", "kin": "all others"}
    band.fight(down=["champion"], marks={"champion": {"foe": "guest", "attacker": attacker}}, opponents=[other, GUEST])
    assert [effect.text for effect in band.play("injuries", 5, 6, face).roster.effects] == [f"Hates {hated}."]


def test_survives_against_the_odds():
    assert hurt(6, 6)["champion"].experience == 9


def test_each_henchman_and_hired_sword_rolls_one_die():
    band = mercenaries(("warrior", 5), "warlock", "freelancer")
    band.fight(down=["warrior"] * 4 + ["warlock", "freelancer"]).play("injuries", 1, 2, 3, 6, 2, 3)
    assert [band[name].count for name in ("warrior", "warlock", "freelancer")] == [3, 0, 1]


def test_winning_in_the_pits():
    band = hurt(6, 5).play("settle", 4, "champion won")
    assert (band.gold, band["champion"].experience, band.effects("champion")) == (150, 10, [])
    assert len(band.gear("champion")) == 5


def test_losing_in_the_pits_counts_11_to_35_and_costs_weapons_and_armour():
    band = hurt(6, 5).play("settle", 1, "champion lost", 2, 2)
    assert band.asked[-1].allowed == between(11, 35)
    assert (band.gear("champion"), band.profile("champion")["M"], band.gold) == (["lantern"], 3, 100)
    assert not hurt(6, 5).play("settle", 1, "champion lost", 1, 1)["champion"].alive


def test_sold_to_the_pits_again_is_fought_at_once():
    band = hurt(6, 5).play("settle", 1, "champion lost", 1, 6, 1, 6, 5, 1, "champion won")
    assert (band.gold, band.effects("champion")) == (150, [])


@pytest.mark.parametrize("skill", ["dwarf-extra-tough", "amazon-elixir-of-life"])
def test_a_rerolled_injury_stands(skill):
    band = mercenaries()
    band["champion"].skills.append(skill)
    assert hurt(1, 1, "Roll again", 2, 2, band=band).effects("champion") == ["Leg wound"]
    assert hurt(6, 4, "Horrible Scars", band=band).effects("champion") == ["Leg wound", "Horrible scars"]


@pytest.mark.parametrize("faces", [(3, 6), (6, 1), (6, 5)])
def test_a_standing_bear_guards_its_tamer(faces):
    band = Band("kislevites", "druzhina-captain", "bear-tamer", "trained-bear")
    band.fight(down=["bear-tamer"]).play("injuries", *faces)
    assert (band.gear("bear-tamer"), band.effects("bear-tamer")) == (["dagger"], [])
    band.fight(down=["bear-tamer", "trained-bear"]).play("injuries", *faces, 6)
    assert (band.gear("bear-tamer"), band.effects("bear-tamer")) != (["dagger"], [])


def test_rotten_body_needs_no_roll_for_his_own_censer():
    band = Band("clan-pestilens", "plague-priest", "plague-monk")
    band["plague-monk"].skills.append("pestilens-rotten-body")
    band.give("plague-monk", "censer")
    assert band.fight(down=["plague-monk"]).play("injuries", "His own censer")["plague-monk"].alive
    assert not band.fight(down=["plague-monk"]).play("injuries", "The enemy", 1, 1)["plague-monk"].alive
