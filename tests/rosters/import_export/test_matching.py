"""What a file's names and numbers become under a pack."""

import pytest

from rosters.import_export.writers import spreadsheet
from rosters.rules import recruiting
from tests.campaign.engine.shipped import rules
from tests.rosters.import_export.files import MOLE_MEN, TOOLHEIM, arrive, gear, named, scores


def test_names_are_matched_guessed_or_unknown():
    statuses = {each.mention.name: (each.status, each.id) for each in arrive(TOOLHEIM).all_findings}
    assert statuses["Rabbits Foot"] == ("matched", "rabbits-foot")
    assert statuses["Halbred"] == ("guessed", "halberd")
    assert statuses["Brass Key"] == ("unknown", "")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Mace", ["club-mace-hammer"]),
        ("LIGHT ARMOR", ["light-armour"]),
        ("Throwing knife", ["throwing-knives"]),
        ("Axes x2", ["axe", "axe"]),
        ("Rope and Hook", ["rope-and-hook"]),
        ("Helmet (dented)", ["helmet"]),
        ("Sword Dagger Light armour", ["dagger", "light-armour", "sword"]),
        ("Griffon Sword", ["Griffon Sword"]),
        ("Bowl", ["Bowl"]),
    ],
)
def test_an_item_by_another_name(written, expected):
    assert gear(arrive(TOOLHEIM.replace("Halbred", written)), "Pim") == expected


def test_every_name_in_the_pack_matches_itself():
    pack = rules("mordheim")
    for id, kind in pack.warbands.items():
        rows = "".join(f'"{fighter.name}",1\n' for fighter in kind.fighters.values())
        roster = arrive(f"Warband type,{kind.name}\nType,Models\n{rows}").sheet.roster
        assert (roster.type, roster.custom, [w.type for w in roster.warriors]) == (id, {}, list(kind.fighters))
    names = [item.name for item in pack.items.values()]
    stash = "".join(f'Stash,"{", ".join(names[at : at + 40])}"\n' for at in range(0, len(names), 40))
    assert [item.name for item in arrive(f"{stash}Type,Models\nVampire,1\n").sheet.roster.gear(None)] == names


def test_an_injury_is_not_counted_twice_and_a_better_score_is_an_advance():
    found = arrive(TOOLHEIM)
    ulla = named(found, "Ulla Brandt")
    assert scores(found, "Ulla Brandt") == [3, 5, 4, 3, 3, 1, 4, 1, 8]
    assert (ulla.profile["M"], ulla.increases, ulla.skills) == (4, {"WS": 1}, ["dodge"])
    assert [effect.name for effect in found.sheet.roster.effects_on(ulla)] == ["Leg wound"]


@pytest.mark.parametrize("stated", ["M3", "M4"])
def test_armour_slows_once_whether_or_not_the_file_counts_it(stated):
    text = TOOLHEIM.replace("Light Armour", "Heavy Armour, Shield").replace("Leg Wound, ", "").replace("M3", stated)
    found = arrive(text)
    ulla = named(found, "Ulla Brandt")
    assert (scores(found, "Ulla Brandt")[0], ulla.profile["M"], "M" in ulla.increases) == (3, 4, False)


def test_a_worse_score_is_his_own_profile_and_is_flagged():
    found = arrive(TOOLHEIM.replace("Leg Wound, ", ""))
    assert named(found, "Ulla Brandt").profile["M"] == 3
    assert "Ulla Brandt: Differs from the usual Mercenary Captain in Movement." in found.irregular


def test_experience_gives_no_second_advance():
    sheet = arrive(TOOLHEIM).sheet
    assert [(sheet.advances_due(w), sheet.next_advance(w)) for w in sheet.roster.living] == [
        (0, 28),
        (0, 2),
        (0, 5),
        (0, 5),
    ]


def test_only_what_is_home_made_or_illegal_is_flagged():
    assert arrive(TOOLHEIM).irregular == ["Home-made items: Brass Key."]
    legal = TOOLHEIM.replace(", Brass Key", "").replace("Halbred", "Spear")
    assert arrive(legal).irregular == []
    assert arrive(legal.replace("3 Warriors", "14 Warriors")).irregular == [
        "The warband has 16 warriors, and may have 15."
    ]
    assert "Ulla Brandt: Weapon Skill is past the limit of 6." in arrive(legal.replace("WS5", "WS7")).irregular


def test_an_unknown_type_comes_in_whole_and_can_hire_more_of_its_own():
    found = arrive(MOLE_MEN)
    sheet = found.sheet
    assert (sheet.type.name, sheet.roster.leader.name) == ("Mole Men", "Old Snout")
    assert sheet.rating == 27 + 12 + 4 * 6 + 20
    assert scores(found, "Grub") == [4, 2, 0, 5, 5, 3, 1, 2, 4] and not sheet.thresholds(named(found, "Grub"))
    assert sheet.lores(named(found, "Blink")) == ["lesser-magic"] and named(found, "Blink").skill_lists
    digger = next(each for each in recruiting.recruits(sheet) if each.kind.name == "Digger")
    assert recruiting.hire(sheet, digger.type, digger.kind).profile["T"] == 4


def test_a_home_made_type_that_bears_arms_has_its_free_dagger():
    found = arrive(MOLE_MEN.replace("weapons: Axe", "weapons: Axe, Dagger"))
    sheet, offers = found.sheet, {each.kind.name: each for each in recruiting.recruits(found.sheet)}
    assert recruiting.reinforcement(sheet, named(found, "Diggers")).kit == 5  # the axe alone
    for name, kit in (("Digger", ["dagger"]), ("Giant Grub", [])):
        recruit = recruiting.hire(sheet, offers[name].type, offers[name].kind)
        assert [item.type for item in sheet.roster.gear(recruit)] == kit
    assert gear(arrive(MOLE_MEN), "Diggers") == ["axe"]


def test_an_assumed_cost_to_hire_is_told():
    found = arrive(MOLE_MEN)
    [told] = [each for each in found.warnings if "no cost to hire" in each]
    assert all(f"{kind.name} {kind.cost}" in told for kind in found.sheet.type.fighters.values())
    assert not any("no cost to hire" in each for each in arrive(TOOLHEIM).warnings)


def test_a_rule_is_a_mutation_only_in_a_warband_that_has_them():
    found = arrive(MOLE_MEN.replace("Tunneller", "Blackblood"))
    assert named(found, "Old Snout").skills == ["Blackblood"] and found.breaches() == []
    cult = arrive("Warband type,Cult of the Possessed\nName,Type,Rules\nWart,Mutant,Blackblood\n")
    assert gear(cult, "Wart") == ["blackblood", "dagger"]


@pytest.mark.parametrize(("base", "rating"), [(0, 0 + 1), (8, 8 + 1), (None, 5 + 1)])
def test_a_hired_sword_keeps_his_base_rating_even_if_it_is_nothing(base, rating):
    hired = {"Name": "Odo", "WarriorType": "Bell Ringer", "Hero": 2, "Experience": 1, "Rating": base}
    found = arrive({"name": "Tollers", "faction": "Undead", "cash": 0, "warriors": [hired]})
    assert found.sheet.rating == rating


@pytest.mark.parametrize("text", [TOOLHEIM, MOLE_MEN])
def test_our_spreadsheet_reads_back(text):
    first = arrive(text)
    second = arrive(spreadsheet.as_csv(spreadsheet.rows_of(first.sheet, "Mordheim")))
    assert spreadsheet.rows_of(second.sheet, "") == spreadsheet.rows_of(first.sheet, "")
    assert second.sheet.rating == first.sheet.rating
