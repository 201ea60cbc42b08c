"""Small files of our own in each format, and short ways to read them."""

import json
from copy import deepcopy
from dataclasses import asdict

from rosters.import_export import games
from rosters.import_export.reading import read
from tests.campaign.engine.shipped import rules

TOOLHEIM = """\
warband: The Tallow Street Watch (Reikland Mercenaries)
gc: 34
shards: 2
objective: Hold the bridge
equipment: 2x Lantern, Brass Key

heros:
  - hero: Ulla Brandt (Mercenary Captain) [25XP]
    stats: M3, WS5, BS4, S3, T3, W1, I4, A1, Ld8, Sv6+
    weapons: Sword, Dagger
    armour: Light Armour, Rabbits Foot
    rules: Leader, Leg Wound, Dodge
    skilllists: Combat, Shooting, Academic, Strength, Speed

  - hero: Pim (Youngbloods) [1XP]
    stats: M4, WS2, BS2, S3, T3, W1, I3, A1, Ld6, Sv-
    weapons: Halbred

  - hero: Gorm (Pit Fighter) [3XP]
    stats: M4, WS4, BS3, S4, T4, W1, I4, A2, Ld7, Sv-
    weapons: Morning Star, Helmet
    hiredsword: true

henchmen:
  - group: The Wicks (3 Warriors) [2XP]
    stats: M4, WS3, BS3, S3, T3, W1, I4, A1, Ld7, Sv-
    weapons: Spear, Dagger
"""

# No pack has these.
MOLE_MEN = """\
warband: The Undermine (Mole Men)
gc: 120
heros:
  - hero: Old Snout (Burrow King) [22XP]
    stats: M3, WS4, BS2, S4, T4, W1, I2, A1, Ld8
    weapons: Pick Axe, Dagger
    rules: Tunneller
    skilllists: Combat, Strength
  - hero: Blink (Root Seer) [7XP]
    stats: M3, WS2, BS2, S3, T3, W1, I2, A1, Ld7
    rules: Wizard (Luck of Shemtek)
henchmen:
  - group: Diggers (4 Digger) [1XP]
    stats: M3, WS3, BS2, S3, T4, W1, I2, A1, Ld6
    weapons: Axe
  - group: Grub (1 Giant Grub) [0XP]
    stats: M4, WS2, BS0, S5, T5, W3, I1, A2, Ld4
    rules: Large Target, Animal
"""

SHEET = """\
Warband,The Tallow Street Watch
Warband type,Reikland
Gold,34
Wyrdstone,2

Name,Type,Rank,Models,XP,M,WS,Equipment,Skills,Injuries,Painted
Ulla Brandt,Mercenary Captain,Leader,1,25,3,5,"Sword, Dagger",Dodge,Leg wound,yes
Pim,Youngblood,,,1,,,Halberd,,,
Gorm,Pit Fighter,,,3,,,,,,
The Wicks,Warrior,Henchman,3,2,,,"Club, mace or hammer",,,
"""

_VAMPIRE = {"M": 6, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 2, "I": 5, "A": 2, "Ld": 8}
_ZOMBIE = {"M": 4, "WS": 2, "BS": 0, "S": 3, "T": 3, "W": 1, "I": 1, "A": 1, "Ld": 5}
_IN_FULL = ["movement", "weaponskill", "ballisticskill", "strength", "toughness", "wounds", "initiative", "attacks"]


def _stats(profile):
    return dict(zip([*_IN_FULL, "leadership"], profile.values(), strict=True))


def _companion(faction, **more):
    return {"name": "The Pale Court", "faction": faction, "cash": 9, "treasure": 1, "stash": []} | more


COMPANION = {
    "A": _companion(
        "Undead",
        warriors=[
            {"name": "Mircea", "type": "Vampire", "hero": True, "xp": 21, "headCount": 1, **_VAMPIRE}
            | {"weapons": [{"weapon": "Sword", "price": 10, "quantity": 2}, {"weapon": "Dagger", "quantity": 1}]},
            {"name": "Shamblers", "type": "Zombie", "hero": False, "xp": 0, "headCount": 2, **_ZOMBIE},
        ],
    ),
    "B": _companion(
        "UND",
        warriors=[
            {"Name": "Mircea", "WarriorType": "Vampire", "Hero": 1, "Experience": 21, "HeadCount": 1, **_VAMPIRE}
            | {"HasFreeDagger": True, "Equipment": [{"EquipmentName": "Sword", "Price": 10, "Quantity": 2}]},
            {"Name": "Shamblers", "WarriorType": "Zombies", "Hero": 0, "Experience": 0, "HeadCount": 2, **_ZOMBIE},
        ],
    ),
    "C": _companion(
        "Undead",
        units=[
            {"name": "Mircea", "type": "Vampire", "xp": 21, "stats": _stats(_VAMPIRE), "skilllists": ["Combat"]}
            | {"weapons": [{"name": "2x Sword"}, {"name": "Dagger"}]},
            *[{"name": "Shambler", "type": "Zombie", "xp": 0, "stats": _stats(_ZOMBIE)}] * 2,
        ],
    ),
}

BUILDER = {
    "wb": "merc",
    "subtype": "midd",
    "name": "Die Grauen",
    "goldNow": 11,
    "stash": {"wyrd": 3, "gold": 412, "items": [{"name": "Dagger", "qty": 2}]},
    "models": [
        {"uid": 1, "uid_def": "capt", "name": "Arnulf", "exp": 24, "qty": 1, "adv": {"T": 1}, "miss": 2}
        | {"eq": {"Dolch (1. gratis)": 1, "Zweihandwaffe": 1}, "_advOpen": True}
        | {"inj": [{"name": "Hand Injury", "mod": {"WS": -1}}, {"name": "Robbed", "mod": None}]},
        {"uid": 2, "uid_def": "warr", "name": "Lutz", "exp": 5, "qty": 1, "promoted": True}
        | {"promoCats": ["combat", "speed"], "skills": ["Step Aside"]},
        {"uid": 3, "uid_def": "mark", "name": "Marksman", "exp": 0, "qty": 2, "eq": {"Armbrust": 1}},
    ],
    "hired": [{"key": "warlock", "uid": "h1", "exp": 1}],
    "fallen": [{"kind": "hero", "m": {"uid": 4, "uid_def": "champ", "name": "Veit", "exp": 9, "eq": {"Axt": 1}}}],
    "house": {"heroes": 6, "priceAll": 100, "priceArmour": 50},
}

WYRDCRY = {
    "id": "1",
    "name": "Gutter Blades",
    "factionId": "clan-eshin",
    "favour": 2,
    "gold": 1000,
    "stash": ["dagger"],
    "factionNotes": "Owes a rematch.",
    "customWeapons": [{"id": "w1", "name": "Bent Hook", "range": "1", "attacks": "2", "hit": "1", "crit": "3"}],
    "customAbilities": [{"id": "a1", "fighter": "Nib", "type": "", "ability": "[Trait] Twitchy: Never sleeps."}],
    "fighters": [
        {"fighterId": "assassin-adept", "customName": "Skree", "equipment": ["sword"], "renown": 2}
        | {"statOverrides": {"fight": 5, "health": 14}},
        {"fighterId": "night-runner", "customName": "Nib", "equipment": ["w1"], "renown": 1, "xp": 2}
        | {"statOverrides": {"bravery": 5}},
        {"fighterId": "giant-rat", "customName": "", "equipment": [], "renown": 0, "isPending": True},
    ],
}
FOREIGN = [*COMPANION.values(), BUILDER]


def arrive(file, pack="mordheim"):
    reading = read(file if isinstance(file, str) else json.dumps(file))
    games.prepare(reading, rules(pack))
    return games.arrive(reading, rules(pack))


def named(arrival, name):
    return next(warrior for warrior in arrival.sheet.roster.warriors if warrior.name == name)


def gear(arrival, name=None):
    return sorted(item.type or item.name for item in arrival.sheet.roster.gear(name and named(arrival, name)))


def scores(arrival, name):
    sheet = arrival.sheet
    return [sheet.characteristic(named(arrival, name), id) for id in sheet.rules.characteristics]


def figures(arrival):
    """Heroes, hired swords, henchmen, gold and treasure."""
    purse = arrival.sheet.roster.purse
    return (*map(arrival.models, ("hero", "hired", "henchman")), purse["gold"], purse.get("treasure", 0))


def without_ids(roster):
    """As text, with each id replaced by its place, so that two rosters can be compared."""
    text = json.dumps(asdict(roster), sort_keys=True, indent=1)
    for place, part in enumerate([roster, *roster.warriors, *roster.items, *roster.effects]):
        text = text.replace(part.id, f"#{place}")
    return text


def spoilt(document, path, junk):
    document = inner = deepcopy(document)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = junk
    return document
