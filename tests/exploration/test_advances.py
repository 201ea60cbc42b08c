import pytest

from tests.support.scripted_warbands import Band, mercenaries

HUMAN = {"M": 4, "WS": 6, "BS": 6, "S": 4, "T": 4, "W": 3, "I": 6, "A": 4, "Ld": 9}
TALENT = (5, 5)


def dice(total):
    return total // 2, total - total // 2


def advance(band, name, *answers):
    band[name].experience = band.sheet.next_advance(band[name])
    return band.play("advances", *answers)[name]


def totals_allowed(roll):
    return {sum(faces) for faces in roll.allowed}


def earns_at(band, name):
    warrior, steps = band[name], []
    for warrior.experience in range(warrior.experience, 120):  # noqa: B020
        if band.sheet.advances_due(warrior):
            warrior.advances += 1
            steps.append(warrior.experience)
    return steps


def test_thresholds_and_starting_experience():
    band = mercenaries("youngblood", "warrior", "warlock")
    hero = [2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90]
    assert earns_at(band, "youngblood") == hero
    assert earns_at(band, "mercenary-captain") == hero[8:]
    assert earns_at(band, "warrior") == earns_at(band, "warlock") == [2, 5, 9, 14]
    assert earns_at(Band("ostlanders", "ogre"), "ogre") == [4, 10, 18, 28]


def test_each_advance_is_offered_once():
    band = mercenaries()
    band["champion"].experience = 14
    band.play("advances", 4, 4, 1, 4, 4, 6).play("advances")
    assert band["champion"].increases == {"I": 1, "Ld": 1}


@pytest.mark.parametrize("total", [2, 3, 4, 5, 10, 11, 12])
def test_a_new_skill_comes_from_his_own_lists(total):
    band = mercenaries()
    assert advance(band, "champion", *dice(total), "Mighty Blow").skills == ["mighty-blow"]
    assert {option.group for option in band.asked[-1].options} == {"Combat", "Shooting", "Strength"}
    advance(band, "champion", *dice(total), "Resilient")
    assert "Mighty Blow" not in band.offered()


@pytest.mark.parametrize(
    ("total", "then", "raised"),
    [
        *[(6, 3, "S"), (6, 4, "A"), (8, 3, "I"), (8, 4, "Ld"), (9, 3, "W"), (9, 4, "T")],
        *[(7, "Weapon Skill", "WS"), (7, "Ballistic Skill", "BS")],
    ],
)
@pytest.mark.parametrize("name", ["champion", "warlock"])
def test_heroes_and_hired_swords_raise_characteristics(name, total, then, raised):
    assert advance(mercenaries("warlock"), name, *dice(total), then).increases == {raised: 1}


def test_maximums_give_the_other_of_the_pair_then_any_then_a_skill():
    band = mercenaries()
    band["champion"].profile["S"] = 4
    assert advance(band, "champion", 3, 3).increases == {"A": 1}
    band["champion"].profile["A"] = 3
    assert advance(band, "champion", 3, 3, "Toughness").increases == {"A": 1, "T": 1}
    assert not {"Movement", "Strength", "Attacks"} & set(band.offered())
    band["champion"].profile, band["champion"].increases = dict(HUMAN), {}
    assert advance(band, "champion", 3, 3, "Resilient").increases == {}


def test_mutations_sit_outside_the_maximums():
    band = Band("carnival-of-chaos", "tainted-one")
    band.give("tainted-one", "blessing-bloated-foulness")
    advance(band, "tainted-one", 4, 5, 6)
    assert band.profile("tainted-one")["T"] == 5


@pytest.mark.parametrize(
    ("total", "then", "raised"),
    [
        *[(2, (), "I"), (4, (), "I"), (5, (), "S"), (8, (), "A"), (9, (), "Ld")],
        *[(6, ["Weapon Skill"], "WS"), (7, ["Ballistic Skill"], "BS")],
    ],
)
def test_a_group_advances_together(total, then, raised):
    group = advance(mercenaries(("warrior", 3)), "warrior", *dice(total), *then)
    assert (group.increases, group.count) == ({raised: 1}, 3)


def test_a_group_rerolls_repeats_and_capped_results_but_keeps_a_high_start():
    band = Band("witch-hunters", "witch-hunter-captain", ("flagellant", 2))
    advance(band, "flagellant", 4, 4)
    advance(band, "flagellant", 1, 1)
    assert totals_allowed(band.asked[0]) == {2, 3, 4, 6, 7, 10, 11, 12}
    assert band.profile("flagellant")["Ld"] == 10


def test_the_lads_got_talent():
    band = mercenaries(("warrior", 3))
    band.give("warrior", "spear")
    advance(band, "warrior", 4, 4)
    band.fight()
    group = advance(band, "warrior", *TALENT, "Combat", "Speed", 1, 1, 1, 1, "Dodge")
    hero = band.roster.warriors[-1]
    assert totals_allowed(band.asked[3]) == {2, 3, 4, 5, 6, 7, 9}
    assert (group.count, group.increases) == (2, {"A": 1, "I": 1})
    assert (hero.role, hero.type, hero.experience, hero.increases) == ("hero", "warrior", 5, {"A": 1})
    assert (hero.skill_lists, hero.skills, band.gear(hero.name)) == (
        ["combat", "speed"],
        ["dodge"],
        ["dagger", "spear"],
    )
    assert band.sheet.next_advance(hero) == 6
    assert band.play("explore", 1, 2, 3).treasure == 2


@pytest.mark.parametrize(
    ("kind", "fighters"),
    [
        ("reikland", ["mercenary-captain", *["champion"] * 5, "warrior"]),
        ("beastmen", ["beastman-chieftain", "ungor"]),
        ("beastmen", ["beastman-chieftain", "minotaur"]),
    ],
)
def test_talent_is_rerolled_with_six_heroes_or_for_those_who_never_rise(kind, fighters):
    band = Band(kind, *fighters)
    advance(band, fighters[-1], 1, 1)
    assert max(totals_allowed(band.asked[0])) < 10


def test_a_talented_goblin_is_killed_and_the_rest_roll_again():
    band = Band("orc-mob", "orc-boss", ("goblin-warrior", 2))
    group = advance(band, "goblin-warrior", *TALENT, 1, 1)
    assert (group.count, group.increases, len(band.sheet.heroes)) == (1, {"I": 1}, 1)


def test_a_promoted_ogre_has_his_lists_set():
    band = Band("ostlanders", "elder", "ogre")
    advance(band, "ogre", *TALENT, 4, 4, 1)
    assert band.roster.warriors[-1].skill_lists == ["combat", "strength"]


@pytest.mark.parametrize(
    ("kind", "name", "barred"),
    [("averlanders", "halfling-scout", "Strength"), ("lizardmen", "saurus-brave", "Academic")],
)
def test_some_lists_are_closed_to_a_new_hero(kind, name, barred):
    band = Band(kind, name)
    advance(band, name, *TALENT, "Combat", "Speed", 1, 1, "Dodge")
    assert barred not in band.offered(1)


def test_casters_start_with_random_spells():
    band = Band("undead", "vampire", "necromancer", "warlock").settle_dues(4, 1, 2).settle_dues()
    assert band["necromancer"].spells == ["necromancy-4"]
    assert band["warlock"].spells == ["lesser-magic-1", "lesser-magic-2"]


@pytest.mark.parametrize(
    ("answers", "learned"), [([2], 2), ([1, "Roll again", 5], 5), ([1, "Make Lifestealer easier"], 1)]
)
def test_a_wizard_may_take_a_spell_for_a_skill(answers, learned):
    band = Band("undead", "necromancer").settle_dues(1)
    wizard = advance(band, "necromancer", 1, 1, "A random spell or prayer", *answers)
    assert (wizard.spells, wizard.skills) == (["necromancy-1", f"necromancy-{learned}"], [])


def test_a_brave_may_spend_a_skill_on_losing_animosity():
    assert advance(Band("forest-goblins", "brave"), "brave", 1, 1, "Steady").skills == ["brave-steady"]
