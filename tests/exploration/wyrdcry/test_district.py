"""Every branch of the 18 entries of Explore District."""

import pytest

from tests.exploration.wyrdcry.band import alive, band, company, favour, hurt, meet

FLESH_WOUND, DEAD, ROBBED, CAPTURED, LEG, ROT = (4, 1), (1, 1), (6, 1), (6, 2), (2, 2), (2, 1)
SWORD, ARMOUR, PISTOL, RELIC = (3, 3), (4, 5), 2, 5


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("who", "needs"), [("champion", 3), ("warrior", 4)])
def test_mugged(who, needs, face):
    injury = () if face >= needs else DEAD if who == "champion" else [1]
    made = meet(company(), "1 1", who, face, *injury)
    assert (made.treasure, who in alive(made)) == ((1, True) if face >= needs else (0, False))


@pytest.mark.parametrize(("face", "bravery"), [(1, 4), (3, 4), (4, 6), (6, 6)])
def test_the_mad_prophet_changes_bravery_for_one_battle(face, bravery):
    made = meet(company(), "2 2", face)
    assert made.profile("warrior")["Bravery"] == bravery
    assert made.fight().profile("warrior")["Bravery"] == 5


@pytest.mark.parametrize(
    ("multiple", "dice", "found"),
    [
        ("4 4", SWORD, ["sword"]),
        ("6 6", SWORD + ARMOUR, ["sword", "light-armour"]),
        ("3 3 3", SWORD + SWORD, ["sword", "sword"]),
        ("2 2 2 2", [PISTOL], ["pistol"]),
        ("5 5 5 5", [*SWORD, *ARMOUR, RELIC], ["sword", "light-armour", "holy-relic"]),
    ],
)
def test_plain_loot(multiple, dice, found):
    assert meet(company(), multiple, *dice).gear() == found


def test_the_shrine_gives_gold_or_a_wyrd_die_for_one_battle():
    assert meet(company(), "5 5", "Loot it").gold == 110
    made = meet(company(), "5 5", "Pray")
    assert (made.gold, made.effects(), made.fight().effects()) == (100, ["Answered prayer"], [])


@pytest.mark.parametrize("face", range(1, 7))
def test_the_opponent_selects_who_kneels_by_the_effigy(face):
    made = meet(company(), "1 1 1", "warrior", face)
    assert made.asked[0].audience == "opponent"
    assert (made.effects("warrior"), made.gear()) == ((["Hallucinations"], []) if face <= 3 else ([], ["lucky-charm"]))


def lame(**purse):
    return hurt(company(**purse), "champion", *LEG)


def test_the_charlatan_needs_an_injured_hero_and_ten_gold():
    assert meet(company(), "2 2 2").gold == 100
    assert meet(lame(gold=9), "2 2 2").gold == 9
    assert meet(lame(), "2 2 2", "Send him away").gold == 100


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ([1, *ROT], ["Crippled Leg", "Wyrdlung Rot"]),
        ([1, *ROBBED], ["Crippled Leg"]),
        ([1, *CAPTURED], ["Crippled Leg"]),
        ([2], ["Crippled Leg"]),
        ([3], ["Crippled Leg"]),
        ([4], []),
        ([6], []),
    ],
)
def test_the_charlatans_cure(dice, left):
    made = lame()
    made.give("champion", "sword")
    meet(made, "2 2 2", "Buy the cure for 10 gold", *dice)
    assert (made.gold, made.effects("champion"), made.gear("champion")) == (90, left, ["sword"])


def test_the_player_picks_which_injury_is_cured():
    made = meet(hurt(lame(), "champion", *ROT), "2 2 2", "Buy the cure for 10 gold", 5, "Wyrdlung Rot (champion)")
    assert made.effects("champion") == ["Crippled Leg"]


@pytest.mark.parametrize(
    ("faction", "leader", "offered"),
    [
        ("mercenaries", "captain", "Youngblood"),
        ("clan-eshin", "assassin-adept", "Night Runner"),
        ("sisters-of-sigmar", "matriarch", "Novice"),
    ],
)
def test_the_lone_survivor_joins_free_with_a_level_of_renown(faction, leader, offered):
    made = meet(band(faction, leader), "4 4 4", offered)
    recruit = made.roster.living[-1]
    assert made.offered() == [offered, "Nobody joins"]
    assert (made.gold, recruit.title, recruit.experience, made.sheet.advances_due(recruit)) == (100, offered, 1, 1)


def test_the_lone_survivor_can_be_refused_and_needs_room_and_a_cheap_henchman():
    assert len(alive(meet(company(), "4 4 4", "Nobody joins"))) == 3
    assert len(alive(meet(company(*["youngblood"] * 12), "4 4 4"))) == 15
    for faction, leader in [
        ("undead", "vampire"),
        ("witch-hunters", "witch-hunter-captain"),
        ("possessed", "magister"),
    ]:
        assert alive(meet(band(faction, leader), "4 4 4")) == [leader]


def test_the_courier():
    assert meet(company(), "5 5 5", "Sell them to a broker").gold == 140
    assert favour(meet(company(), "5 5 5", "Report them to your faction")) == 2


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(
    ("multiple", "who", "needs", "loot"),
    [
        ("6 6 6", "champion", 2, 1),
        ("6 6 6", "warrior", 3, 1),
        ("6 6 6 6", "champion", 3, 2),
        ("6 6 6 6", "warrior", 4, 2),
    ],
)
def test_treasure_hunters_and_the_family_tomb(multiple, who, needs, loot, face):
    wins = face >= needs
    made = meet(
        company(), multiple, who, face, *([PISTOL] * loot if wins else FLESH_WOUND if who == "champion" else [2])
    )
    assert (made[who].experience, made.gear()) == ((1, ["pistol"] * loot) if wins else (0, []))


def test_in_the_tomb_captured_is_dead():
    assert "champion" not in alive(meet(company(), "6 6 6 6", "champion", 1, *CAPTURED))
    assert meet(company(), "6 6 6", "champion", 1, *CAPTURED).gold == 50


@pytest.mark.parametrize("face", range(1, 7))
def test_the_cavalcade_takes_whoever_fails_a_bravery_test(face):
    made = meet(company(), "1 1 1 1", "Select one of your Heroes", "champion", face)
    assert ("champion" in alive(made)) == (face >= 4)
    made = meet(company("marksman"), "1 1 1 1", "Have your opponent select a henchman", "marksman", face)
    assert (made.asked[1].audience, made.offered(1)) == ("opponent", ["warrior", "marksman"])
    assert ("marksman" in alive(made)) == (face >= 5)


def test_a_darksoul_is_deaf_to_the_cavalcade():
    assert "darksoul" in alive(meet(band("possessed", "magister", "darksoul"), "1 1 1 1", "darksoul"))


@pytest.mark.parametrize(
    ("dice", "shards", "health"),
    [((1, 2, 3, 4), 1, 8), ((4, 5, 6, 6), 4, 10), ((1, 1, 1, 1), 0, 2), ((2, 3, 2, 3), 0, 10)],
)
def test_the_wyrdstone_cluster(dice, shards, health):
    made = meet(company(), "3 3 3 3", "warrior", *dice)
    assert (made.treasure, made.profile("warrior")["Health"]) == (shards, health)


def test_health_nought_is_death():
    made = meet(band("clan-eshin", "assassin-adept", "night-runner"), "3 3 3 3", "night-runner", 1, 1, 1, 1)
    assert alive(made) == ["assassin-adept"]


def test_an_indomitable_hero_makes_no_injury_roll_while_exploring_but_does_after_a_battle():
    made = company()
    made["champion"].skills.append("indomitable")
    assert "champion" in alive(meet(made, "1 1", "champion", 1))
    assert "champion" not in alive(hurt(made, "champion", *DEAD))


@pytest.mark.parametrize(
    ("answers", "gold", "shards", "gained", "stash"),
    [
        ([1, 1], 1, 0, 0, []),
        ([1, 2], 0, 0, 0, ["lucky-charm"]),
        ([2, 2, "Sell it"], 15, 0, 0, []),
        ([2, 2, "Keep it"], 0, 0, 0, ["jewelled-dagger"]),
        ([2, 3], 0, 0, 0, ["ornate-key"]),
        ([3, 3], 0, 0, 0, ["sword"]),
        ([3, 4, 1], 10, 0, 0, []),
        ([3, 4, 6], 30, 0, 0, []),
        ([4, 4], 0, 0, 0, ["half-a-map"]),
        ([4, 5], 0, 0, 0, ["light-armour"]),
        ([5, 5], 0, 1, 0, []),
        ([5, 6, "Give it to your faction"], 0, 0, 1, []),
        ([5, 6, "Sell it"], 20, 0, 0, []),
        ([6, 6, 1, 3], 0, 2, 0, []),
        ([6, 6, 2], 0, 0, 0, ["pistol"]),
        ([6, 6, 3, "Sell it"], 40, 0, 0, []),
        ([6, 6, 3, "Keep it"], 0, 0, 0, ["grimoire"]),
        ([6, 6, 4, 5], 0, 0, 0, ["crimson-shade"] * 4),
        ([6, 6, 5], 0, 0, 0, ["holy-relic"]),
        ([6, 6, 6, 1], 0, 0, 0, ["phylactery-of-cassandora"]),
        ([6, 6, 6, 2], 0, 0, 0, ["scepter-of-count-steinhardt"]),
        ([6, 6, 6, 3], 0, 0, 0, ["skitterflute"]),
        ([6, 6, 6, 4], 0, 0, 0, ["rope-of-pieter"]),
        ([6, 6, 6, 5], 0, 0, 0, ["von-adelbrechts-compass"]),
        ([6, 6, 6, 6], 0, 0, 0, ["grimoire-of-the-howling-choir"]),
    ],
)
def test_both_loot_tables(answers, gold, shards, gained, stash):
    made = meet(company(gold=0), "4 4", *answers)
    assert (made.gold, made.treasure, favour(made), made.gear()) == (gold, shards, gained, stash)


def test_two_half_maps_make_a_mordheim_map():
    assert meet(company(), "6 6", 4, 4, 4, 4).gear() == ["mordheim-map"]


def test_a_magic_item_is_found_once_in_a_campaign():
    made = company()
    made.found = {"phylactery-of-cassandora", "skitterflute"}
    meet(made, "2 2 2 2", 6, 2)
    assert made.asked[-1].allowed == [(2,), (4,), (5,), (6,)]
    assert meet(made, "2 2 2 2", 6, 4).asked[-1].allowed == [(4,), (5,), (6,)]
    made.found |= {"von-adelbrechts-compass", "grimoire-of-the-howling-choir"}
    assert meet(made, "2 2 2 2", 6, PISTOL).gear()[-1] == "pistol"
