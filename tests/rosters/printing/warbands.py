"""Warbands to put on paper."""

from rosters.operations.correcting import lay_effect
from rosters.rules import ranks
from rosters.rules.state import Effect
from tests.support.league import Band

# Name, type, models, experience, gear and skills.
USUAL = [
    ("Kurt Adler", "mercenary-captain", 1, 33, "sword pistol light-armour helmet lucky-charm", "step-aside dodge"),
    ("Mara Voss", "champion", 1, 19, "halberd light-armour helmet", "strike-to-injure mighty-blow"),
    ("Dieter Krahl", "champion", 1, 15, "sword axe crossbow", "quick-shot"),
    ("Little Pieter", "youngblood", 1, 9, "sword buckler rope-and-hook", "expert-swordsman"),
    ("Elsa Brandt", "youngblood", 1, 6, "spear shield bow", "sprint"),
    ("Old Gunther", "warrior", 1, 12, "double-handed-weapon helmet", "resilient"),
    ("The Watch", "warrior", 3, 6, "spear shield", ""),
    ("Dock Rats", "warrior", 2, 1, "club-mace-hammer axe", ""),
    ("Long Eyes", "marksman", 2, 5, "crossbow club-mace-hammer", ""),
    ("The Blades", "swordsman", 2, 3, "sword buckler helmet", ""),
    ("Grimbold", "pit-fighter", 1, 4, "", "unstoppable-charge"),
]


def enlist(sheet, name, type_id, count=1, experience=0, gear="", skills=""):
    warrior = ranks.enlist(sheet, type_id, sheet.fighter_type(type_id), name, count)
    ranks.issue_kit(sheet, warrior)
    warrior.experience = experience
    warrior.advances = sheet.advances_earned(warrior)
    warrior.skills += skills.split()
    for item in gear.split():
        ranks.add_item(sheet, item, warrior)
    return warrior


def usual(league):
    """Six Heroes, four groups and a hired sword, some rounds into a season."""
    band = league.found(name="The Gilded Halberds")

    def grow(sheet):
        kurt, mara, dieter, _, _, gunther, *_ = [enlist(sheet, *row) for row in USUAL]
        gunther.role, gunther.skill_lists, gunther.advances = "hero", ["combat", "strength"], 5
        kurt.increases, mara.increases, dieter.spells = {"WS": 1, "W": 1}, {"A": 1}, ["lesser-magic-1"]
        sheet.roster.status, sheet.roster.purse = "active", {"gold": 86, "treasure": 3}
        sheet.roster.notes = "We owe the Grey Sisters a rematch."
        for item in ("sword", "sword", "bow", "healing-herbs"):
            ranks.add_item(sheet, item)
        sheet.roster.effects += [
            Effect(sheet.new_id(), "Hag's curse", "Every successful roll to hit is rolled again.", "curse"),
            Effect(sheet.new_id(), "Well fed", "Counts as one band smaller.", "boon", until="next sale"),
        ]

    band.befall(grow)
    named = {warrior.name: warrior.id for warrior in band.sheet.roster.warriors}
    hurts = [("Leg wound", "Kurt Adler"), ("Old battle wound", "Mara Voss"), ("Recovering", "Elsa Brandt")]
    for effect, name in [*hurts, ("Stupidity", "Old Gunther")]:
        Band(league.organiser, band.warband).do(lay_effect, effect, named[name], "A battle")
    return band


def huge(league):
    """Forty warriors, with long names and more to say of each than of the last."""
    band = league.found(name="W" * 60)

    def grow(sheet):
        for number in range(40):
            name = f"First{number:02} " + ("Maximilian von Hohenzollern-Sigmaringen " if number % 2 else "M" * 52)
            warrior = enlist(sheet, name, "champion" if number < 25 else "warrior", 1, number * 3, "sword bow")
            warrior.skills = list(sheet.rules.skills)[: number % 13]
            warrior.notes = "A long and winding story. " * (number % 7 * 4) + f"Last{number:02}"
        sheet.roster.status = "active"

    band.befall(grow)
    return band
