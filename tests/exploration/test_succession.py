import pytest

from tests.support.scripted_warbands import Band, mercenaries


def lose_leader(band, *answers):
    return band.fight(down=[band.roster.leader.name]).play("injuries succession last-one-standing", 1, 1, *answers)


def test_highest_leadership_then_experience_then_a_die():
    band = mercenaries("youngblood")
    band["youngblood"].increases["Ld"] = 2
    assert lose_leader(band).roster.leader.name == "youngblood"
    band = mercenaries("champion")
    band["champion 2"].experience += 1
    assert lose_leader(band).roster.leader.name == "champion 2"
    assert lose_leader(mercenaries("champion"), 1).roster.leader.name == "champion"
    assert lose_leader(mercenaries("champion"), 2).roster.leader.name == "champion 2"


def test_the_successor_keeps_his_own_skill_lists():
    band = lose_leader(mercenaries())
    assert band.sheet.skill_lists(band["champion"]) == ["combat", "shooting", "strength"]


def test_henchmen_hired_swords_and_wulfen_never_lead():
    band = lose_leader(Band("norse", "jarl", "wulfen", "marauder", "warlock"))
    assert (band.roster.leader, band.roster.status) == (None, "active")
    band.hire("bondsman")
    assert band.play("succession").roster.leader.name == "bondsman"


def test_a_mate_comes_before_a_better_cabin_boy():
    band = Band("pirates", "ships-captain", "cabin-boy", "ships-mate")
    band["cabin-boy"].increases["Ld"] = 3
    assert lose_leader(band).roster.leader.name == "ships-mate"


def test_the_necromancer_leads_until_a_vampire_is_hired_a_battle_later():
    band = Band("undead", "vampire", "necromancer", "dreg")
    band["dreg"].increases["Ld"] = 2
    limits = band.sheet.fighter_type("vampire").limits
    assert lose_leader(band).roster.leader.name == "necromancer"
    assert band.sheet.broken(limits)
    assert not band.fight().play("succession").sheet.broken(limits)
    assert band.hire("vampire") is band.roster.leader


def test_the_undead_end_without_a_necromancer():
    assert lose_leader(Band("undead", "vampire", "dreg")).roster.status == "retired"


def test_a_warband_with_nobody_left_ends():
    assert lose_leader(Band("reikland", "mercenary-captain")).roster.status == "retired"


@pytest.mark.parametrize(
    ("kind", "leader", "heir", "lore"),
    [
        ("sisters-of-sigmar", "sigmarite-matriarch", "sister-superior", "prayers-of-sigmar"),
        ("possessed", "magister", "mutant", "chaos-rituals"),
        ("carnival-of-chaos", "carnival-master", "brute", "nurgle-rituals"),
    ],
)
def test_a_successor_may_swap_one_advance_for_the_old_leaders_magic(kind, leader, heir, lore):
    band = lose_leader(Band(kind, leader, heir))
    band[heir].experience = band.sheet.next_advance(band[heir])
    band.play("advances", "Learn from the old leader's list", 3)
    assert (band[heir].spells, band.sheet.lores(band[heir])) == ([f"{lore}-3"], [lore])
    band[heir].experience = band.sheet.next_advance(band[heir])
    assert band.play("advances", 4, 4, 1)[heir].increases == {"I": 1}


def test_the_chance_of_magic_comes_once():
    band = lose_leader(Band("possessed", "magister", "mutant"))
    band["mutant"].experience = 4
    band.play("advances", "Roll the advance", 4, 4, 1, 4, 4, 1)
    assert (band["mutant"].increases, band.sheet.lores(band["mutant"])) == ({"I": 2}, [])


def leader_dies_and_heir_is_captured(band, leader, heir):
    return band.fight(down=[leader, heir]).play("injuries succession settle succession last-one-standing", 1, 1, 6, 1)


def test_a_captive_is_passed_over():
    band = leader_dies_and_heir_is_captured(mercenaries("youngblood"), "mercenary-captain", "champion")
    assert band.roster.leader.name == "youngblood"
    assert band.run_errand("Exchange or release").roster.leader.name == "youngblood"


@pytest.mark.parametrize(
    ("fate", "leader", "status"),
    [("Exchange or release", "necromancer", "active"), ("Sell to slavers", None, "retired")],
)
def test_the_undead_wait_to_learn_the_fate_of_a_captive_necromancer(fate, leader, status):
    band = leader_dies_and_heir_is_captured(Band("undead", "vampire", "necromancer", "dreg"), "vampire", "necromancer")
    assert (band.roster.leader, band.roster.status) == (None, "active")
    band.run_errand(fate)
    assert (band.roster.leader and band.roster.leader.name, band.roster.status) == (leader, status)
