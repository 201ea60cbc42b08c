"""What each of the later warbands may field, and whom it hires."""

from random import Random

import pytest

from rosters.rules import legality, market, outfitting, perks, recruiting
from tests.exploration.charts.bands import CITY, EMPIRE, LUSTRIA, rules_of
from tests.exploration.warbands.asking import hirelings, may_carry, why_not_hire
from tests.support.evenings import Regular, evening
from tests.support.scripted_warbands import Band, mordheim

LARGEST = {
    10: "lustrian-reavers",
    12: "black-orcs dwarf-rangers hochland-bandits horned-hunters imperial-outriders marauders-hung maneaters "
    "merchant-caravans restless-dead",
    13: "cursed-cavalcade",
    14: "sons-of-hashut",
    15: "amazons-mordheim arabian-tomb-raiders gunnery-school-of-nuln ostermark outlaws-of-stirwood pit-fighters "
    "tomb-guardians marauders-norse marauders-kurgan black-dwarfs battle-monks-of-cathay bretonnian-chapel-guard "
    "court-of-profane-pleasures",
    20: "mootlanders night-goblins night-goblins-web",
}


def test_everyone_is_there():
    rules = mordheim()
    assert (len(rules.warbands), len(rules.hired_swords), len(rules.dramatis_personae)) == (55, 52, 23)


@pytest.mark.parametrize(("id", "most"), [(id, most) for most, ids in LARGEST.items() for id in ids.split()])
def test_starting_gold_and_sizes(id, most):
    kind, gold = mordheim().warbands[id], 600 if id == "merchant-caravans" else 500
    assert (kind.purse["gold"], kind.min_size, kind.max_size, kind.max_heroes) == (gold, 3, most, 6)


@pytest.mark.parametrize(("place", "id"), list(enumerate(mordheim().warbands)))
def test_each_type_plays_a_few_evenings_with_no_fault(place, id):
    rules, chance = rules_of([CITY, EMPIRE, LUSTRIA][place % 3]), Random(place)
    one, other = Regular(rules, id, chance), Regular(rules, chance.choice(list(rules.warbands)), chance)
    for _ in range(2):
        if one.roster.status == other.roster.status == "active":
            evening(one, other)
    assert any(warrior.marks.get("fought") for warrior in one.roster.warriors)


@pytest.mark.parametrize(
    ("id", "hired", "refused"),
    [
        ("amazons-mordheim", "penthesilea", "ogre-bodyguard halfling-scout aenur"),
        ("dwarf-rangers", "ogre-bodyguard pit-fighter", "elf-ranger elf-mage aenur"),
        ("hochland-bandits", "pit-fighter halfling-scout freelancer elf-ranger", "veskit"),
        ("imperial-outriders", "freelancer roadwarden", "ogre-bodyguard pit-fighter warlock"),
        ("outlaws-of-stirwood", "halfling-scout", "bounty-hunter wolf-priest-of-ulric norse-shaman dark-elf-assassin"),
        ("pit-fighters", "ogre-bodyguard warlock", "elf-ranger"),
        ("marauders-kurgan", "pit-fighter ogre-bodyguard norse-shaman imperial-assassin witch warlock", "freelancer"),
        ("sons-of-hashut", "ogre-bodyguard", "elf-ranger dark-elf-assassin"),
        ("black-dwarfs", "ogre-bodyguard", "elf-ranger dark-elf-assassin"),
        ("battle-monks-of-cathay", "ninja", "ogre-bodyguard pit-fighter"),
        ("cursed-cavalcade", "crow-master", "ogre-bodyguard warlock johann"),
        ("lustrian-reavers", "ogre-bodyguard dwarf-troll-slayer tilean-marksman big-game-hunter", "warlock"),
        ("maneaters", "halfling-scout ogre-bodyguard", "pit-fighter warlock"),
        ("merchant-caravans", "pit-fighter halfling-scout freelancer elf-ranger", "veskit"),
        ("night-goblins-web", "pit-fighter ogre-bodyguard warlock witch", "halfling-scout freelancer"),
    ],
)
def test_who_works_for_whom(id, hired, refused):
    offered = hirelings(Band(id))
    assert set(hired.split()) <= offered
    assert set(refused.split()) <= mordheim().hirelings.keys() - offered


def test_a_copied_type_hires_and_buys_as_its_original_does():
    rules, original, twin = mordheim(), Band("dwarf-rangers"), Band("dwarf-rangers")
    twin.sheet.rules = rules.model_copy(update={"warbands": {"hill-dwarfs": rules.warbands["dwarf-rangers"]}})
    twin.roster.type = "hill-dwarfs"
    assert hirelings(twin) == hirelings(original) and "pit-fighter" in hirelings(twin)
    assert market.offers(twin.sheet) == market.offers(original.sheet)


def test_the_mark_of_arkhar_keeps_wizards_away():
    band = Band("marauders-norse", "marauder-chieftain", "seer")
    assert not why_not_hire(band, "warlock")
    band.settle_dues("Arkhar the Dog")
    assert "Arkhar" in why_not_hire(band, "warlock") and not why_not_hire(band, "pit-fighter")


def test_nuln_shoots_only_blackpowder_and_pays_its_own_prices():
    band = Band("gunnery-school-of-nuln", "senior-gunnery-officer")
    band["senior-gunnery-officer"].skills.append("weapons-expert")
    assert may_carry(band, "senior-gunnery-officer", "handgun") and not may_carry(band, "senior-gunnery-officer", "bow")
    assert (market.offer_of(band.sheet, "handgun").cost, mordheim().items["handgun"].cost) == (25, 35)


def test_bandit_henchmen_have_no_guns():
    band = Band("hochland-bandits", "duelist", "thug")
    band["thug"].skills.append("weapons-expert")
    assert (
        may_carry(band, "thug", "crossbow")
        and may_carry(band, "duelist", "pistol")
        and not may_carry(band, "thug", "pistol")
    )


def test_an_outrider_comes_with_his_horse_and_pays_40_for_a_warhorse():
    band = Band("imperial-outriders", "knight")
    band.roster.status = "draft"
    assert "horse" in band.gear("knight")
    assert outfitting.ware(band.sheet, band["knight"], "warhorse").price == 40


def test_the_hung_always_pay_40_for_a_warhorse():
    assert market.offer_of(Band("marauders-hung").sheet, "warhorse").cost == 40


def test_ostermarkers_borrow_a_skill_table():
    band = Band("ostermark", "champion")
    perks.take(band.sheet, ["middenheim-drill"])
    assert band.sheet.skill_lists(band["champion"]) == ["combat", "strength", "speed"]


def test_every_outlaw_but_the_cleric_has_one_bow():
    band = Band("outlaws-of-stirwood", "bandit-leader", "cleric", "outlaw")
    band.give("bandit-leader", "bow")
    assert [each.text for each in legality.breaches(band.sheet)] == ["Everyone but the Cleric needs a bow."]
    band.give("outlaw", "bow")
    assert not legality.breaches(band.sheet) and not may_carry(band, "bandit-leader", "long-bow")


def test_a_pit_fighter_needs_the_kit_of_his_style():
    band = Band("pit-fighters", "pit-king", ("pit-fighter", 2))
    assert any("kit of his style" in each.text for each in legality.breaches(band.sheet))
    assert not may_carry(band, "pit-fighter", "sword")


@pytest.mark.parametrize(
    ("id", "fighter", "item"),
    [
        ("battle-monks-of-cathay", "dragon-monk", "light-armour"),
        ("battle-monks-of-cathay", "dragon-monk", "black-lotus"),
        ("bretonnian-chapel-guard", "questing-knight", "bow"),
        ("bretonnian-chapel-guard", "questing-knight", "crimson-shade"),
        ("bretonnian-chapel-guard", "knight-errant", "dark-venom"),
        ("black-orcs", "black-orc-boss", "warhorse"),
        ("horned-hunters", "priest-of-taal", "heavy-armour"),
        ("maneaters", "captain", "dagger"),
    ],
)
def test_what_a_warband_forswears(id, fighter, item):
    band = Band(id, fighter)
    assert may_carry(band, fighter, "lucky-charm") and not may_carry(band, fighter, item)


def test_an_ogre_has_no_free_dagger():
    assert Band("maneaters", "captain").gear("captain") == []


def test_the_sons_of_hashut_must_keep_four_hobgoblins():
    band = Band("sons-of-hashut", "apprentice-sorcerer", ("hobgoblin", 3))
    assert "Hobgoblins" in why_not_hire(band, "chaos-dwarf-warrior") and not why_not_hire(band, "hobgoblin")
    band.hire("hobgoblin")
    assert not why_not_hire(band, "chaos-dwarf-warrior")


def test_their_dwarf_veterans_use_half_as_much_again_of_the_pool():
    band = Band("sons-of-hashut", "apprentice-sorcerer", ("hobgoblin", 4), "chaos-dwarf-warrior")
    band["chaos-dwarf-warrior"].experience = band["hobgoblin"].experience = 3
    needs = [recruiting.reinforcement(band.sheet, band[name]).veterans for name in ("chaos-dwarf-warrior", "hobgoblin")]
    assert needs == [5, 3]


def test_the_cavalcade_fields_three_crossbows_and_one_of_each_mask():
    band = Band("cursed-cavalcade", "aristocrat", "companion", ("thrall", 3))
    band.give("thrall", "crossbow")
    band.give("aristocrat", "faceless-mask")
    band["companion"].skills.append("weapons-expert")
    assert not may_carry(band, "companion", "crossbow") and not may_carry(band, "companion", "faceless-mask")
    assert may_carry(band, "companion", "bow") and may_carry(band, "companion", "fish-head-mask")


def test_a_hero_of_the_court_buys_one_mutation():
    band = Band("court-of-profane-pleasures", "devout")
    assert may_carry(band, "devout", "tentacle")
    band.give("devout", "tentacle")
    assert not may_carry(band, "devout", "great-claw")


def test_the_reavers_keep_two_war_beasts():
    band = Band("lustrian-reavers", "reaver-beastmaster", "estalian-warhound", gold=500)
    assert not why_not_hire(band, "barbary-monkey")
    band.hire("barbary-monkey")
    assert why_not_hire(band, "tilean-hunting-hawk")


def test_night_goblins_have_a_great_squig_or_a_troll():
    assert not why_not_hire(Band("night-goblins-web", "boss", gold=500), "troll")
    assert "not both" in why_not_hire(Band("night-goblins-web", "boss", "great-squig", gold=500), "troll")


def test_a_promoted_night_goblin_takes_no_strength_skills():
    band = Band("night-goblins-web", "night-goblin-warrior")
    band["night-goblin-warrior"].skill_lists = ["combat", "strength"]
    assert band.sheet.skill_lists(band["night-goblin-warrior"]) == ["combat"]


def test_snotlings_come_as_five_and_count_as_one():
    band = Band("night-goblins", "big-boss")
    assert next(each.counts for each in recruiting.recruits(band.sheet) if each.type == "snotling") == [5]
    band.hire("snotling", 5)
    assert band.sheet.size == 2


def test_lustria_has_its_own_trading_post():
    city, jungle = Band("reikland").sheet, Band("reikland").sheet
    jungle.rules = rules_of(LUSTRIA)
    assert market.offer_of(city, "mordheim-map") and not market.offer_of(jungle, "mordheim-map")
    assert market.offer_of(jungle, "javelins") and not market.offer_of(city, "javelins")
    assert jungle.rules.skills["wyrdstone-hunter"].name == "Tomb Raider"
