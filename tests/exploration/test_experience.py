import pytest

from tests.support.scripted_warbands import Band, mercenaries


def gains(band, *answers, **known):
    before = {warrior.name: warrior.experience for warrior in band.roster.warriors}
    band.fight(**known).play("injuries succession battle-experience", *answers)
    return [band[name].experience - experience for name, experience in before.items()]


def test_survivors_gain_one_and_the_winning_leader_another():
    assert gains(mercenaries(("warrior", 3), "warlock")) == [1, 1, 1, 1]
    assert gains(mercenaries(("warrior", 3), "warlock"), won=True) == [2, 1, 1, 1]


def test_only_heroes_gain_for_kills():
    marks = {name: {"kills": 2} for name in ("champion", "warrior", "warlock")}
    assert gains(mercenaries("warrior", "warlock"), marks=marks) == [1, 3, 1, 1]


def test_scenario_experience_is_added():
    assert gains(mercenaries(), marks={"champion": {"scenario_experience": 3}}) == [1, 4]


@pytest.mark.parametrize(
    ("gap", "extra"),
    [(0, 0), (50, 0), (51, 1), (75, 1), (76, 2), (100, 2), (101, 3), (150, 3), (151, 4), (300, 4), (301, 5), (999, 5)],
)
def test_underdogs(gap, extra):
    assert gains(mercenaries("warrior", "warlock"), rating_gap=gap) == [1 + extra] * 4


def test_out_of_action_counts_but_the_dead_gain_nothing():
    band = mercenaries(("warrior", 2), "marksman")
    down = ["mercenary-captain", "champion", "warrior", "marksman"]
    assert gains(band, 1, 1, 4, 4, 1, 1, down=down, won=True) == [0, 1, 1, 0]


def test_the_absent_gain_nothing_but_still_count():
    band = mercenaries().fight(down=["champion"]).play("injuries", 3, 5, 1)
    assert (band.sheet.rating, band.sheet.size) == (38, 2)
    assert gains(band, rating_gap=60) == [2, 0]


def test_mindless_fighters_gain_nothing():
    assert gains(Band("undead", "vampire", "zombie", "dire-wolf", "ghoul")) == [1, 0, 0, 1]


def test_rating_counts_each_model_of_a_group_and_large_ones_as_twenty():
    band = Band("ostlanders", ("kin", 5))
    band["kin"].experience = 4
    assert band.sheet.rating == 45
    band.hire("ogre").experience = 3
    assert band.sheet.rating == 45 + 23
    band.hire("ogre-bodyguard").experience = 2
    assert band.sheet.rating == 45 + 23 + 27
