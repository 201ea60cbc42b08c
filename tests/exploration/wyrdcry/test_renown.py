"""Renown, advances, talents and mutations."""

import pytest

from rosters.rules import perks
from rosters.rules.legality import why_not_learn
from tests.exploration.wyrdcry.band import alive, band, company, favour, hurt, meet


def level_up(made, name, *answers):
    made[name].experience += 1
    return made.play("advances", *answers)


@pytest.mark.parametrize(("down", "kills", "needs"), [(True, 0, 6), (False, 0, 5), (True, 2, 5), (False, 3, 4)])
def test_staying_in_action_and_downing_an_enemy_each_add_1(down, kills, needs):
    for face in (needs - 1, needs):
        made = company().fight(down=["warrior"] * down, marks={"warrior": {"kills": kills}})
        assert made.play("renown", "captain", 1, 1, 1, face)["warrior"].experience == (face == needs)


@pytest.mark.parametrize(("dice", "levels"), [((1, 1), 0), ((6, 1), 1), ((1, 6), 1), ((6, 6), 1)])
def test_the_marked_fighter_rolls_twice_for_one_level_at_most(dice, levels):
    assert company().fight().play("renown", "champion", 1, *dice, 1)["champion"].experience == levels


def test_the_possessed_always_roll_twice_and_beasts_and_thralls_never_roll():
    made = band("possessed", "magister", "possessed").fight().play("renown", 1, 1, 1, 6)
    assert made["possessed"].experience == 1
    assert len(band("undead", "vampire", "zombie").fight().play("renown", 1, 1).asked) == 2
    assert len(band("clan-eshin", "assassin-adept", "giant-rat").fight().play("renown", 1, 1).asked) == 2


@pytest.mark.parametrize(("id", "value"), [("Move", 6), ("Fight", 4), ("Shoot", 4), ("Health", 12), ("Bravery", 4)])
def test_a_henchman_takes_each_step_once(id, value):
    made = level_up(company(), "warrior", id)
    assert (made.offered(), made.profile("warrior")[id]) == (["Move", "Fight", "Shoot", "Health", "Bravery"], value)
    assert id not in made.sheet.can_raise(made["warrior"])


def test_the_fourth_level_makes_a_hero_with_a_heros_choice():
    made = company()
    made["warrior"].experience = 3
    assert made.play("advances", "Move", "Fight", "Shoot")["warrior"].role == "henchman"
    hero = level_up(made, "warrior", "A talent", "Tough")["warrior"]
    assert (hero.role, hero.skills[-1], len(made.roster.warriors)) == ("hero", "tough", 3)
    assert level_up(made, "warrior", "A characteristic", "Fight").profile("warrior")["Fight"] == 5


def test_racial_limits_hold_in_each_direction():
    made = level_up(
        level_up(company(), "captain", "A characteristic", "Bravery"), "captain", "A characteristic", "Move"
    )
    assert made.sheet.can_raise(made["captain"]) == ["Fight", "Shoot", "Health"]
    made["captain"].increases["Health"] = 10
    assert made.sheet.can_raise(made["captain"]) == ["Fight", "Shoot"]
    rats = band("clan-eshin", "assassin-adept", "night-runner")
    assert ["Bravery" in rats.sheet.can_raise(rat) for rat in rats.roster.living] == [False, True]


def test_a_racial_limit_counts_a_provinces_traits():
    made = company()
    perks.take(made.sheet, ["unyielding", "hardy"])
    made["champion"].increases["Health"] = 8
    assert (made.profile("captain")["Bravery"], made.profile("champion")["Health"]) == (3, 24)
    assert made.sheet.can_raise(made["captain"]) == ["Move", "Fight", "Shoot", "Health"]
    assert made.sheet.can_raise(made["champion"]) == ["Move", "Fight", "Shoot"]
    assert "Bravery" not in level_up(made, "captain", "A characteristic", "Fight").offered()
    assert "Bravery" in made.sheet.can_raise(made["warrior"])


def test_hardened_stops_at_the_limit_whether_it_comes_before_the_advance_or_after():
    before = hurt(company(), "captain", 6, 4)
    assert "Bravery" not in before.sheet.can_raise(before["captain"])
    after = hurt(level_up(company(), "captain", "A characteristic", "Bravery"), "captain", 6, 4)
    assert before.profile("captain")["Bravery"] == after.profile("captain")["Bravery"] == 3
    bonuses = after.sheet.profile_bonuses(after["captain"])["Bravery"]
    assert [(each.name, each.value) for each in bonuses] == [("Hardened", -1), ("Racial limit", 1)]


def test_gear_and_a_prophecy_do_not_count_towards_a_limit():
    made = meet(company(), "2 2", 1)
    assert "Bravery" in made.sheet.can_raise(made["captain"])
    made["captain"].increases |= {"Bravery": -1, "Move": 1}
    made.give("captain", "heavy-armour")
    assert (made.profile("captain")["Bravery"], made.profile("captain")["Move"]) == (2, 5)
    assert "Move" not in made.sheet.can_raise(made["captain"])


def test_five_talents_from_two_groups_and_the_vampires_besides():
    made = band("undead", "vampire")
    vampire = made["vampire"]
    vampire.skills += ["tough", "duelist"]
    assert "two groups" in why_not_learn(made.sheet, vampire, "fearsome")
    assert not why_not_learn(made.sheet, vampire, "bat-form")
    vampire.skills += ["endure", "trip", "bat-form"]
    assert "five talents" in why_not_learn(made.sheet, vampire, "stealthy")


@pytest.mark.parametrize("talent", ["shield-bash", "shield-wall", "master-tactician", "magical-affinity"])
def test_a_talent_with_a_requirement_is_closed_without_it(talent):
    made = company()
    assert why_not_learn(made.sheet, made["champion"], talent)


def test_magical_affinity_can_be_taken_for_each_further_ability():
    made = band("possessed", "magister")
    made["magister"].skills.append("puppet-master")
    level_up(made, "magister", "A talent", "Magical Affinity", "Touch of Chaos")
    level_up(made, "magister", "A talent", "Magical Affinity")
    assert {"touch-of-chaos", "curse-of-agony"} <= set(made["magister"].skills)
    assert why_not_learn(made.sheet, made["magister"], "magical-affinity")


MUTATIONS = [
    *("Vessel of the Gods", "Deformed Wings", "Tentacles", "Black Blood", "Temporal Instability"),
    *("Horrific Appearance", "Cloud of Flies", "Great Claw", "Metabolic Overdrive", "Rapid Regeneration"),
    *("Daemonic Chitin", "Scorpion Tail"),
]


def mutant(mutations=0):
    made = band("possessed", "magister", "mutant")
    for place in range(mutations):
        made.play("welcome", place // 2 + 1, place % 2 * 3 + 1, warrior=made["mutant"])
    return made


def test_a_mutant_joins_with_a_mutation_and_never_has_one_twice():
    assert mutant(12).effects("mutant") == MUTATIONS
    assert (1, 3) not in mutant(2).asked[-1].allowed


@pytest.mark.parametrize(("held", "face"), [(1, 2), (6, 1)])
def test_a_stable_mutant_advances_and_a_natural_1_stays_1(held, face):
    assert level_up(mutant(held), "mutant", face, "Move").profile("mutant")["Move"] == 6


@pytest.mark.parametrize(("held", "face"), [(1, 3), (2, 6)])
def test_a_mutation_takes_the_place_of_the_advance(held, face):
    made = level_up(mutant(held), "mutant", face, 6, 6)
    assert (made.effects("mutant")[-1], made["mutant"].increases) == ("Scorpion Tail", {})


def test_on_9_the_mutant_is_lost_for_a_point_of_favour():
    made = level_up(mutant(3), "mutant", 6)
    assert (alive(made), favour(made)) == (["magister"], 1)
