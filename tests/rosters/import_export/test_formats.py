"""Each format gives the warband that its file describes."""

import json
from textwrap import dedent

import pytest

from campaign.engine.errors import Refused
from tests.campaign.engine.shipped import ROOT
from tests.rosters.import_export.files import (
    BUILDER,
    COMPANION,
    SHEET,
    TOOLHEIM,
    WYRDCRY,
    arrive,
    figures,
    gear,
    named,
    scores,
)


def test_toolheim():
    found = arrive(TOOLHEIM)
    roster = found.sheet.roster
    assert (roster.name, roster.type, figures(found)) == ("The Tallow Street Watch", "reikland", (2, 1, 3, 34, 2))
    assert found.sheet.rating == (5 + 25) + (5 + 1) + (22 + 3) + 3 * (5 + 2)
    assert gear(found, "Ulla Brandt") == ["dagger", "light-armour", "rabbits-foot", "sword"]
    assert gear(found) == ["Brass Key", "lantern", "lantern"]
    assert "objective: Hold the bridge" in roster.notes and any("“objective”" in each for each in found.warnings)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n    ", "\n\t"),
        ("heros:", "Heroes:"),
        ("gc: 34", "gc:34"),
        ("gc: 34", "gc: 34 gc  # after trading"),
        ("gc: 34", "gc: 034"),
        ("hiredsword: true", "hired_sword: Yes"),
        ("[25XP]", "[25 xp]"),
        ("(3 Warriors)", "(3x Warrior)"),
        ("- hero: Pim", "-hero: Pim"),
        ("weapons: Sword, Dagger", "weapons:\n      - Sword\n      - Dagger"),
        ("weapons: Sword, Dagger", "weapons: [Sword, Dagger]"),
        ("weapons: Sword, Dagger", "weapons: Sword and Dagger"),
        ("M3, WS5, BS4, S3, T3, W1, I4, A1, Ld8, Sv6+", "3 5 4 3 3 1 4 1 8"),
        ("M3, WS5, BS4, S3, T3, W1, I4, A1, Ld8, Sv6+", "M: 3, WS: 5, BS: 4, S: 3, T: 3, W: 1, I: 4, A: 1, LD: 8"),
    ],
)
def test_toolheim_as_people_type_it(old, new):
    found = arrive(TOOLHEIM.replace(old, new))
    assert figures(found) == (2, 1, 3, 34, 2) and found.sheet.rating == 82
    assert scores(found, "Ulla Brandt") == [3, 5, 4, 3, 3, 1, 4, 1, 8]
    assert gear(found, "Ulla Brandt") == ["dagger", "light-armour", "rabbits-foot", "sword"]


@pytest.mark.parametrize("name", ['"Lucky" Pim', "Pim #2", "Pim: the Younger", "*Pim*", "[Little] Pim", "No"])
def test_a_name_that_yaml_would_trip_on(name):
    assert named(arrive(TOOLHEIM.replace("Pim", name)), name).type == "youngblood"


def test_an_unquoted_colon_is_read_and_its_line_is_named():
    found = arrive(TOOLHEIM.replace("Leg Wound, Dodge", "Mutation: Cloven Hoofs, Curse: Itchy (-1I, -1Ld)"))
    assert "cloven-hoofs" in gear(found, "Ulla Brandt")
    assert named(found, "Ulla Brandt").skills == ["Curse: Itchy (-1I, -1Ld)"]
    assert "line 12" in found.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("gc: 34", "gc: plenty", "Line 2, gc: “plenty” is not a whole number"),
        ("gc: 34", "gc: 34\ngc: 35", "Line 3: “gc” is already on line 2"),
        ("Pim (Youngbloods)", "Pim", "Line 15, hero: “Pim” does not say what type"),
        ("  - hero: Pim", "    hero: Pim", "Line 15: “hero” is already on line 8"),
        ("    weapons: Halbred", "   weapons: Halbred", "Line 17: this does not line up"),
        ("[1XP]", "[lots]", "Line 15, hero: “lots” is not a whole number"),
        ("henchmen:", "hencmen:", "Line 24, hencmen: warriors belong under"),
    ],
)
def test_a_slip_is_refused_with_its_line(old, new, told):
    with pytest.raises(Refused, match=told):
        arrive(TOOLHEIM.replace(old, new))


def test_a_hero_among_the_notes_is_neither_present_nor_lost():
    found = arrive(TOOLHEIM + "notes:\n  - hero: Otto (Champion) [9XP]\n    weapons: Flail\n  - Buy rope\n")
    assert found.models("hero") == 2 and any("Otto is set aside" in each for each in found.warnings)
    assert all(word in found.sheet.roster.notes for word in ("Otto (Champion)", "9 XP", "Flail", "Buy rope"))


@pytest.mark.parametrize("layout", COMPANION)
def test_companion(layout):
    found = arrive(COMPANION[layout])
    assert found.format.endswith(layout) and found.sheet.roster.type == "undead"
    assert figures(found) == (1, 0, 2, 9, 1) and found.sheet.rating == 26 + 10
    assert gear(found, "Mircea") == ["dagger", "sword", "sword"]
    assert scores(found, "Mircea") == [6, 4, 4, 4, 4, 2, 5, 2, 8] and not found.irregular


def test_roster_builder():
    found = arrive(BUILDER)
    assert (found.sheet.roster.type, figures(found)) == ("middenheim", (2, 1, 2, 11, 3))
    assert found.sheet.rating == 29 + 10 + 10 + 17
    assert scores(found, "Arnulf") == [4, 3, 4, 4, 4, 1, 4, 1, 8]
    assert gear(found, "Arnulf") == ["dagger", "double-handed-weapon"] and "Robbed" in named(found, "Arnulf").notes
    assert [effect.times for effect in found.sheet.roster.effects if effect.until] == [2]
    lutz, veit = named(found, "Lutz"), named(found, "Veit")
    assert (lutz.type, lutz.role, lutz.skill_lists) == ("warrior", "hero", ["combat", "speed"])
    assert (veit.alive, veit.lost, gear(found, "Veit")) == (False, 1, ["axe"])
    assert "priceArmour: 50" in found.sheet.roster.notes and "priceAll" not in found.sheet.roster.notes


def test_an_old_roster_builder_save_has_its_cash_worked_out_as_a_guess():
    captain = {"uid": 1, "uid_def": "capt", "eq": {"Dolch (1. gratis)": 1, "Schwert": 1}}
    found = arrive({"wb": "merc", "subtype": "reik", "models": [captain], "stash": {"gold": 100}})
    assert found.sheet.roster.purse["gold"] == 100 - 60 - 10 and found.gold_is_guess


def test_a_caravan_from_the_roster_builder_keeps_its_wagon_which_adds_no_rating():
    models = [
        {"uid": n, "uid_def": id, "exp": 0} for n, id in enumerate(["apprentice", "knight", "sellsword", "wagon"])
    ]
    found = arrive({"wb": "caravans", "models": models, "goldNow": 5})
    assert [w.type for w in found.sheet.roster.living] == [
        "apprentice",
        "knights-vanguard",
        "sell-sword",
        "trade-wagon",
    ]
    assert found.sheet.rating == 3 * 5


def test_wyrdcry_builder():
    found = arrive(WYRDCRY, "wyrdcry")
    sheet, items = found.sheet, found.sheet.rules.items
    cash = 1000 - (120 + 55 + 50) - items["sword"].cost - items["dagger"].cost
    assert (sheet.roster.type, figures(found), found.gold_is_guess) == ("clan-eshin", (1, 0, 2, cash, 0), True)
    assert sheet.rating == 2 + 3 and not any(map(sheet.advances_due, sheet.roster.living))
    assert named(found, "Skree").increases == {"Fight": 1, "Health": 2}
    nib = named(found, "Nib")
    assert (nib.increases, nib.skills[-1], gear(found, "Nib")) == ({"Bravery": -1}, "Twitchy", ["Bent Hook"])
    assert "xp: 2" in nib.notes and "Never sleeps." in nib.notes and gear(found, "Giant Rat") == ["vicious-teeth"]
    assert found.irregular == ["Home-made items: Bent Hook.", "Home-made skills and rules: Twitchy."]


def test_wyrdcry_has_no_groups_and_its_fourth_level_makes_a_hero():
    found = arrive("Type,Models,Renown\nEshin Sorcerer,1,0\nNight Runner,1,4\nNight Runner,2,3\n", "wyrdcry")
    assert [(w.role, w.count) for w in found.sheet.roster.living] == [("hero", 1)] * 2 + [("henchman", 1)] * 2
    assert any("Eshin Sorcerer picks or rolls something on joining" in each for each in found.warnings)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_spreadsheet(separator):
    found = arrive(SHEET.replace(", ", "\0").replace(",", separator).replace("\0", ", "))
    assert (found.sheet.roster.type, figures(found), found.sheet.rating) == ("reikland", (2, 1, 3, 34, 2), 82)
    assert scores(found, "Ulla Brandt") == [3, 5, 4, 3, 3, 1, 4, 1, 8]
    assert gear(found, "The Wicks") == ["club-mace-hammer"]
    assert named(found, "Ulla Brandt").notes == "Painted: yes"


def test_a_bare_sheet_has_its_type_and_ranks_inferred():
    found = arrive("My list\n\nUnit,Qty\nassassin adept,1\nBlack Skaven,2\nNightrunner,0\nVerminkin,4\nTotal,7\n")
    assert (found.sheet.roster.type, found.status, figures(found)) == ("skaven", "guessed", (3, 0, 4, 0, 0))
    assert found.sheet.rating == 25 + 2 * 13 + 4 * 5 and "Nightrunner" in found.sheet.roster.notes


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (",1,25,", ",1,2.5,", "Row 7, XP: “2.5” is not a whole number"),
        (",1,25,", ",1,#REF!,", "Row 7, XP: “#REF!” is a spreadsheet's formula or error"),
        ("Pim,Youngblood", "Pim,", "Row 8, Type: this is empty"),
        ("Henchman", "Minion", "Row 10, Rank: “Minion” is not a rank"),
        ("Gold,34", "Gold,some", "Gold: “some” is not a whole number"),
        ("Name,Type", "Name,Sort", "No warband was found"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_row(old, new, told):
    with pytest.raises(Refused, match=told):
        arrive(SHEET.replace(old, new))


def test_the_examples_in_the_docs_import():
    docs = (ROOT / "docs" / "warband-files.md").read_text()
    assert figures(arrive(docs.split("```json")[1].split("```")[0])) == (1, 0, 0, 9, 1)
    sheet = arrive(dedent(docs[docs.index("    Warband,") : docs.index("| Where |")]))
    assert figures(sheet) == (1, 0, 3, 9, 0) and scores(sheet, "Mircea")[:2] == [5, 5]


def test_broken_json_is_refused_with_its_line():
    with pytest.raises(Refused, match="Line 3, column 2: this is not valid JSON"):
        arrive(json.dumps(BUILDER, indent=1).replace('"merc",', '"merc"'))
