"""Every branch of every table that a marker can lead to. The expected results are read from the campaign's text."""

import pytest

from tests.exploration.expeditions.scripted import Team, afield

TRAP, ENCOUNTER, LOOT = 1, 2, 5


def two_dice(total):
    return max(1, total - 6), min(6, total - 1)


def beaten(scenario, dice, foes):
    """Meet an encounter and put all of it out of action. Returns what was placed."""
    team = afield(scenario)
    team.explore(ENCOUNTER, *dice, "It is out of action" if foes == 1 else "All are out of action", "Nobody")
    assert (team.xp, team.mark("resolved")) == (foes, 1)
    return team.titles[-1].removeprefix("Marker 1, Hans against ")


@pytest.mark.parametrize(
    ("face", "table"),
    [(1, "traps"), *((face, "basic-encounters") for face in (2, 3, 4)), (5, "loot"), (6, "loot")],
)
def test_the_obstacle_table(face, table):
    rest = {"traps": [1, 1], "basic-encounters": [1, "It is out of action", "Nobody"], "loot": [2]}[table]
    assert afield().explore(face, *rest).asked[1].table == table


@pytest.mark.parametrize(
    ("face", "passing", "failing"),
    [(1, [2], [3]), (2, [2], [3]), (3, [4], [5]), (4, [4], [5]), (5, [4, 4], [4, 5]), (6, [2, 6], [3, 6])],
)
def test_a_trap_checks_initiative_toughness_or_leadership(face, passing, failing):
    profile = {"I": 2, "T": 4, "Ld": 8}
    assert afield(profile=profile).explore(TRAP, face, *passing).mark("resolved") == 1
    assert afield(profile=profile).explore(TRAP, face, *failing, 1).mark("resolved") == 0
    assert afield(profile=profile, skills=["disarm-traps"]).explore(TRAP, face, *failing).mark("resolved") == 1


def test_disarm_traps_takes_off_only_one_and_a_natural_six_fails():
    assert not afield(skills=["disarm-traps"]).explore(TRAP, 1, 5, 1).mark("resolved")
    assert not afield(skills=["disarm-traps"], profile={"I": 6}).explore(TRAP, 1, 6, 1).mark("resolved")


@pytest.mark.parametrize(
    ("kit", "needed"),
    [
        ({"items": ["shield"]}, 6),
        ({"items": ["light-armour"]}, 6),
        ({"items": ["light-armour", "shield"]}, 5),
        ({"items": ["heavy-armour", "shield"]}, 4),
        ({"items": ["shield"], "modifies": {"hide": 2}}, 4),
    ],
)
def test_armour_may_save_the_wound(kit, needed):
    saved, hurt = afield(**kit).explore(TRAP, 1, 6, needed), afield(**kit).explore(TRAP, 1, 6, needed - 1, 6)
    assert (saved.mark("down", "Hans"), saved.mark("resolved"), hurt.mark("down", "Hans")) == (0, 0, 1)


@pytest.mark.parametrize(
    ("face", "result"),
    [
        (1, "Knocked down"),
        (2, "Knocked down"),
        (3, "Stunned"),
        (4, "Stunned"),
        (5, "Out of action"),
        (6, "Out of action"),
    ],
)
def test_the_last_wound_rolls_for_injury(face, result):
    team = afield().explore(TRAP, 1, 6, face)
    assert result in team.told and team.mark("able", "Hans") == (face < 5)


@pytest.mark.parametrize("face", [3, 4])
def test_a_helmet_turns_a_stun_on_four_or_more(face):
    team = afield(items=["helmet"]).explore(TRAP, 1, 6, 3, face)
    assert any("only knocked down" in line for line in team.told) == (face == 4)


def test_wounds_are_lost_from_trap_to_trap_until_the_last():
    team = afield(profile={"W": 3}).explore(TRAP, 1, 6).explore(TRAP, 1, 6)
    assert team.mark("hurt", "Hans") == 2 and team.explore(TRAP, 1, 6, 5).mark("down", "Hans")


@pytest.mark.parametrize(
    ("dice", "foes", "placed"),
    [([1], 1, "Swarm"), *(([face, 5], 3, "3 × Monsters") for face in (2, 3, 4, 5)), ([6], 1, "Big monster")],
)
def test_basic_encounters(dice, foes, placed):
    assert beaten("basic", dice, foes) == placed


ORCS = "Troll, Snotling Swarm, Savage Orc Boyz, Orc Boyz, Night Goblins, Goblins, Goblin Archers, Fire Kobolds"
ORCS += ", Orc Arrer Boyz, Black Orcs, Ogre"


@pytest.mark.parametrize(("total", "name"), list(enumerate(ORCS.split(", "), 2)))
def test_orc_and_goblin_encounters(total, name):
    if total in (2, 3, 12):
        assert beaten("orcs-and-goblins", two_dice(total), 1) == name
    else:
        assert beaten("orcs-and-goblins", [*two_dice(total), 4], 2) == f"2 × {name}"


@pytest.mark.parametrize(
    ("total", "then", "foes", "placed"),
    [
        (2, [6], 3, "3 × Plague Censer Bearers"),
        (3, [6], 3, "3 × Poisoned Wind Globadiers"),
        (4, [4], 1, "Rat Swarm"),
        (4, [5], 1, "Plague Rat Swarm"),
        (5, [6], 4, "3 × Plague Monks and a Deacon"),
        (6, [6], 4, "3 × Stormvermin and a Fangleader"),
        (7, [6], 7, "6 × Clanrat Slaves and a Pawleader"),
        (8, [6], 4, "3 × Clanrats and a Clawleader"),
        (9, [6], 4, "3 × Nightrunners and a Nightleader"),
        (10, [], 7, "6 × Giant Rats and a Packmaster"),
        (11, [6], 3, "3 × Gutter Runners"),
        (12, [], 2, "Rat Ogre and a Packmaster"),
    ],
)
def test_skaven_encounters(total, then, foes, placed):
    assert beaten("skaven", [*two_dice(total), *then], foes) == placed


def test_foes_that_flee_resolve_the_marker_but_earn_only_for_the_fallen():
    team = afield().explore(ENCOUNTER, 2, 6, "The rest fled", "1", "Nobody")
    assert (team.xp, team.mark("resolved")) == (1, 1)


def test_a_lost_fight_earns_no_rep_and_records_each_casualty():
    team = Team("Hans", "Grete", "Ulf").set_out()
    team.explore(ENCOUNTER, 2, 6, "We fell back, or were beaten", "2", "Hans", "Ulf", "Nobody else")
    assert (team.xp, team.mark("resolved"), team.mark("foes_left")) == (2, 0, 1)
    assert [team.mark("down", name) for name in ("Hans", "Grete", "Ulf")] == [1, 0, 1]


@pytest.mark.parametrize(("face", "gold"), [(1, 1), (3, 2), (6, 3)])
def test_loot_of_d3_gold(face, gold):
    team = afield().explore(LOOT, 1, face)
    assert (team.gold, team.mark("resolved")) == (gold, 1)


@pytest.mark.parametrize("face", [2, 3, 4, 5])
def test_a_valuable_object_goes_to_its_finder_and_pays_nothing_yet(face):
    team = afield().explore(LOOT, face)
    assert (team.gear("Hans"), team.gold, team.sheet.figure("own_gear")) == (["valuable-object"], 0, 0)


MELEE = "dagger sword axe hammer spear halberd"
MISSILE = "sling short-bow bow long-bow crossbow throwing-knives"
ODDMENTS = "shield buckler helmet rope-and-hook net lantern"


@pytest.mark.parametrize(("kind", "items"), list(enumerate([MELEE, MELEE, MELEE, MISSILE, ODDMENTS, ODDMENTS], 1)))
def test_mundane_items(kind, items):
    assert [afield().explore(LOOT, 6, kind, face).gear() for face in range(1, 7)] == [[id] for id in items.split()]
