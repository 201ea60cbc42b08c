"""An import never guesses in silence: the warband's type, its fighters' types, and what they carry."""

import json
from io import BytesIO

import pytest

from campaign.devtools.house_rules import play_by_house_rule
from rosters.import_export import own_format
from rosters.import_export.inspecting import inspect
from rosters.import_export.matching.names import Spellings, words
from rosters.models import Warband
from tests.campaign.engine.shipped import rules
from tests.rosters.import_export.files import MOLE_MEN, TOOLHEIM, arrive, gear, named
from tests.support.club import browser_of
from tests.support.league import Band
from tests.support.open_form import OpenForm

ORKS = """\
warband: Da Bog Stompaz (Orks)
heros:
  - hero: Skarg (Ork leader) [20XP]
  - hero: Wurz (Shaman) [10XP]
henchmen:
  - group: Da Rest (3 Ork boyz) [0XP]
"""


def sheet(name, *types):
    return f"Warband type,{name}\nType,Models\n" + "".join(f"{each},1\n" for each in types)


def previewed(member, text):
    """The preview of a pasted file, as a form to fill in."""
    url = f"/campaigns/{member.campaign.slug}/warbands/import/"
    form = OpenForm(browser_of(member.user), url, "text")
    form.holding = "source"
    return form, form.send({"text": text})


def test_orks_are_an_orc_mob_with_its_own_fighters():
    found = arrive(ORKS)
    roster = found.sheet.roster
    assert (roster.type, roster.custom, found.status, found.irregular) == ("orc-mob", {}, "matched", [])
    assert [each.type for each in roster.warriors] == ["orc-boss", "orc-shaman", "orc-boy"]


@pytest.mark.parametrize(
    ("name", "types", "id", "status"),
    [
        ("Orks & Goblins", ["Big'Un", "Squigs"], "orc-mob", "matched"),
        ("Middenheimers", ["Captain", "Swordsmen"], "middenheim", "matched"),
        ("Mercenaries of Middenheim", ["Captain", "Swordsmen"], "middenheim", "guessed"),
        ("Dwarves", ["Noble", "Beardlings"], "dwarf-treasure-hunters", "guessed"),
        ("Skaven", ["Assassin Adept", "Giant Rat"], "skaven", "matched"),
        ("Skaven", ["Plague Priest", "Giant Rat"], "clan-pestilens", "guessed"),
        ("Goblins", ["Chieftain", "Slugga"], "forest-goblins", "guessed"),
        ("Die Untoten", ["Vampire", "Dreg", "Ghoul"], "undead", "guessed"),
        ("", ["Vampire", "Warlock", "Pit Fighter"], "undead", "guessed"),
    ],
)
def test_a_type_is_matched_by_its_name_and_its_fighters(name, types, id, status):
    found = arrive(sheet(name, *types))
    assert (found.sheet.roster.type, found.sheet.roster.custom, found.status) == (id, {}, status)
    assert any(f"taken to be {found.sheet.type.name}" in each for each in found.warnings) == (status == "guessed")


@pytest.mark.parametrize(
    ("name", "types", "likeliest"),
    [
        ("Mole Men", ["Burrow King", "Digger"], []),
        ("Mercenaries", ["Mercenary Captain", "Swordsman"], ["marienburg", "middenheim", "reikland"]),
        ("Slayer Cult", ["Giant Slayer", "Troll Slayer", "Doomseeker"], ["dwarf-rangers", "dwarf-treasure-hunters"]),
        ("Undead", ["Liche", "Grave Guard", "Wight"], ["restless-dead", "tomb-guardians", "undead"]),
        ("", ["Giant Rat", "Rat Ogre"], ["clan-pestilens", "skaven"]),
    ],
)
def test_with_no_good_match_the_player_must_choose(name, types, likeliest):
    found = arrive(sheet(name, *types))
    assert found.needs_a_type and sorted(found.likeliest) == likeliest


def test_every_spelling_is_of_a_name_in_the_pack():
    pack = rules("mordheim")
    kinds = [*pack.warbands.values(), *(each for band in pack.warbands.values() for each in band.fighters.values())]
    called = [*pack.warbands, *(kind.name for kind in (*kinds, *pack.hirelings.values()))]
    names = [f" {' '.join(words(name))} " for name in called]
    assert [id for id in pack.spellings if not any(f" {' '.join(words(id))} " in name for name in names)] == []


def test_spellings_cannot_multiply_without_end():
    assert len(Spellings({f"w{n}": ["x", "y"] for n in range(20)}).forms(" ".join(f"w{n}" for n in range(20)))) == 40


def test_inspect_roster_says_that_a_type_must_be_chosen():
    found = inspect(BytesIO(MOLE_MEN.encode()))
    assert (found["type"], found["type_id"], found["type_must_be_chosen"]) == ("Mole Men", None, True)
    assert "The player must choose a type" in found["warnings"][0] and "counts as" not in json.dumps(found)
    assert inspect(BytesIO(ORKS.encode()))["type_must_be_chosen"] is False


def test_nothing_is_imported_until_the_player_has_chosen(league):
    form, page = previewed(league.player, MOLE_MEN)
    assert "Which type of warband is it?" in page.text and 'name="import"' not in page.text
    assert "Choose one." in form.send({"import": "1"}).text
    assert "Choose a type from the list." in form.send({"choose": "1"}).text
    page = form.send({"choose": "1", "band-type": "home-made"})
    assert "Which type does it count as?" in page.text and "Choose a type from the list." not in page.text
    form.send({"import": "1"})
    assert not Warband.objects.exists()
    form.send({"choose": "1", "band-counts_as": "skaven"})
    form.send({"import": "1"})
    sheet = Band(league.player, Warband.objects.get()).sheet
    assert (sheet.type.name, sheet.roster.type, "skaven" in sheet.roster.tags) == ("Mole Men", "skaven", True)


def test_an_export_of_a_type_that_the_rules_lack_asks_what_it_counts_as(league):
    export = json.loads(own_format.dump(arrive(TOOLHEIM).sheet, "mordheim"))
    export["warband"]["type"], export["type_name"] = "nulners", "Nulners"
    form, page = previewed(league.player, json.dumps(export))
    form.send({"import": "1"})
    assert "Which type does it count as?" in page.text and not Warband.objects.exists()
    form.send({"choose": "1", "band-counts_as": "marienburg"})
    form.send({"import": "1"})
    assert (Warband.objects.get().type, Warband.objects.get().entrant.description) == ("marienburg", "Nulners")


def test_a_fighter_who_could_be_of_several_types_goes_by_his_profile_and_the_others_are_named():
    found = arrive("Warband type,Lizardmen\nName,Type,Rank,S,T\nGor,Brave,Henchman,4,4\n")
    assert named(found, "Gor").type == "saurus-brave"
    assert "“Brave” is taken to be the type Saurus Brave. It could also be Skink Brave." in found.warnings


@pytest.mark.parametrize(("written", "id"), [("Armour (heavy)", "heavy-armour"), ("Sword (of my father)", "sword")])
def test_an_item_with_more_in_brackets_is_a_guess(written, id):
    found = arrive(TOOLHEIM.replace("Halbred", written))
    assert gear(found, "Pim") == [id] and any(f"“{written}” is taken to be" in each for each in found.warnings)


def test_a_skill_of_several_lists_is_a_guess_unless_one_of_them_is_his():
    own, other = (
        arrive(f"Warband type,{band}\nType,Skills\n{leader},Infiltration\n")
        for band, leader in (("Skaven", "Assassin Adept"), ("Undead", "Vampire"))
    )
    assert [each.status for each in (*own.all_findings, *other.all_findings)] == ["matched", "guessed"]


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("Grog,Ogre Bodyguard,0", "Grog has a choice of gear, and is taken to have Sword and Sword."),
        ("Ulla,Mercenary Captain,", "The file gives no experience for Ulla"),
        ("Ulla,Mercenary Captain,28", "Ulla has earned advances, and the file shows none."),
        ("Odo,Bell Ringer,0", "Bell Ringer from Champion"),
    ],
)
def test_what_the_file_leaves_out_is_told(row, told):
    assert told in " ".join(arrive(f"Warband type,Reikland\nName,Type,XP\n{row}\n").warnings)


def test_a_preview_confirmed_after_the_rules_changed_is_shown_again(league):
    form, _ = previewed(league.player, TOOLHEIM)
    play_by_house_rule(league.organiser, "items: {brass-key: {name: Brass Key, category: misc}}")
    page = form.send({"import": "1", "band-purse-gold": "77"})
    assert "rules changed after you opened the page" in page.text and not Warband.objects.exists()
    form.send({"import": "1"})
    band = Band(league.player, Warband.objects.get())
    assert (band.gold, band.gear()) == (77, ["brass-key", "lantern", "lantern"])
