"""Battle rewards, favour, income and reputation."""

import pytest

from tests.exploration.wyrdcry.band import band, company, favour, hurt

LEAGUE = {"id": "x", "warband": "x", "name": "Rivals", "tags": []}


def rewards(scenario, *answers, **known):
    return company().fight(scenario=scenario, **known).play("battle-rewards", *answers)


@pytest.mark.parametrize("scenario", ["Wyrdstone Hunt", "Escape", "defend the find"])
def test_a_shard_for_each_of_five_tokens(scenario):
    made = rewards(scenario, "3")
    assert (made.treasure, made.offered()) == (3, list("012345"))


def test_the_hidden_vault_is_two_rolls_of_lesser_loot():
    assert rewards("Hidden Vault", "We held the vault", 3, 3, 4, 5).gear() == ["sword", "light-armour"]
    assert rewards("Hidden Vault", "We did not").gear() == []


def test_each_ruin_has_a_shard_on_3_or_more():
    assert rewards("Occupy", "4", 1, 2, 3, 6).treasure == 2


def test_a_reckoning_counts_enemy_heroes():
    downed = ["hero", "henchman", "hero", "mutant", "hired", "heroic", "hired", "beast"]
    assert favour(rewards("Reckoning", downed=downed, opponents=[LEAGUE])) == 3
    assert favour(rewards("Reckoning", "2")) == 2


def test_an_unnamed_scenario_is_asked_for():
    assert rewards("", "Occupy", "1", 3).treasure == 1
    assert rewards("Our own", "Another scenario", "7").treasure == 7


@pytest.mark.parametrize(("after", "gold"), [(10, 120), (11, 180), (25, 180), (26, 240), (50, 240), (51, 300)])
def test_standing_is_updated_and_then_paid(after, gold):
    made = company(gold=0, treasure=2, favour=after - 3).fight(won=True).play("income")
    assert (favour(made), made.gold, made.treasure) == (after, gold, 0)


@pytest.mark.parametrize(("down", "gained"), [([], 1), (["champion"], 0)])
def test_a_bootlicker_who_stayed_in_action_earns_favour(down, gained):
    made = company()
    made["champion"].skills.append("bootlicker")
    assert favour(made.fight(down=down).play("income")) == gained


def test_kleptomania_stacks():
    assert hurt(hurt(company(gold=0), "captain", 3, 5), "champion", 3, 5).play("income").gold == 80


def test_reputation_is_favour_renown_and_five_for_each_magic_item():
    made = company(favour=7)
    made["warrior"].experience = 2
    made.give("captain", "skitterflute", "sword")
    assert made.sheet.rating == 7 + 3 + 5


def test_the_pious_may_surrender_a_magic_item():
    for faction, leader, answers, gained in [
        ("witch-hunters", "witch-hunter-captain", ["Surrender it to your order"], 3),
        ("sisters-of-sigmar", "matriarch", ["Surrender it to your order"], 3),
        ("sisters-of-sigmar", "matriarch", ["Keep it"], 0),
    ]:
        made = band(faction, leader)
        made.play("surrender", *answers, item=made.give(None, "skitterflute"))
        assert (favour(made), bool(made.gear())) == (gained, not gained)
        assert made.sheet.uniques_found == {"skitterflute"}
