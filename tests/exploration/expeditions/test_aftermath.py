"""The sponsor's reward, serious injuries, experience, the rating and extra training."""

import pytest

from rosters.rules.sheet import Sheet
from tests.exploration.expeditions.scripted import HUMAN, Team, afield, rules

VALUABLE, GOLD = (5, 2), (5, 1, 1)


def injured(*answers, **hans):
    team = afield(**hans)
    return team.play("go-down", warrior=team["Hans"]).come_home(*answers)


def test_each_resolved_marker_is_one_rep():
    team = afield().explore(*GOLD).explore(1, 1, 1).explore(1, 1, 6, 1)
    assert team.roster.purse["rep"] == 500
    assert team.come_home().roster.purse["rep"] == 502 and team.set_out().come_home().roster.purse["rep"] == 502


@pytest.mark.parametrize(("answers", "gold"), [(["It was carried off", 3, 4], 7), (["It was left behind"], 0)])
def test_a_valuable_object_pays_2d6_only_if_carried_off(answers, gold):
    team = afield().explore(*VALUABLE).come_home(*answers)
    assert (team.gold, team.roster.items) == (gold, [])


def test_a_bearer_of_two_objects_is_asked_once():
    team = afield().explore(*VALUABLE).explore(*VALUABLE).come_home("They were carried off", 1, 2, 3, 4)
    assert (team.gold, team.roster.items) == (10, [])


def test_a_member_who_left_the_table_has_carried_off_each_object():
    team = afield().explore(*VALUABLE).explore(*VALUABLE)
    assert team.play("leave", warrior=team["Hans"]).come_home(1, 1, 6, 6).gold == 14


def test_a_casualty_drops_the_object_and_it_pays_nothing():
    team = afield().explore(*VALUABLE).explore(1, 1, 6, 6)
    assert team.gear() == ["valuable-object"]
    assert (team.come_home(4, 1).gold, team.roster.items) == (0, [])


def test_a_member_who_is_back_on_the_table_has_his_objects_again():
    team = afield().explore(*VALUABLE).explore(*VALUABLE).explore(*VALUABLE)
    team.play("put-down go-down come-back", warrior=team["Hans"])
    assert (team.gear("Hans"), team.gear()) == (["valuable-object"] * 2, ["valuable-object"])
    assert team.play("leave come-back", warrior=team["Hans"]).gear() == ["valuable-object"]


def test_a_member_who_is_back_does_not_get_anothers_object_for_one_that_was_picked_up():
    team = Team("Hans", "Ute", "Kai").set_out().explore(*VALUABLE).explore(*VALUABLE, by="Kai")
    team.play("go-down", warrior=team["Hans"]).play("pick-up", warrior=team["Ute"], dropped=1)
    team.play("go-down", warrior=team["Kai"])
    team.play("come-back", warrior=team["Hans"]).play("come-back", warrior=team["Kai"])
    assert [len(team.gear(name)) for name in ("Hans", "Ute", "Kai", None)] == [0, 1, 1, 0]


def test_a_rival_can_pick_up_a_dropped_object():
    finders, rivals = afield().explore(*VALUABLE).explore(1, 1, 6, 6), afield()
    rivals.battle["opponents"] = [rivals.against(finders)]
    rivals.play("pick-up", warrior=rivals["Hans"], dropped=1)
    assert (finders.roster.items, rivals.gear("Hans")) == ([], ["valuable-object"])


@pytest.mark.parametrize("units", [1, 5])
def test_the_dead_free_their_rep_and_forfeit_their_experience(units):
    team = afield()
    team["Hans"].experience = 3
    team.give("Hans", "sword")
    team.play("go-down", warrior=team["Hans"]).come_home(1, units)
    assert (team.roster.living, team.sheet.rating) == ([], 500)


@pytest.mark.parametrize(
    ("dice", "lowered"),
    [([2, 2], "M"), ([2, 6], "T"), ([3, 1, 1], "BS"), ([3, 1, 6], "BS"), ([3, 3], "I"), ([3, 4], "WS")],
)
def test_injuries_that_lower_a_characteristic(dice, lowered):
    assert injured(*dice).profile("Hans") == HUMAN | {lowered: HUMAN[lowered] - 1}


@pytest.mark.parametrize(
    ("dice", "effects", "next_skill"),
    [
        ([2, 3, 1], ["Lost an arm"], 1),
        ([2, 4, 3], ["Stupidity"], 1),
        ([2, 4, 4], ["Frenzy"], 2),
        ([2, 5, 1], ["Smashed leg"], 1),
        ([4, 1], [], 1),
        ([5, 5], [], 1),
        *(([5, 6, face], ["Bitter enmity"], 2) for face in (1, 4, 5, 6)),
        ([6, 2], ["Hardened"], 2),
        ([6, 3], ["Hardened"], 2),
        ([6, 4], ["Horrible scars"], 2),
        ([1, 6, 2, 2, 2, 6, 4], ["Leg wound", "Horrible scars"], 2),
        ([2, 1, 1, 4, 4], [], 1),
    ],
)
def test_lasting_results_and_which_count_as_abilities(dice, effects, next_skill):
    team = injured(*dice)
    assert (team.effects("Hans"), team.sheet.figure("skill_cost", team["Hans"])) == (effects, next_skill)


@pytest.mark.parametrize(("dice", "missed"), [([2, 3, 2], 1), ([2, 5, 6], 1), ([3, 5, 5], 3), ([6, 1], 1), ([6, 5], 1)])
def test_results_that_miss_expeditions(dice, missed):
    team, took_part = injured(*dice), []
    for _ in range(missed + 1):
        took_part.append(team.set_out().mark("fought", "Hans"))
        team.come_home()
    assert took_part == [0] * missed + [1]


def test_an_old_wound_keeps_him_home_on_a_one():
    team = injured(3, 2)
    assert not team.set_out("basic", 1).mark("fought", "Hans")
    assert team.come_home().set_out("basic", 2).mark("fought", "Hans")


def test_losing_both_eyes_retires_him():
    assert injured(1, 6, 2, 3, 1, 1, 3, 1, 2).roster.living and not injured(1, 6, 2, 3, 1, 1, 3, 1, 6).roster.living


def test_robbers_take_only_the_teams_own_gear():
    team = afield(items=["halberd"])
    team.give("Hans", "sword")
    assert team.play("go-down", warrior=team["Hans"]).come_home(3, 6).gear("Hans") == ["halberd"]


def test_experience_from_an_injury_goes_to_the_team():
    assert injured(6, 6, "Hans", "Dodge")["Hans"].skills == ["dodge"]


def test_a_troll_slayers_first_skill_costs_three():
    short, enough = (afield(name="Troll Slayer", abilities=["Slayer", "Unbreakable"]) for _ in range(2))
    short.roster.purse["xp"], enough.roster.purse["xp"] = 2, 3
    assert short.come_home()["Hans"].experience == 0
    assert enough.come_home("Hans", "Resilient")["Hans"].experience == 3
    assert enough.sheet.figure("skill_cost", enough["Hans"]) == 4


def test_one_skill_a_member_and_the_rest_is_lost():
    team = (
        Team("Hans", "Grete", "Ulf", xp=9)
        .set_out()
        .come_home("Hans", "Dodge", "Grete", "Leap", "Nobody: lose the 7 XP")
    )
    assert team.offered() == ["Ulf", "Nobody: lose the 7 XP"]
    assert (team.xp, team.sheet.figure("spent_xp")) == (0, 2)


def test_a_member_who_stayed_behind_learns_nothing():
    team = injured(6, 1).set_out()
    team.roster.purse["xp"] = 5
    assert team.come_home()["Hans"].skills == []


def test_casting_replaces_arcane_lore_and_spells_come_after_a_later_expedition():
    team = Team("Hans", sponsor="undead", xp=9).set_out().come_home("Hans", "Casting")
    assert not {"A spell", "Arcane Lore", "Sorcery"} & set(team.offered()) and team["Hans"].spells == []
    team.roster.purse["xp"] = 2
    team.set_out().come_home("Hans", "A spell", "Necromancy", 1)
    assert [team.sheet.spell(id).name for id in team["Hans"].spells] == ["Lifestealer"]
    assert (team["Hans"].experience, team.sheet.figure("skill_cost", team["Hans"])) == (1 + 2, 3)


def test_both_rating_formulas():
    team = Team(gold=17)
    team.add("Hans", items=["heavy-armour"]).experience = 3
    team.give("Hans", "sword")
    team.give(None, "crossbow")
    assert team.sheet.rating == 50 + 3 + 17 + 35
    tenth = rules().model_copy(update={"numbers": rules().numbers | {"gold_per_rating_point": 10}})
    assert Sheet(tenth, team.roster).rating == 50 + 3 + 5


def test_extra_training_goes_by_least_rep_then_xp_then_gear():
    team = Team("Skilled", "Armed", "Junior")
    team.add("Dear", cost=6)
    team["Skilled"].experience = 1
    team.give("Armed", "dagger")
    before = team.sheet.rating
    team.play("extra-training", "Sprint")
    assert (team["Junior"].skills, team.sheet.rating, team.xp) == (["sprint"], before + 1, 0)


def test_the_player_breaks_a_tie_for_extra_training():
    assert Team("Hans", "Grete").play("extra-training", "Grete", "Leap")["Grete"].skills == ["leap"]
