"""Both injury tables, and what else a battle costs."""

import pytest

from tests.exploration.wyrdcry.band import alive, band, company, favour, hurt

CHAMPION = {"Move": 5, "Fight": 3, "Shoot": 3, "Armour": 0, "Health": 14, "Bravery": 4}


@pytest.mark.parametrize("face", range(1, 7))
def test_all_but_heroes_die_on_a_1(face):
    assert ("warrior" in alive(hurt(company(), "warrior", face))) == (face > 1)
    assert ("zombie" in alive(hurt(band("undead", "vampire", "zombie"), "zombie", face))) == (face > 1)


def test_a_vampire_never_rolls():
    assert alive(hurt(band("undead", "vampire"), "vampire")) == ["vampire"]


def armed(**purse):
    made = company(**purse)
    made.give("champion", "sword", "shield")
    return made


@pytest.mark.parametrize(("face", "stash"), [(2, []), (3, ["sword", "shield"])])
def test_the_gear_of_the_dead_is_saved_on_3_or_more(face, stash):
    made = hurt(armed(), "champion", 1, 1, face)
    assert ("champion" in alive(made), made.gear()) == (False, stash)


@pytest.mark.parametrize("units", [2, 3])
@pytest.mark.parametrize(
    ("answers", "gold", "lives", "stash"),
    [
        (["Let them die", 1], 100, False, 0),
        (["Pay a surgeon 15 gold", 2], 85, False, 2),
        (["Pay a surgeon 15 gold", 3], 85, True, 0),
    ],
)
def test_a_deep_wound(units, answers, gold, lives, stash):
    made = hurt(armed(), "champion", 1, units, *answers)
    assert (made.gold, "champion" in alive(made), len(made.gear())) == (gold, lives, stash)


def test_a_deep_wound_kills_where_there_is_no_gold():
    assert "champion" not in alive(hurt(company(gold=14), "champion", 1, 2))


@pytest.mark.parametrize("units", [4, 5, 6])
def test_an_infection_misses_one_battle(units):
    made = hurt(company(), "champion", 1, units)
    assert made.absent("champion")
    assert not made.fight()["champion"].marks and not made.absent("champion")


@pytest.mark.parametrize(
    ("roll", "name", "changes"),
    [
        (21, "Wyrdlung Rot", {}),
        (22, "Crippled Leg", {"Move": 4}),
        (23, "Fractured Arm", {"Fight": 2, "Shoot": 2}),
        (24, "Devastated Eye", {}),
        (25, "Festering Wound", {"Health": 10}),
        (26, "Nervous Tick", {"Bravery": 5}),
        (31, "Stupidity", {}),
        (32, "Hallucinations", {}),
        (33, "Claustrophobia", {}),
        (34, "Alcoholic", {}),
        (35, "Kleptomania", {}),
        (36, "Paranoia", {}),
        (63, "Hates The Guests", {}),
        (64, "Hardened", {"Bravery": 3}),
        (65, "Terrible Scars", {}),
    ],
)
def test_what_lasts_is_not_doubled_by_a_repeat(roll, name, changes):
    made = hurt(hurt(company(), "champion", *divmod(roll, 10)), "champion", *divmod(roll, 10))
    assert (made.effects("champion"), made.profile("champion")) == ([name], CHAMPION | changes)
    assert made.sheet.figure("injuries", made["champion"]) == (roll < 40)


@pytest.mark.parametrize("dice", [(tens, units) for tens in (4, 5) for units in range(1, 7)])
def test_a_flesh_wound_is_nothing(dice):
    made = hurt(company(), "champion", *dice)
    assert "champion" in alive(made) and not made.effects("champion")


@pytest.mark.parametrize(("talents", "lives"), [([], False), (["nine-lives"], True)])
def test_a_fourth_lasting_injury_kills(talents, lives):
    made = company()
    made["champion"].skills += talents
    for units in (1, 2, 3):
        assert "champion" in alive(hurt(made, "champion", 3, units))
    assert ("champion" in alive(hurt(made, "champion", 3, 4))) == lives


def test_nine_lives_rolls_11_and_12_again_and_once():
    made = company()
    made["champion"].skills.append("nine-lives")
    hurt(made, "champion", 1, 2, "Roll again", 4, 1)
    hurt(made, "champion", 1, 3, "Pay a surgeon 15 gold", 6)
    assert "champion" not in alive(hurt(made, "champion", 1, 1, "Roll again", 1, 1))


def test_robbed_takes_all_gear_but_a_daemons_claws():
    assert hurt(armed(), "champion", 6, 1).gear("champion") == []
    made = hurt(band("possessed", "magister", "possessed"), "possessed", 6, 1)
    assert made.gear("possessed") == ["possessed-daemonic-appendage"]


def test_against_all_odds():
    assert hurt(company(), "champion", 6, 6)["champion"].experience == 1


@pytest.mark.parametrize(
    ("answer", "purses"), [("Pay 50 gold", (50, 1, 150, 0)), ("Concede 1 favour", (100, 0, 100, 0))]
)
def test_a_ransom_goes_to_the_captor_and_conceded_favour_to_nobody(answer, purses):
    made, rival = company(favour=1), company()
    made.fight(down=["champion"], opponents=[made.against(rival)]).play("injuries", 6, 2, answer)
    assert (made.gold, favour(made), rival.gold, favour(rival)) == purses


def test_a_poor_warband_ransoms_out_of_its_income():
    made = hurt(company(gold=0), "champion", 6, 2)
    assert made.effects("champion") == ["Captive"]
    made.play("income ransoms")
    assert (made.gold, made.effects("champion"), "champion" in alive(made)) == (50, [], True)


def test_a_hero_takes_over_and_with_none_left_the_warband_ends():
    made = hurt(company(), "captain", 1, 1).play("succession last-one-standing")
    assert (made.roster.leader.name, made.roster.status) == ("champion", "active")
    assert hurt(made, "champion", 1, 1).play("succession last-one-standing").roster.status == "retired"


@pytest.mark.parametrize(("face", "taken"), [(3, False), (4, True)])
def test_the_enemy_takes_a_dropped_magic_item_on_4_or_more(face, taken):
    made, rival = company(), company()
    made.give("champion", "skitterflute")
    made.fight(face, down=["champion"], opponents=[made.against(rival)])
    assert (bool(made.gear("champion")), bool(rival.gear())) == (not taken, taken)
    assert rival.sheet.rating == 1 + 5 * taken


@pytest.mark.parametrize(
    ("answers", "gear", "effects"),
    [(["It was not"], 1, []), (["It was used", 3], 0, []), (["It was used", 2], 0, ["Kleptomania"])],
)
def test_crimson_shade(answers, gear, effects):
    made = company()
    made.give("warrior", "crimson-shade")
    made.fight(*answers)
    assert (len(made.gear("warrior")), made.effects("warrior")) == (gear, effects)
