"""What each Empire in Flames entry offers to each kind of warband, and what each option gives."""

import pytest

from tests.exploration.charts.bands import EMPIRE, KINDS, Band

ALL = set(KINDS)
GOOD = {"good", "lizardmen"}
EVIL = ALL - GOOD
DARK = {"undead", "chaotic"}
FOLK = {"good", "evil"}  # the evil warband is human
UNSEEN, UNHURT = 4, [3] * 7

# Entry, option, the kinds that it is open to, the script after it, and all that changes.
OPTIONS = [
    ("2 2", "Question him", ALL, [4], {}),
    ("2 2", "Question him", ALL, [5], {"effects": 1}),
    ("2 2", "Raise him as a Zombie", {"undead"}, [], {"models": 1}),
    ("2 2", "Raise him as a Skeleton", {"undead"}, [], {"models": 1}),
    ("2 2", "Sacrifice him", {"chaotic", "lizardmen"}, [], {"Leader": 1}),
    ("3 3", "Take them home", ALL, [5], {"gold": 5}),
    ("3 3", "Take them home", ALL, [6], {"treasure": 1}),
    ("3 3", "Sacrifice them", DARK | {"lizardmen"}, [UNSEEN], {"Leader": 1}),
    ("4 4", "Hear their news", FOLK, [3], {}),
    ("4 4", "Hear their news", FOLK, [4], {"effects": 1}),
    ("4 4", "Sacrifice them", ALL - FOLK, [UNSEEN], {"Leader": 1}),
    ("5 5", "Take the medallion", ALL, [3], {"gold": 3}),
    ("1 1 1", "Report the camp", ALL - {"greenskin"}, [2, 5], {"gold": 7}),
    ("1 1 1", "Attack", ALL, [3, "Leader", "Third", "Third", 2, 5, *UNHURT], {"Leader": 1, "Third": 2, "gold": 7}),
    ("1 1 1", "Trade", {"greenskin"}, [2, "Done"], {}),
    ("1 1 1", "Trade", {"greenskin"}, [1, 1, "Second", 2, 5, *UNHURT], {"Second": 1, "gold": 7}),
    ("2 2 2", "Trade", ALL, ["Done", 4], {}),
    ("2 2 2", "Trade", ALL, ["Done", 3], {"gold": -100, "treasure": -2}),
    ("2 2 2", "Attack", ALL, [3, "Second", "Third", 2, 5, 6], {"Second": 1, "Third": 1, "gold": 7, "dagger": 3}),
    ("3 3 3", "Stay for supper", GOOD, [], {"effects": 1, "sale": 5}),
    ("3 3 3", "Loot the farm", EVIL, [2, 5, UNSEEN], {"gold": 7, "effects": 1, "sale": 5}),
    ("4 4 4", "Walk with them", GOOD, [], {"effects": 1}),
    ("4 4 4", "Kill them", EVIL, [2, UNSEEN], {"gold": 2, "holy-relic": 1}),
    ("5 5 5", "Search the huts", ALL - {"greenskin"}, [2, 5], {"gold": 7}),
    ("5 5 5", "Search the huts", {"greenskin"}, [2, 5], {"gold": 21}),
    ("1 1 1 1", "Dig", ALL, [4], {"gold": 40}),
    ("2 2 2 2", "Deface it", ALL - {"chaotic"}, [3], {"Leader": 1, "treasure": 2}),
    ("2 2 2 2", "Offer 10 gold for knowledge", {"chaotic"}, [4, 3, 1, 4], {"gold": -10, "Leader": 1, "Group": 1}),
    ("3 3 3 3", "Trade", ALL, ["Done"], {}),
    ("3 3 3 3", "Rob him", ALL, [1, 2, 6, UNSEEN], {"gold": 9}),
    ("4 4 4 4", "Fill your packs", ALL, [3], {"effects": 2, "sale": 10}),
    ("4 4 4 4", "Fill your packs", ALL, [2], {"effects": 3, "sale": 10}),
    ("5 5 5 5", "Bind their wounds", ALL, [2, 5, 5], {"gold": 7, "treasure": 3}),
    ("5 5 5 5", "Finish them", ALL, [2], {"gold": 2, "Leader": 1}),
    ("6 6 6 6", "Follow their trail", FOLK, [], {"effects": 1}),
    ("1 1 1 1 1", "Stay for supper", GOOD, [], {"effects": 2, "sale": 10}),
    (
        "1 1 1 1 1",
        "Loot the farm",
        EVIL,
        [2, 5, 2, "Third", *[2] * 7, UNSEEN],
        {"gold": 7, "Third": 1, "effects": 1, "sale": 10},
    ),
    ("3 3 3 3 3", "Just search the dead", ALL, [4, 3], {"gold": 4, "dagger": 2, "lucky-charm": 1}),
    ("4 4 4 4 4", "Kill him", ALL, [], {"Leader": 1, "holy-relic": 1}),
    ("5 5 5 5 5", "Sleep in the ring", ALL - DARK, [], {}),
    ("5 5 5 5 5", "Destroy it", DARK, [2, "Leader", "Second"], {"Leader": 1, "Second": 1, "effects": 1}),
    (
        "6 6 6 6 6",
        "Strip the dead",
        ALL,
        [1, 4, 3, 5, 2, 5, 4],
        {"sword": 1, "light-armour": 1, "dagger": 4, "spear": 2, "shield": 5, "gold": 7},
    ),
    (
        "6 6 6 6 6",
        "Strip the dead",
        ALL,
        [6, 1, 6, 1, 1, 1, 5],
        {"sword": 3, "light-armour": 1, "dagger": 1, "spear": 3, "shield": 1, "gold": 2, "treasure": 1},
    ),
    ("1 1 1 1 1 1", "Send a Hero up", ALL, ["Leader", 1, 1, 2, 5, "Stop"], {"gold": 57}),
    ("3 3 3 3 3 3", "Salvage bone and steel", ALL, [3], {"treasure": 4}),
    ("5 5 5 5 5 5", "Ask his blessing", ALL - DARK, [], {"effects": 1}),
]
FREE_HIM = "Free him, and search the dead"
ENTRIES = list(dict.fromkeys(entry for entry, *_ in OPTIONS))


@pytest.mark.parametrize(("entry", "label", "kinds", "steps", "expected"), OPTIONS)
def test_an_option_gives_what_the_chart_says(entry, label, kinds, steps, expected):
    for kind in kinds:
        assert Band(EMPIRE, kind).meet(entry, label, *steps) == expected, kind


@pytest.mark.parametrize("entry", ENTRIES)
def test_each_kind_is_offered_its_own_options_and_may_walk_on(entry):
    for kind in KINDS:
        expected = {label for each, label, kinds, *_ in OPTIONS if each == entry and kind in kinds}
        expected |= {FREE_HIM} if entry == "3 3 3 3 3" else set()
        assert set(Band(EMPIRE, kind).offered(entry)) == (expected and expected | {"Walk on"}), kind
        assert Band(EMPIRE, kind).meet(entry, *["Walk on"] * bool(expected)) == {}


def test_a_closed_option_says_why():
    options = {option.label: option for option in Band(EMPIRE).asked("3 3 3").options}
    assert options["Loot the farm"].closed == "Only the evil or Chaotic would."


@pytest.mark.parametrize("kind", KINDS)
def test_abandoned_farmhouse(kind):
    assert Band(EMPIRE, kind).meet("1 1", 4) == {"gold": 4}


@pytest.mark.parametrize("kind", sorted(GOOD))
def test_the_patrol_and_the_rangers_help_the_good(kind):
    assert Band(EMPIRE, kind).meet("6 6 6") == {"effects": 1}
    assert Band(EMPIRE, kind).meet("2 2 2 2 2") == {"effects": 1, "sale": 10}


@pytest.mark.parametrize("kind", sorted(EVIL))
def test_the_patrol_and_the_rangers_fight_the_evil(kind):
    patrol = Band(EMPIRE, kind).meet("6 6 6", 2, "Leader", "Leader", 5, 1, 3, 5, *UNHURT, UNSEEN)
    assert patrol == {"Leader": 2, "gold": 5, "halberd": 1, "sword": 2, "handgun": 3}
    rangers = Band(EMPIRE, kind).meet("2 2 2 2 2", 3, 4, 5, 1, "Third", *UNHURT, UNSEEN)
    assert rangers == {"gold": 3, "short-bow": 4, "dagger": 5, "Third": 1, "effects": 1, "sale": 10}


@pytest.mark.parametrize(
    ("entry", "before", "danger", "after"),
    [
        ("1 1 1", ["Attack", 1, "Leader", 1, 1], 2, []),
        ("6 6 6", [1, "Leader", 1, 1, 1, 1], 2, [UNSEEN]),
        ("1 1 1 1 1", ["Loot", 1, 1, 1, "Leader"], 1, [UNSEEN]),
        ("2 2 2 2 2", [1, 1, 1, 1, "Leader"], 2, [UNSEEN]),
    ],
)
def test_each_model_risks_the_fight_and_the_fallen_roll_for_injury(entry, before, danger, after):
    band, safe = Band(EMPIRE, "evil"), danger + 1
    movement = band.stat("Second", "M")
    leg_wound, dead, recovers = [2, 2], 2, 3
    band.meet(entry, *before, safe, danger, safe, 1, danger, safe, 6, *leg_wound, dead, recovers, *after)
    assert (band.stat("Second", "M"), band["Group"].count) == (movement - 1, 3)
    assert [band[name].marks.get("able", 0) for name in ("Leader", "Second", "Third", "Group")] == [1, 0, 1, 2]


def test_those_out_of_action_neither_gain_nor_risk_anything():
    band = Band(EMPIRE, down=["Leader", "Second", "Group"])
    assert band.meet("1 1 1", "Attack", 4, 1, 1, *[3] * 4) == {"Third": 4, "gold": 2}
    assert band.meet("4 4 4 4 4", "Kill him") == {"holy-relic": 1}


def test_a_full_warband_cannot_raise_the_lunatic():
    band = Band(EMPIRE, "undead")
    band.enlist("ghoul", "Ghouls", 8)
    assert band.offered("2 2") == ["Question him", "Walk on"]


def test_the_herdstone_strikes_a_hero_who_learns_an_academic_skill_if_he_lives():
    band = Band(EMPIRE, "chaotic")
    assert band.meet("2 2 2 2", "Offer 10 gold for", 3, "Second", 4, 4, "Streetwise") == {"gold": -10}
    assert (band["Second"].skills, band["Second"].marks["able"]) == (["streetwise"], 0)
    band.meet("2 2 2 2", "Offer 10 gold for", 1, "Third", 1, 1)
    assert (band["Third"].alive, band["Third"].skills) == (False, [])


def test_the_herdstone_needs_its_offering():
    band = Band(EMPIRE, "chaotic")
    band.sheet.roster.purse["gold"] = 9
    assert band.meet("2 2 2 2") == {}


@pytest.mark.parametrize("kind", KINDS)
def test_the_assassin_joins_any_warband_free_but_only_one_of_him(kind):
    band = Band(EMPIRE, kind)
    question = Band(EMPIRE, kind).asked("3 3 3 3 3", FREE_HIM)
    kit = [question.open[0].label] if hasattr(question, "open") else []
    found = band.meet("3 3 3 3 3", FREE_HIM, *kit, 4, 3)
    assert (found["gold"], found["models"], sorted(band.gear())) == (4, 1, ["dagger", "dagger", "lucky-charm"])
    assert band.sheet.roster.living[-1].type == "imperial-assassin"
    assert FREE_HIM not in band.offered("3 3 3 3 3")


WITNESSED = {
    "3 3": ["Sacrifice"],
    "4 4": ["Sacrifice"],
    "3 3 3": ["Loot", 1, 1],
    "4 4 4": ["Kill", 1],
    "6 6 6": [1, "Leader", 1, 1, 1, 1, *UNHURT],
    "3 3 3 3": ["Rob", 1, 1, 1],
    "1 1 1 1 1": ["Loot", 1, 1, 1, "Leader", *UNHURT],
    "2 2 2 2 2": [1, 1, 1, 1, "Leader", *UNHURT],
}


@pytest.mark.parametrize(("entry", "attack"), WITNESSED.items())
def test_witnesses_turn_that_entry_alone_into_the_abandoned_farmhouse_for_good(entry, attack):
    band = Band(EMPIRE, "chaotic")
    band.meet(entry, *attack, UNSEEN)
    band.meet(entry, *attack, 3)
    assert band.meet(entry, 5) == band.meet(entry, 5) == {"gold": 5}
    assert "Abandoned Farmhouse" in band.story
    other = "4 4" if entry == "3 3" else "3 3"
    assert band.meet(other, "Sacrifice", UNSEEN) == {"Leader": 1}
