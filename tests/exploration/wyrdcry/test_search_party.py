"""Who explores, what may be done to the dice, and which encounter follows."""

import pytest

from tests.exploration.wyrdcry.band import band, company, meet

FIVE = ["captain", "champion", "warrior", "marksman", "youngblood"]


def five():
    return company("marksman", "youngblood")


def explore(made, *answers, party=FIVE, down=()):
    return made.fight(down=down).play("explore", party, *answers)


def test_up_to_five_may_go_but_no_beast_thrall_or_casualty():
    made = band("undead", "vampire", "zombie", "dire", "ghoul", "dreg", "dreg")
    assert explore(made, 3, party=["ghoul"], down=["dreg 2"]).offered(0) == ["vampire", "dreg", "ghoul"]
    made = band("clan-eshin", "assassin-adept", "giant-rat", *["night-runner"] * 6)
    question = explore(made, party=[]).asked[0]
    assert "giant-rat" not in made.offered(0)
    assert [option.ticked for option in question.options] == [True] * 5 + [False] * 2
    assert "up to 5" in question.fault([option.key for option in question.options[:6]])
    assert question.fault([question.options[0].key] * 2)


def test_only_the_party_can_be_selected():
    made = explore(five(), 1, 1, "warrior", 6, party=["champion", "warrior"])
    assert made.offered(2) == ["champion", "warrior"]


def test_unlike_dice_find_nothing():
    made = explore(five(), 1, 2, 3, 4, 5)
    assert (made.gold, made.treasure, made.effects(), made.gear()) == (100, 0, [], [])


def test_several_encounters_are_a_free_choice_and_a_triple_is_no_double():
    made = explore(five(), 3, 3, 5, 5, 5, "Tower")
    assert (made.offered(), made.effects()) == (["Tower", "Courier"], ["View from the tower"])


def test_a_mishap_is_forced():
    made = explore(five(), 1, 1, 5, 5, 5, "captain", 6)
    assert (made.gold, made.treasure) == (100, 1)


def test_five_alike_count_as_four():
    assert explore(five(), 4, 4, 4, 4, 4).effects() == ["Debt of honour"]


def test_the_tower_sets_one_die_but_never_a_1_and_only_once():
    made = explore(meet(five(), "3 3"), 1, 2, 4, 5, 6, "Change a 2", "Make it a 5", "Loot it")
    assert made.offered(2) == ["Keep these dice", "Change a 2", "Change a 4", "Change a 5", "Change a 6"]
    assert (made.gold, made.effects()) == (110, [])


def test_a_die_may_be_changed_to_a_1():
    assert explore(meet(five(), "3 3"), 1, 2, 4, 5, 6, "Change a 6", "Make it a 1", "captain", 6).treasure == 1


def test_nothing_escapes_a_mishap():
    made = meet(five(), "3 3")
    made.give(None, "ornate-key")
    assert explore(made, 1, 1, "captain", 6, party=FIVE[:2]).gear() == ["ornate-key"]


@pytest.mark.parametrize(
    ("answers", "gold", "keys"), [(["Keep these dice"], 100, 1), (["Turn a 4 to a 5", "Loot it"], 110, 0)]
)
def test_the_ornate_key_is_spent_only_if_it_turns_a_die(answers, gold, keys):
    made = five()
    made.give(None, "ornate-key")
    explore(made, 1, 2, 3, 4, 5, *answers)
    assert not [label for label in made.offered(2) if label.startswith("Turn a 1")]
    assert (made.gold, len(made.gear())) == (gold, keys)


def test_the_compass_adds_a_die_while_its_bearer_explores():
    made = five()
    made.give("captain", "von-adelbrechts-compass")
    assert len(explore(made, 1, 2, 3, 4, 5, 6).asked[1].sides) == 6
    assert len(explore(made, 1, 2, 3, 4, party=FIVE[1:]).asked[1].sides) == 4
