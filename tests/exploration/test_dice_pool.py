import pytest

from campaign.engine.odds import multiple_in
from tests.support.scripted_warbands import Band, mercenaries


def roll(band, *answers):
    """Explore, without following any multiple into the chart. Returns the treasure found."""
    before = band.treasure
    band.play("explore", *answers, stop_at="encounter")
    return band.treasure - before


def six_heroes(*more):
    return mercenaries(*["youngblood"] * 4, *more)


def with_skill(skill):
    band = mercenaries()
    band["champion"].skills.append(skill)
    return band


def carrying(item):
    band = mercenaries()
    band.give("champion", item)
    return band


def test_a_die_for_each_standing_hero_and_one_for_the_win():
    band = mercenaries("youngblood", ("warrior", 3), "warlock")
    assert roll(band.fight(down=["champion"]), 1, 2) == 1
    assert roll(band.fight(down=["champion"], won=True), 1, 2, 3) == 2
    assert roll(band.fight(down=["mercenary-captain", "champion", "youngblood"])) == 0


def test_six_dice_are_kept_by_the_players_choice():
    assert roll(six_heroes().fight(won=True), 6, 6, 6, 6, 6, 6, 1, "Drop a 1") == 7
    assert roll(six_heroes().fight(won=True), 6, 6, 6, 6, 6, 6, 1, "Drop a 6") == 6


@pytest.mark.parametrize(
    ("total", "shards"),
    [(6, 2), (11, 2), (12, 3), (17, 3), (18, 4), (24, 4), (25, 5), (30, 5), (31, 6), (35, 6), (36, 7)],
)
def test_the_shard_table(total, shards):
    assert roll(six_heroes().fight(), *((total + place) // 6 for place in range(6))) == shards


@pytest.mark.parametrize("face", [1, 5])
def test_up_to_five_finds_one_shard(face):
    assert roll(mercenaries().fight(down=["champion"]), face) == 1


@pytest.mark.parametrize(
    ("faces", "multiple"),
    [([1, 2, 3], []), ([2, 2, 5, 5], [5, 5]), ([1, 1, 1, 6, 6], [1, 1, 1]), ([3, 3, 3, 4, 4, 4], [4, 4, 4])],
)
def test_the_largest_then_highest_multiple_counts(faces, multiple):
    assert multiple_in(faces) == multiple


def test_dwarfs_find_one_more():
    assert roll(Band("dwarf-treasure-hunters", "dwarf-noble").fight(), 3) == 2


def test_a_standing_augur_rolls_two_dice_and_keeps_one():
    band = Band("sisters-of-sigmar", "sigmarite-matriarch", "augur")
    assert roll(band.fight(), 6, 1, 6, "Keep the 6") == 3
    assert roll(band.fight(), 3, 2, 6, "Keep the 2") == 1
    assert roll(band.fight(down=["augur"]), 6) == 2


def test_a_wyrdstone_hunter_rerolls_only_if_he_explores():
    band = with_skill("wyrdstone-hunter")
    assert roll(band.fight(), 1, 6, "Re-roll a 1", 6) == 3
    assert roll(band.fight(down=["champion"]), 1) == 1


def test_no_die_is_rerolled_twice():
    band = with_skill("wyrdstone-hunter")
    band["mercenary-captain"].skills.append("wyrdstone-hunter")
    roll(band.fight(), 1, 4, "Re-roll a 1", 2, "Keep these dice")
    assert band.offered() == ["Keep these dice", "Re-roll a 4"]


def test_an_elf_ranger_and_a_resource_hunter_move_a_die_even_when_downed():
    band = mercenaries("elf-ranger").fight(down=["elf-ranger"])
    assert roll(band, 5, 6, "Turn a 5 to a 6") == 3
    assert band.offered() == ["Keep these dice", "Turn a 5 to a 4", "Turn a 5 to a 6", "Turn a 6 to a 5"]
    assert roll(with_skill("dwarf-resource-hunter").fight(down=["champion"]), 5, "Turn a 5 to a 6") == 2


@pytest.mark.parametrize("item", ["rabbits-foot", "warpstone-amulet"])
def test_unused_luck_rerolls_a_die(item):
    band = carrying(item)
    assert roll(band.fight(), "Not used", 1, 2, "Re-roll a 1", 6) == 2
    assert roll(band.fight(), "Used it", 1, 2) == 1
    assert roll(band.fight(down=["champion"]), 1) == 1


def test_the_pendulum_needs_a_leadership_test():
    band = carrying("wyrdstone-pendulum")
    assert roll(band.fight(), 3, 4, 1, 2, "Re-roll a 1", 6) == 2
    assert roll(band.fight(), 4, 4, 1, 2) == 1
    assert roll(band.fight(down=["champion"]), 1) == 1


def test_tarot_cards():
    band = carrying("tarot-cards")
    assert roll(band.play("before-battle", "Read them", 3, 4).fight(), 2, 3, "Turn a 3 to a 4") == 2
    assert roll(band.play("before-battle", "Read them", 4, 5).fight(), 2, 3) == 1
    assert not band.play("before-battle", "Leave them").absent("champion")
    assert band.play("before-battle", "Read them", 5, 5).absent("champion")


def buy_map(face):
    return (
        mercenaries().fight().play("buy", "champion", 5, 4, 1, 1, 1, 1, "Buy Mordheim map", face, wanted="mordheim-map")
    )


@pytest.mark.parametrize(("face", "rerolls"), [(1, 0), (2, 1), (3, 1), (4, 0), (5, 3)])
def test_a_map_helps_one_exploration(face, rerolls):
    band = buy_map(face)
    assert band.effects()
    assert band.fight().sheet.total("rerolls") == rerolls
    roll(band, 1, 2, *["Keep these dice"] * bool(rerolls))
    assert not band.effects()


def test_a_master_map_helps_whenever_its_bearer_explores():
    band = buy_map(6)
    [item] = band.roster.gear(None)
    item.holder = band["champion"].id
    assert [roll(band.fight(), 1, 2, "Re-roll a 1", 6) for _ in range(2)] == [2, 2]
    assert roll(band.fight(down=["champion"]), 1) == 1


def test_a_highwayman_pockets_one_on_a_1():
    band = mercenaries("highwayman")
    assert [roll(band.fight(), 3, 4, face) for face in (1, 2)] == [1, 2]
