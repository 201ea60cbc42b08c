"""The Lustria chart. Its search leader is the captain unless a test says otherwise: M4, T3, one Wound."""

import pytest

from rosters.rules import market
from tests.exploration.charts.bands import CITY, KINDS, LUSTRIA, Band
from tests.exploration.charts.maze import BOULDER, DARTS, DOOR, FOUND, NEST, WAY_OUT, lost_in_the_maze
from tests.exploration.charts.season import Season

POOL, PLAQUE, SLAUGHTER, ELF = "1 1 1 1 1 1", "2 2 2 2 2 2", "4 4 4 4 4 4", "5 5 5 5 5 5"
DEATH = {"models": -1, "sale": 5}


def led(kind="good", by="Leader", skills=()):
    band = Band(LUSTRIA, kind)
    band.play("before-exploring", by)
    band[by].skills += skills
    return band


@pytest.mark.parametrize(
    ("entry", "dice", "item", "counts_as", "worth"),
    [
        ("1 1", [], "metal-axe", "axe", 5),
        ("2 2", [4], "stone-mace", "club-mace-hammer", 4),
        ("3 3", [2], "sacrificial-dagger", "dagger", 2),
        ("4 4", [], "onyx-spear", "spear", 10),
        ("5 5", [2, 5], "obsidian-shield", "shield", 7),
        ("6 6", [3, 5], "obsidian-buckler", "buckler", 8),
        ("3 3 3", [1, 2], "cranium-helmet", "helmet", 3),
        ("1 1 1 1", [1, 2, 3, 6], "gold-inlaid-armour", "heavy-armour", 12),
        ("3 3 3 3", [1, 2, 6], "feather-cloak", "wolfcloak", 9),
    ],
)
def test_a_find_is_sold_or_kept_and_a_kept_one_remembers_its_value(entry, dice, item, counts_as, worth):
    assert led().meet(entry, *dice, "Sell") == {"gold": worth}
    band = led()
    assert band.meet(entry, *dice, "Keep") == {item: 1}
    [kept] = band.sheet.roster.gear(None)
    assert (band.sheet.rule_of(kept).counts_as, market.resale_value(band.sheet, kept)) == (counts_as, worth)
    assert band.play("sell-item", item={"kind": "item", "id": kept.id}) == {item: -1, "gold": worth}


@pytest.mark.parametrize(
    ("entry", "dice", "expected"),
    [
        ("2 2 2", [], {"stegadon-bone-armour": 1, "stegadon-bone-helmet": 1}),
        ("4 4 4", [2, 5], {"gold": 7}),
        ("5 5 5", [2, 5], {"gold": 7}),
        *[("6 6 6", [face, 3], {"short-bow": 2}) for face in (1, 2)],
        ("6 6 6", [3, 6], {"dagger": 3}),
        ("6 6 6", [4], {"blowpipe": 1}),
        ("6 6 6", [5], {"spear": 1}),
        ("6 6 6", [6], {"hunting-arrows": 1}),
        ("2 2 2 2", [4], {"short-bow": 1, "dark-venom": 2}),
        ("4 4 4 4", [3], {"gold": 15}),
        ("5 5 5 5", [1], {"duelling-pistol": 1}),
        *[("5 5 5 5", [face], {"pistol-brace": 1}) for face in (2, 3)],
        ("5 5 5 5", [4], {"handgun": 1}),
        ("5 5 5 5", [5], {"blunderbuss": 1}),
        ("5 5 5 5", [6], {"duelling-pistol-brace": 1}),
        ("6 6 6 6", [], {"effects": 1}),
        ("1 1 1 1 1", [3], {"gold": 30}),
        ("2 2 2 2 2", [6, 6, 4, 3, 3], {"gold": 12}),
        ("2 2 2 2 2", [1, 1, 5, 4, 4, 3], {"gold": 2, "duelling-pistol": 1, "sword": 1, "treasure": 2}),
        ("3 3 3 3 3 3", [], {"dagger-of-sotek": 1}),
        (SLAUGHTER, [1, 2, 3, 3, 4, 5, 4, 2, 4, 1, 3], {"gold": 30, "dagger": 5}),
        (
            SLAUGHTER,
            [1, 1, 1, 4, 3, 5, 2, 5, 1, 3, 5, 5, 3, 2, 6, 4, 4],
            {"gold": 15, "light-armour": 2, "heavy-armour": 1, "dagger": 2, "halberd": 1, "sword": 3}
            | {"handgun": 2, "helmet": 3, "pistol": 4},
        ),
        (ELF, [1, 2, 3, 3, 4, 3, 3], {"gold": 30, "sword": 1}),
        (
            ELF,
            [1, 1, 1, 4, 5, 4, 4],
            {"gold": 15, "ithilmar-armour": 1, "sword": 1, "holy-relic": 1, "elven-cloak": 1, "elf-bow": 1},
        ),
        ("6 6 6 6 6 6", [2, 5], {"gold": 70}),
    ],
)
def test_an_entry_gives_every_kind_what_the_chart_says(entry, dice, expected):
    for kind in KINDS:
        assert led(kind).meet(entry, *dice) == expected, kind


def test_only_an_able_hero_leads_and_without_one_nothing_is_met():
    question = Band(LUSTRIA, down=["Second"]).follow("explore", {}, None)
    assert [option.label for option in question.open] == ["Leader", "Third"]
    assert Band(LUSTRIA, down=["Leader", "Second", "Third"]).meet("5 5 5") == {}


def test_the_latest_search_leader_meets_the_entry():
    band = led()
    band.play("before-exploring", "Third")
    assert band.meet(POOL, 4) == {"Third": 4, "effects": 2}


@pytest.mark.parametrize(
    ("skills", "dice", "harm"),
    [
        pytest.param([], [2, 1, 2], {}, id="both miss"),
        pytest.param([], [1, 3, 5], {}, id="Strength 1 needs a 6"),
        pytest.param([], [1, 3, 6, 4], {}, id="wounded but up again"),
        pytest.param([], [3, 6, 5], DEATH, id="a 6 wounds by itself"),
        pytest.param(["dodge"], [2, 6, 5, 2], {}, id="dodged"),
        pytest.param(["dodge"], [1, 6, 4, 6], DEATH, id="not dodged"),
    ],
)
def test_the_statuette_is_gained_whatever_the_darts_do(skills, dice, harm):
    injury = [1, 1] if harm else []
    assert led(skills=skills).meet(DARTS, *dice, 2, 5, *injury) == {"gold": 7} | harm


def test_armour_saves_against_a_dart():
    band = led()
    band.give("heavy-armour", "Leader")
    assert band.meet(DARTS, 1, 6, 5, 1, 1) == {"gold": 2}


def test_bone_armour_is_slow_and_needs_strength():
    band = led()
    limits = band.sheet.rule_of(band.give("stegadon-bone-armour", "Leader")).limits
    assert band.stat("Leader", "M") == 3
    band.give("obsidian-shield", "Leader")
    assert (band.stat("Leader", "M"), band.sheet.figure("save", band["Leader"])) == (2, 4)
    assert band.sheet.broken(limits, warrior=band["Leader"])
    band["Leader"].increases["S"] = 1
    assert not band.sheet.broken(limits, warrior=band["Leader"])


@pytest.mark.parametrize(
    ("skills", "dice", "expected"),
    [
        ([], [4], {"gold": 50}),
        ([], [5, 5, 2, 2, 2, 6, 4, 4], {"gold": 50, "effects": 2}),
        ([], [5, 5, 4, 4, 1, 1], DEATH),
        (["sprint"], [6, 4], {"gold": 50}),
        (["sprint"], [4, 6], {"gold": 50}),
        (["sprint"], [5, 6, 1, 1, 1], DEATH),
    ],
)
def test_the_boulder(skills, dice, expected):
    assert led(skills=skills).meet(BOULDER, *dice) == expected


def test_a_six_is_caught_by_the_boulder_whatever_his_movement():
    assert led("skaven").meet(BOULDER, 6, 1, 2, 2) == {"gold": 50, "effects": 1}


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["Killed"], {"Second": 2, "baby-cold-one": 1}),
        (["Drove"], {"Second": 1, "baby-cold-one": 1}),
        (["Lost", 1, 1], DEATH),
    ],
)
def test_the_cold_one(steps, expected):
    band = led(by="Second")
    assert band.meet(NEST, *steps) == expected
    assert band.gear() == []


@pytest.mark.parametrize("kind", KINDS)
def test_the_plaque(kind):
    assert led(kind).meet(PLAQUE, *[3] * (kind != "lizardmen")) == (
        {"gold": 200} if kind == "lizardmen" else {"gold": 130, "effects": 1}
    )


def test_the_pool_opens_academic_skills_and_brings_dread():
    band = led(by="Second")
    band.meet(POOL, 1)
    assert "academic" in band.sheet.skill_lists(band["Second"])
    band.play("before-battle", 2)
    assert not band.sheet.absences(band["Second"])
    band.play("before-battle", 1)
    assert band.sheet.absences(band["Second"])


@pytest.mark.parametrize(
    ("kind", "skills", "magic"), [("good", [], False), ("good", ["arcane-lore"], True), ("chaotic", [], True)]
)
def test_the_pool_opens_lesser_magic_to_a_wizard_or_with_arcane_lore(kind, skills, magic):
    band = led(kind)
    band.meet(POOL, 4)
    band["Leader"].skills += skills
    band.play("advances", 3, 4, "Weapon Skill")
    assert ("lesser-magic" in band.sheet.lores(band["Leader"])) == magic


@pytest.mark.django_db
def test_hidden_doors_give_one_lasting_reroll_however_many_are_found():
    band = Season(LUSTRIA)
    band.after_battle(DOOR)
    band.after_battle(DOOR)
    band.after_battle(cues={"Re-roll a die": "Re-roll a 1", "The re-roll": 2, "keep it or sell": "Keep"})
    assert (len(band.questions("Re-roll a die")), band.gear()) == (1, ["stone-mace"])


@pytest.mark.django_db
def test_the_search_leader_is_named_before_the_dice_and_the_tunnel_serves_once():
    band = Season(LUSTRIA)
    band.after_battle("6 6 6 6")
    assert band.asked.index(band.questions("leads the search")[0]) < band.asked.index(band.questions("dice")[0])
    assert band.effects == ["Temple tunnel"]
    band.after_battle()
    assert band.effects == []


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("failed", "needed", "finds"),
    [
        ([], 5, {1: "metal-axe"}),
        ([4], 4, {2: "stone-mace", 3: "sacrificial-dagger"}),
        ([4, 3], 3, {4: "onyx-spear", 5: "obsidian-shield", 6: "obsidian-buckler"}),
    ],
)
def test_he_leaves_the_maze_with_a_find_for_each_battle_missed(failed, needed, finds):
    band = lost_in_the_maze(failed)
    band.move_to(CITY)
    band.before_battle({WAY_OUT: needed, FOUND: list(finds)})
    assert (band.gear(), band.effects) == (list(finds.values()), [])
    assert band.after_battle()["Second"] == 1


@pytest.mark.django_db
def test_after_three_failed_rolls_he_never_returns():
    band = lost_in_the_maze([4, 3])
    band.before_battle({WAY_OUT: 2})
    assert (band["Second"].alive, band.gear(), band.effects) == (False, [], [])
