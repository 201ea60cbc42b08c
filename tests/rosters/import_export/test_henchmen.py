"""A henchman never adds more than 1 to a characteristic, however he came onto the roster."""

from rosters.import_export import own_format
from rosters.rules import recruiting
from tests.rosters.import_export.files import MOLE_MEN, TOOLHEIM, arrive, named, scores
from tests.rosters.import_export.pages import bring, confirm

# A Beardling starts at M3 WS3 BS2 S3 T4 W1 I2 A1 Ld8, and a Clansman at M3 WS4 BS3 S3 T4 W1 I2 A1 Ld9.
DWARFS = """\
warband: The Long Road (Dwarf Surveyors)
heros:
  - hero: Orri (Chainmaster) [20XP]
henchmen:
  - group: Lads (2 Beardling) [5XP]
    stats: M3, WS4, BS2, S3, T4, W1, I2, A2, Ld8
  - group: Scouts (2 Pathfinder) [2XP]
    stats: M3, WS4, BS3, S4, T4, W1, I2, A1, Ld9
"""
VETERANS = MOLE_MEN.replace("(4 Digger) [1XP]", "(4 Digger) [2XP]")


def test_a_home_made_warbands_henchmen_cannot_raise_a_score_again():
    found = arrive(DWARFS)
    lads, scouts = named(found, "Lads"), named(found, "Scouts")
    assert (lads.increases, scouts.increases) == ({"WS": 1, "A": 1}, {"S": 1})
    assert scores(found, "Lads") == [3, 4, 2, 3, 4, 1, 2, 2, 8]
    assert {"WS", "A", "BS", "I"} & set(found.sheet.can_raise(lads)) == {"BS", "I"}
    assert "taken to be Weapon Skill and Attacks, which cannot rise again" in " ".join(found.warnings)
    assert named(arrive(own_format.dump(found.sheet, "mordheim")), "Lads").increases == {"WS": 1, "A": 1}


def test_a_recruit_does_not_inherit_the_advances():
    sheet = arrive(DWARFS).sheet
    offer = next(each for each in recruiting.recruits(sheet) if each.kind.name == "Beardling")
    assert (offer.kind.profile["WS"], offer.kind.profile["A"]) == (3, 1)


def test_another_group_of_the_type_shows_what_was_raised():
    raw = "  - group: Pups (2 Digger) [0XP]\n    stats: M3, WS2, BS2, S3, T4, W1, I2, A1, Ld6\n"
    assert named(arrive(VETERANS + raw), "Diggers").increases == {"WS": 1}


def test_where_nothing_shows_it_the_player_is_asked(league):
    assert "Diggers: the file does not say what 1 advance raised. Enter it" in " ".join(arrive(VETERANS).warnings)
    assert "“Luck” is no characteristic" in confirm(league.player, VETERANS, **{"w2-raised": "Luck"}).text
    band = bring(league.player, VETERANS, **{"w2-raised": "weapon skill"})
    diggers = band.one("home-made-digger")
    assert band.sheet.characteristic(diggers, "WS") == 3 and "WS" not in band.sheet.can_raise(diggers)


def test_a_henchman_who_is_past_the_limit_already_is_flagged():
    found = arrive(TOOLHEIM.replace("M4, WS3, BS3, S3, T3, W1, I4", "M4, WS5, BS3, S3, T3, W1, I3"))
    assert "The Wicks: Weapon Skill is past a henchman's limit of +1." in found.irregular
