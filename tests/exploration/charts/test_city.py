"""The city chart. The captain has Toughness 3 and Leadership 8, and his champions Leadership 7."""

import pytest

from rosters.rules import market
from tests.exploration.charts.bands import CITY, Band
from tests.exploration.charts.season import Season

SHRINE, GRAVES, LAB, JEWELS = "2 2 2 2", "5 5 5 5", "2 2 2 2 2", "3 3 3 3 3"
PIT, HOARD, ARENA, VILLA = "1 1 1 1 1 1", "2 2 2 2 2 2", "5 5 5 5 5 5", "6 6 6 6 6 6"
ARTEFACTS = [
    "boots-and-rope-of-pieter",
    "misericordia-of-ventimiglia",
    "attlas-plate-mail",
    "bow-of-seeking",
    "executioners-hood",
    "all-seeing-eye-of-numas",
]
# For each face of the entry's D6: the dice that follow, and what is found.
RACKS = {
    "3 3": [([4], "gold", 4)] * 2 + [([], item, 1) for item in ("dagger", "axe", "sword", "light-armour")],
    "2 2 2": [([], item, 1) for item in ("sword", "double-handed-weapon", "flail")]
    + [([3], "halberd", 2), ([], "lance", 1), ([2, 5], "gold", 7)],
    "4 4 4": [([3], "short-bow", 2)] * 2
    + [([5], "bow", 3), ([3], "long-bow", 2), ([], "hunting-arrows", 1), ([3], "crossbow", 2)],
    "1 1 1 1": [([], item, 1) for item in ("blunderbuss", "pistol-brace", "duelling-pistol-brace")]
    + [([3], "handgun", 2), ([5], "superior-blackpowder", 3), ([], "hochland-long-rifle", 1)],
    "4 4 4 4": [([3, "Shields"], "shield", 2), ([5, "Bucklers"], "buckler", 3)]
    + [([3], item, 2) for item in ("helmet", "light-armour", "heavy-armour")]
    + [([], "ithilmar-armour", 1)],
    "3 3 3 3 3 3": [([3], "double-handed-weapon", 2), ([5], "heavy-armour", 3)]
    + [([], f"gromril-{item}", 1) for item in ("axe", "hammer", "double-handed-axe", "armour")],
    VILLA: [([4], "gold", 40)] * 2 + [([5], "crimson-shade", 5)] * 2 + [([1], ARTEFACTS[0], 1), ([6], ARTEFACTS[5], 1)],
}
MAP_ROLL = 4  # a map is tested when it is gained, and this one lets its owner pick the next scenario


@pytest.mark.parametrize("entry", RACKS)
def test_each_face_finds_its_own_thing(entry):
    for face, (steps, thing, amount) in zip(range(1, 7), RACKS[entry], strict=True):
        assert Band(CITY).meet(entry, face, *steps) == {thing: amount}


@pytest.mark.parametrize(
    ("kind", "entry", "steps", "expected"),
    [
        ("good", "1 1", ["Second", 3], {"treasure": 1}),
        ("good", "1 1", ["Second", 4], {"effects": 1}),
        ("good", "2 2", [1], {"gold": 1, "lucky-charm": 1}),
        ("good", "2 2", [2], {"gold": 2}),
        *[(kind, "4 4", [2, 5], {"gold": 7}) for kind in ("skaven", "clan-pestilens")],
        *[(kind, "4 4", [], {"Leader": 1}) for kind in ("possessed", "carnival-of-chaos")],
        ("undead", "4 4", [], {"models": 1}),
        *[(kind, "4 4", [], {"effects": 1}) for kind in ("good", "greenskin", "beastmen")],
        *[("good", "5 5", [face, 2, 5], {"gold": 7}) for face in (3, 4)],
        *[("good", "5 5", [face], {"jewelled-sword": 1, "jewelled-dagger": 1}) for face in (5, 6)],
        ("good", "6 6", [3], {"gold": 3}),
        ("good", "1 1 1", [4, 4, 1, 2, 3, 4], {"gold": 10}),
        ("good", "1 1 1", [4, 5, 2], {"gold": 2}),
        *[(kind, "1 1 1", [1, 2, 3, 4], {"gold": 10}) for kind in ("undead", "witch-hunters", "sisters-of-sigmar")],
        ("possessed", "3 3 3", [3, "Leader", "Third"], {"Leader": 1, "Third": 1}),
        ("undead", "3 3 3", [3], {"models": 2}),
        ("skaven", "3 3 3", [1, 2, 6], {"gold": 9}),
        ("good", "3 3 3", [2, 5, "Nobody"], {"gold": 7}),
        ("greenskin", "3 3 3", [2, 5], {"gold": 7}),
        ("good", "5 5 5", [2, 5], {"gold": 7}),
        ("good", "6 6 6", ["Nobody"], {}),
        ("good", SHRINE, [1, 2, 6], {"gold": 9}),
        ("good", "3 3 3 3", [1, 2, 6], {"gold": 9}),
        ("good", GRAVES, ["Rob", 4], {"gold": 40, "effects": 1}),
        ("good", GRAVES, ["Walk on"], {}),
        ("witch-hunters", GRAVES, [2, "Leader", "Second"], {"Leader": 1, "Second": 1}),
        ("good", "6 6 6 6", [], {"effects": 1}),
        ("good", "1 1 1 1 1", [4], {"gold": 40}),
        *[("good", JEWELS, [face, 3, "Sell"], {"gold": 15}) for face in (1, 2)],
        *[("good", JEWELS, [face, "Sell"], {"gold": 20}) for face in (3, 4)],
        ("good", JEWELS, [5, "Sell"], {"gold": 50}),
        ("good", JEWELS, [6, 3, "Sell"], {"gold": 45}),
        ("good", "4 4 4 4 4", [2, 5], {"gold": 35}),
        ("good", "4 4 4 4 4", [5, 5], {"freetraders-symbol": 1}),
        ("good", "5 5 5 5 5", [3, 4, 4], {"treasure": 2, "wardog": 1}),
        ("good", "5 5 5 5 5", [6, 4, 5], {"treasure": 3}),
        ("good", PIT, ["Walk on"], {}),
        ("good", PIT, ["Send", "Third", 1], {"models": -1, "sale": 5}),
        ("good", PIT, ["Send", "Third", 2, 4], {"treasure": 5}),
        ("good", HOARD, [1, 2, 3, 4, 5, 3, 3, 4, 4, 4, 4, 4], {"gold": 75}),
        (
            "good",
            HOARD,
            [1, 1, 1, 1, 1, 4, 3, 4, 5, 5, 5, 5, 5, 5, 4],
            {"gold": 25, "treasure": 2, "gem": 3}
            | dict.fromkeys(["holy-relic", "heavy-armour", "elven-cloak", "holy-tome", "bow-of-seeking"], 1),
        ),
        ("good", "4 4 4 4 4 4", [1, 2, 3, 4, 1, 1, 2, 3, 3, 3, 4, 4], {"gold": 30, "dagger": 4}),
        ("good", ARENA, ["Sell"], {"gold": 100}),
    ],
)
def test_an_entry_gives_what_the_chart_says(kind, entry, steps, expected):
    assert Band(CITY, kind).meet(entry, *steps) == expected


def test_maps_and_the_slaughtered_warbands_gear():
    assert [Band(CITY).meet("5 5", face, MAP_ROLL)["mordheim-map"] for face in (1, 2)] == [1, 1]
    found = Band(CITY).meet("4 4 4 4 4 4", 1, 1, 1, 1, 2, 1, 2, 3, 3, 5, 4, 1, 4, 3, 4, MAP_ROLL, 5, 5, 5)
    gear = {"shield": 1, "helmet": 2, "sword": 3, "light-armour": 1, "bow": 2, "heavy-armour": 1, "halberd": 3}
    assert found.items() >= (gear | {"mordheim-map": 1, "dagger": 1, "gold": 15}).items()


def test_without_the_leader_the_best_able_hero_takes_the_test():
    assert Band(CITY, down=["Leader"]).meet("1 1 1", 4, 4, 2) == {"gold": 2}


def test_a_prisoner_pays_only_for_his_equipment():
    band = Band(CITY)
    band.give("sword", "Group")
    assert band.meet("3 3 3", 1, 1, "Group") == {"gold": 2 - 10, "models": 1}


def test_a_favour_brings_a_hired_sword_with_no_fee():
    found = Band(CITY).meet("6 6 6", "Pit Fighter")
    assert (found["models"], found.get("gold")) == (1, None)


def test_the_zealous_bless_one_weapon_now_or_later():
    band = Band(CITY, "sisters-of-sigmar")
    assert band.meet(SHRINE, 1, 1, 1) == {"gold": 3, "blessed-weapon": 1}
    sword, axe = band.give("sword", "Leader"), band.give("axe")
    band.give("spear", "Group")
    assert band.offered(SHRINE, 1, 1, 1) == ["Axe", "Sword", "Save the blessing for later"]
    assert band.use(band.sheet.roster.items[0], "Save") == {}
    assert band.use(band.sheet.roster.items[0], "Sword") == {"blessed-weapon": -1}
    assert band.meet(SHRINE, 1, 1, 1, "Axe") == {"gold": 3}
    assert "blessed" in sword.name
    assert "blessed" in axe.name


def test_the_notebook_opens_academic_skills_to_one_hero_now_or_later():
    band = Band(CITY)
    assert band.meet(LAB, 1, 2, 6, "Keep it") == {"gold": 9, "alchemists-notebook": 1}
    assert "academic" not in band.sheet.skill_lists(band["Second"])
    band.use(band.sheet.roster.items[0], "Second")
    band.meet(LAB, 1, 1, 1, "Third")
    assert band.gear() == []
    assert all("academic" in band.sheet.skill_lists(band[name]) for name in ("Second", "Third"))


def test_the_manual_opens_combat_skills_and_raises_the_maximum():
    band = Band(CITY, "chaotic")
    band["Leader"].skill_lists = []
    band.meet(ARENA, "Keep", "Keep it for later")
    assert market.resale_value(band.sheet, band.sheet.roster.items[0]) == 100
    assert band.use(band.sheet.roster.items[0], "Leader") == {"training-manual": -1, "effects": 1}
    assert (band.sheet.skill_lists(band["Leader"]), band.sheet.maximum(band["Leader"], "WS")) == (["combat"], 7)


def test_a_kept_jewel_helps_its_wearer_and_remembers_its_value():
    band = Band(CITY)
    band.meet(JEWELS, 6, 3, "Keep", "Second")
    assert [band.sheet.total("rare_bonus", band[name]) for name in ("Second", "Third")] == [1, 0]
    assert market.resale_value(band.sheet, band.sheet.roster.items[0]) == 45


def test_the_freetraders_symbol_haggles_once():
    band = Band(CITY)
    band.give("freetraders-symbol", "Second")
    assert band.play("buy", "Haggle", 2, 5, wanted="crossbow")["gold"] == -18
    assert band.play("buy", wanted="crossbow")["gold"] == -25


def test_no_artefact_is_found_twice():
    band = Band(CITY)
    for face, artefact in enumerate(ARTEFACTS, 1):
        assert band.asked(VILLA, 5).allowed in (None, [(left,) for left in range(face, 7)])
        assert band.meet(VILLA, 5, face) == {artefact: 1}
    assert band.meet(VILLA, 5) == {}


def test_artefacts_work_when_worn():
    band = Band(CITY)
    band.give("attlas-plate-mail", "Second")
    band.give("all-seeing-eye-of-numas", "Third")
    assert (band.stat("Second", "W"), band.sheet.figure("save", band["Second"])) == (2, 4)
    assert len(band.follow("explore", {}, None).sides) == 4
    band.fight(down=["Third"])
    assert len(band.follow("explore", {}, None).sides) == 2


@pytest.mark.django_db
def test_an_artefact_stays_found_for_the_whole_campaign_after_its_owner_dies():
    band = Season(CITY)
    band.give("executioners-hood", "Second")
    band.after_battle(cues={"Second: serious": [1, 1]}, down=["Second"])
    rivals, strangers = Season(CITY, rival_of=band), Season(CITY)
    for finder, allowed in ((rivals, [(1,), (2,), (3,), (4,), (6,)]), (strangers, None)):
        finder.after_battle(VILLA, {"Behind the panel": 5})
        assert finder.questions("Which artefact")[0].allowed == allowed


@pytest.mark.django_db
def test_grave_robbers_are_hated_until_they_meet_the_zealous():
    band = Season(CITY)
    band.after_battle(GRAVES, {"What do you do": "Rob"})
    band.after_battle(enemy_tags=["undead"])
    assert band.effects == ["Grave robbers"]
    band.after_battle(enemy_tags=["zealous"])
    assert band.effects == []


@pytest.mark.django_db
def test_the_straggler_gives_one_spare_die_and_the_entrance_one_lasting_reroll():
    band = Season(CITY)
    band.after_battle("4 4")
    band.after_battle(down=["Fifth", "Sixth"])
    assert (len(band.questions("Exploration dice")[0].sides), len(band.questions("drop")), band.effects) == (5, 1, [])
    band.after_battle("6 6 6 6 6")
    band.after_battle("6 6 6 6 6")
    band.after_battle(cues={"Re-roll a die": "Re-roll a 1", "The re-roll": 1})
    assert len(band.questions("Re-roll a die")) == 1


@pytest.mark.django_db
def test_the_well_costs_one_battle():
    band = Season(CITY)
    band.after_battle("1 1", {"Who goes down": "Second", "down the well": 6})
    assert ["Second" in band.after_battle() for _ in range(2)] == [False, True]
