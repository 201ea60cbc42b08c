"""Rosters of BattleScribe and New Recruit. These are made up from the format's description, and no app saved them."""

import json
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from campaign.engine.errors import Refused
from rosters.import_export.reading import text_of
from tests.rosters.import_export.files import arrive, figures, gear, named, scores


def pick(name, *children, number=1, **more):
    return {"name": name, "number": number, "type": "upgrade", "selections": list(children)} | more


def top(category, name, *children, **more):
    return pick(name, *children, categories=[{"name": category, "primary": True}], **{"type": "model"} | more)


def roster(catalogue, *selections, hired=(), **more):
    forces = [{"name": "Warband", "catalogueName": catalogue, "selections": list(selections)}]
    forces += [{"name": "Characters", "catalogueName": "Characters", "selections": list(hired)}] if hired else []
    return {"name": "Salt Wives", "gameSystemName": "Mordheim", "forces": forces} | more


def element(tag, node):
    made = Element(tag, {key: str(value) for key, value in node.items() if not isinstance(value, list)})
    for key, inner in node.items():
        if isinstance(inner, list):
            SubElement(made, key).extend(element({"categories": "category"}.get(key, key[:-1]), each) for each in inner)
    return made


def xml(node):
    namespace = {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    return tostring(element("roster", node | namespace), encoding="unicode", xml_declaration=True)


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(out := BytesIO(), "w", method) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return out.getvalue()


def upload(content):
    return arrive(text_of(BytesIO(content))[0])


def kit(*names):
    return pick("Starting Equipment (Mercenaries)", pick("Free Dagger"), *map(pick, names))


CURRENT = roster(
    "Marienburgers (1a)",
    top("Configuration", "Grade", pick("Core"), type="upgrade"),
    top("Configuration", "Stash", pick("Gold", number=14), pick("Wyrdstone", number=3), pick("Axe", number=2)),
    top(
        "Heroes",
        "Mercenary Captain",
        kit("Helmet"),
        pick("Trading Post", pick("Sword", pick("Gromril Weapon"))),
        pick("Experience", number=27),
        pick("Leader"),
        pick("+1 LD"),
        pick("Chest Wound", pick("-1 T")),
        pick("Blind In one Eye", pick("-1 BS")),
        pick("Advancement (Hero)"),
        pick("Dodge"),
        customName="Wilma ",
    ),
    top("Henchmen", "Warriors", pick("Warriors", number=3, type="model"), kit("Spear"), pick("+1 I"), type="unit"),
    top(
        "Henchmen",
        "Hero Marksmen",
        pick("Marksmen", type="model"),
        pick("Promoted"),
        pick("Shooting Skills", pick("Quick Shot")),
        pick("Speed Skills"),
        pick("Experience", number=5),
        type="unit",
        customName="Joost",
    ),
    hired=[top("Hired Swords", "Ogre Bodyguard (1a)", pick("Experience", number=2))],
)
CONTAINERS = {
    "json": lambda node: json.dumps({"roster": node}).encode(),
    "ros": lambda node: xml(node).encode(),
    "ros with a mark": lambda node: xml(node).encode("utf-8-sig"),
    "ros in UTF-16": lambda node: xml(node).encode("utf-16"),
    "rosz": lambda node: zipped({"anything": xml(node)}),
    "rosz from a Mac": lambda node: zipped({"a.ros": xml(node), "__MACOSX/._a.ros": "\0"}),
}


@pytest.mark.parametrize("container", CONTAINERS)
def test_the_current_catalogue(container):
    found = upload(CONTAINERS[container](CURRENT))
    assert (found.sheet.roster.name, found.sheet.roster.type) == ("Salt Wives", "marienburg")
    assert figures(found) == (2, 1, 3, 14, 3) and not found.gold_is_guess
    # Five models at 5 with 32 experience, and an Ogre at 25 with 2.
    assert found.sheet.rating == 84
    assert scores(found, "Wilma") == [4, 4, 3, 3, 2, 1, 4, 1, 9]
    assert (gear(found, "Wilma"), gear(found)) == (["dagger", "gromril-sword", "helmet"], ["axe", "axe"])
    assert (named(found, "Wilma").skills, named(found, "Wilma").leader) == (["dodge"], True)
    assert (gear(found, "Warrior"), named(found, "Warrior").increases) == (["dagger", "spear"], {"I": 1})
    joost = named(found, "Joost")
    assert (joost.type, joost.skill_lists, joost.skills) == ("marksman", ["shooting", "speed"], ["quick-shot"])
    assert not found.home_made()


def test_revision_14_lists_henchmen_one_by_one_and_spells_loosely():
    def brother(*names):
        return top("Henchmen", "Dark Souls", pick("Equipment", *map(pick, names)), pick(" Characteristic Increases"))

    node = roster(
        "Cult of the Possessed",
        top("Heroes", "Magester", pick("Magic", pick("1 Vision of Torment")), pick("Skills"), pick("Spell Caster")),
        top("Heroes", "Mutants", pick("Tentacle"), pick("Serious Injuries", pick("Maddness: Stupidity"))),
        *(brother("Club,Mace, Hammer"), brother("Axe"), brother("Club,Mace, Hammer")),
        top("Henchmen", "Brethren", pick("Equipment", pick("Bow", number=2)), pick("Experience", number=2), number=2),
        top("Stash", "Stash", pick("Gold", number=5), pick("Warband  Rating", number=70)),
        hired=[top("Henchmen", "Wizard")],
    )
    found = arrive(xml(node))
    roster_ = found.sheet.roster
    assert [(each.type, each.count) for each in roster_.living] == [
        *[("magister", 1), ("mutant", 1), ("darksoul", 2), ("darksoul", 1), ("brethren", 2), ("warlock", 1)]
    ]
    assert (gear(found, "Brethren"), named(found, "Brethren").experience, gear(found)) == (["bow"], 1, [])
    assert (roster_.leader.spells, [each.name for each in roster_.effects]) == (["chaos-rituals-1"], ["Stupidity"])
    assert gear(found, roster_.living[1].name) == ["tentacle"] and not found.home_made()


@pytest.mark.parametrize(
    ("catalogue", "id"),
    [
        ("Reikland Mercinaries", "reikland"),
        ("MiddenHeim Mercinaries", "middenheim"),
        ("Sitsters of Sigmar", "sisters-of-sigmar"),
        ("Skaven ", "skaven"),
        ("The Undead", "undead"),
        ("Ork Mob (1a)", "orc-mob"),
        ("High Elf Shadow Warriors", "shadow-warriors"),
        ("Amazons Lustria (1b)", "amazons"),
        ("Bretonnian Knights (1b)", "bretonnians"),
        ("Miragleans (1b)", "tileans-miragliano"),
        ("Remasens (1b)", "tileans-remas"),
        ("Trantios (1b)", "tileans-trantio"),
        ("Norse Explorers (1b) (1c)", "norse"),
        ("Skaven of Clan Pestilens (1b)", "clan-pestilens"),
        ("HOH", "horned-hunters"),
        ("HBA", "hochland-bandits"),
        ("Nuln", "gunnery-school-of-nuln"),
        ("Tomb Kings", "tomb-guardians"),
    ],
)
def test_the_names_that_apps_and_players_give_a_type(catalogue, id):
    found = arrive({"roster": roster(catalogue, top("Heroes", "Leader"))})
    assert (found.sheet.roster.type, found.needs_a_type) == (id, False)


@pytest.mark.parametrize(("limits", "gold"), [([], 70), ([{"name": " gc", "value": "450.0"}], 20)])
def test_with_no_gold_in_the_stash_the_cash_is_a_guess(limits, gold):
    totals = [{"name": " Warband Rating", "value": 25}, {"name": " gc", "value": 430}]
    found = arrive({"roster": roster("Undead", top("Heroes", "Vampire"), costs=totals, costLimits=limits)})
    assert (found.sheet.roster.purse["gold"], found.gold_is_guess) == (gold, True)


NEW_RECRUIT = """\
Undead (1a) - Late - Comers - [301 gc, 41 Warband Rating]

# ++ Warband ++ [301 gc]
## Configuration
Grade: Core, 1a
## Heroes
Vampire [120 gc]: Starting Equipment (Heroes) [10 gc] (Free Dagger, Sword [10 gc]), 21x Experience, +1 A, Leader
## Henchmen [100 gc]
Dire Wolves [100 gc]:
• 2x Dire Wolves [100 gc]
# ++ Hired Swords and Dramatis Personae ++
Warlock (1a) [30 gc]: Experience
"""
BATTLESCRIBE = """\
++ Warband (Undead (1a)) [301pts] ++
+ Heroes +
Vampire [120pts]: 21x Experience, Leader
. Equipment: Free Dagger, Sword [10pts]
. Characteristic Increases: +1 A
+ Henchmen +
2x Dire Wolves [100pts]
++ Characters (Characters) [30pts] ++
Warlock (1a) [30pts]: Experience
++ Total: [301pts] ++
Created with BattleScribe
"""


@pytest.mark.parametrize(
    "text",
    [
        NEW_RECRUIT,
        NEW_RECRUIT.replace("\n", "\r\n").replace(" ", "\xa0"),
        f"```\n{NEW_RECRUIT}```",
        "\n".join(line for line in NEW_RECRUIT.splitlines() if not line.startswith("#")),
        BATTLESCRIBE,
    ],
)
def test_a_pasted_list(text):
    found = arrive(text)
    vampire = found.sheet.roster.leader
    assert (found.sheet.roster.type, figures(found)) == ("undead", (1, 1, 2, 199, 0))
    assert (vampire.experience, vampire.increases, gear(found, vampire.name)) == (21, {"A": 1}, ["dagger", "sword"])


def nested(depth):
    return pick("Box", *([nested(depth - 1)] if depth else []))


LAUGHS = '<!DOCTYPE roster [<!ENTITY a "ha">' + "".join(
    f'<!ENTITY {b} "{f"&{a};" * 9}">' for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)
REFUSED = {
    "another game": (xml(CURRENT | {"gameSystemName": "Warhammer 40,000"}), "is for “Warhammer 40,000”"),
    "a game that copies the id": (
        json.dumps(
            {"roster": {"gameSystemName": "Gorkamorka", "gameSystemId": "9481a749-7900-614b-1695-bdc2899069c1"}}
        ),
        "is for “Gorkamorka”",
    ),
    "another game's text": ("Orks - Waaagh - [500 pts]\nBoyz [85 pts]: Choppa", "for another game"),
    "an entity bomb": (f'{LAUGHS}]><roster name="&i;"/>', "declares a document type or entities"),
    "a zip bomb": (zipped({"a.ros": " " * 20_000_000}), "unpacks to over 1,000,000 bytes"),
    "a zip that cannot be unpacked in pieces": (zipped({"a.ros": "<roster/>"}, ZIP_BZIP2), "unusual compression"),
    "two rosters": (zipped({"a.ros": "<roster/>", "b.ros": "<roster/>"}), "several rosters"),
    "a damaged zip": (zipped({"a.ros": xml(CURRENT)}).replace(b"a.ros", b"b.ros", 1), "damaged"),
    "cut short": (xml(CURRENT)[:900], "not valid XML"),
    "a catalogue": ('<catalogue name="Skaven"/>', "data files"),
    "too deep": (xml(roster("Undead", nested(30))), "more than 12 deep"),
    "too deep a text": ("Undead - A - [1 gc]\nVampire: " + "a (" * 50, "more than 12 deep"),
    "too many": (xml(roster("Undead", *[pick("a", *[pick("b")] * 900)] * 6)), "at most 5,000 selections"),
    "no number": (xml(roster("Undead", pick("Vampire", number="NaN"))), "Vampire: “NaN” is not a number"),
    "two warbands": (
        xml(CURRENT | {"forces": [*CURRENT["forces"], *roster("Undead", top("Heroes", "Vampire"))["forces"]]}),
        "more than one warband",
    ),
    "nobody": (xml(roster("Undead")), "no warriors"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refused_with_the_cause(case):
    content, cause = REFUSED[case]
    with pytest.raises(Refused, match=cause):
        upload(content if isinstance(content, bytes) else content.encode())
