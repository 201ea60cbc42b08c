"""Who may be hired, carry what and learn what, as the Mordheim pack has it."""

import pytest

from rosters.rules.legality import gear_limits
from tests.support.scripted_warbands import Band, mercenaries, mordheim


def hiring_faults(kind, *fighters):
    band = Band(kind, *fighters)
    last = band.roster.warriors[-1]
    return band.sheet.broken(band.sheet.type_of(last).limits, warrior=last)


def gear_faults(kind, fighter, *items):
    band = Band(kind, fighter)
    [warrior] = band.roster.warriors
    item, sheet = band.give(warrior.name, *items), band.sheet
    return sheet.broken(
        [*sheet.rules.warrior_limits, *sheet.rule_of(item).limits, *gear_limits(sheet, warrior)],
        warrior=warrior,
        item=item,
    )


@pytest.mark.parametrize(
    ("kind", "legal", "illegal"),
    [
        ("kislevites", ["bear-tamer", "trained-bear"], ["trained-bear"]),
        ("dark-elves", ["beastmaster", "cold-one-beasthound"], ["cold-one-beasthound"]),
        ("norse", ["wulfen", "wolf"], ["wolf"]),
        ("orc-mob", ["orc-boss", "orc-boy", ("goblin-warrior", 4)], ["orc-boss", ("goblin-warrior", 3)]),
        ("orc-mob", ["orc-boss", "goblin-warrior", "cave-squig"], ["orc-boss", "goblin-warrior", ("cave-squig", 2)]),
        ("lizardmen", ["skink-brave", "saurus-brave"], ["skink-brave", ("saurus-brave", 2)]),
        (
            "bretonnians",
            ["questing-knight", "knight-errant", "squire", "squire"],
            ["knight-errant", "squire", "squire"],
        ),
    ],
)
def test_keepers_and_ratios_hold_at_a_hire(kind, legal, illegal):
    assert not hiring_faults(kind, *legal)
    assert hiring_faults(kind, *illegal)


def test_a_highwayman_and_a_roadwarden_do_not_mix():
    assert hiring_faults("reikland", "highwayman", "roadwarden")
    assert hiring_faults("reikland", "roadwarden", "highwayman")
    assert not hiring_faults("reikland", "roadwarden")


@pytest.mark.parametrize(
    ("kind", "fighter", "gift"),
    [("possessed", "mutant", "tentacle"), ("carnival-of-chaos", "tainted-one", "blessing-hideous")],
)
def test_some_must_be_marked_by_chaos(kind, fighter, gift):
    band = Band(kind, fighter)
    assert band.sheet.broken(band.sheet.type.limits)
    band.give(fighter, gift)
    assert not band.sheet.broken(band.sheet.type.limits)


@pytest.mark.parametrize(
    ("kind", "fighter", "legal", "too_much"),
    [
        ("reikland", "champion", ["sword", "axe"], "spear"),
        ("reikland", "champion", ["sword", "axe"], "dagger"),
        ("reikland", "champion", ["bow", "pistol-brace"], "crossbow"),
        ("reikland", "champion", ["bow", "pistol", "pistol"], "crossbow"),
        ("reikland", "champion", ["light-armour", "shield", "helmet"], "heavy-armour"),
        ("reikland", "champion", ["shield"], "shield"),
        ("reikland", "champion", ["horse"], "barding"),
        ("reikland", "champion", ["lantern"], "familiar"),
        ("witch-hunters", "flagellant", ["flail", "morning-star"], "double-handed-weapon"),
        ("witch-hunters", "warrior-priest", ["holy-tome"], "familiar"),
        ("witch-hunters", "witch-hunter", ["holy-relic"], "holy-tome"),
        ("skaven", "black-skaven", ["weeping-blades"], "sword"),
        ("skaven", "eshin-sorcerer", ["familiar"], "horse"),
        ("dark-elves", "high-born", ["sword", "axe", "dark-elf-blade"], "spear"),
        ("dark-elves", "corsair", ["sea-dragon-cloak"], "beastlash"),
        ("dark-elves", "shade", ["sword"], "sea-dragon-cloak"),
        ("ostlanders", "priest-of-taal", ["shield"], "heavy-armour"),
        ("orc-mob", "goblin-warrior", ["mad-cap-mushrooms", "ball-and-chain"], "shield"),
        ("orc-mob", "goblin-warrior", ["squig-prodder"], "ball-and-chain"),
        ("orc-mob", "orc-boy", ["axe"], "squig-prodder"),
        ("pirates", "gunner", ["swivel-gun", "grape-shot"], "swivel-gun"),
        ("pirates", ("gunner", 2), ["handgun"], "swivel-gun"),
        ("pirates", "crew", ["boat-hook"], "cat-o-nine-tails"),
        ("possessed", "possessed", ["tentacle", "spines"], "blessing-hideous"),
        ("possessed", "magister", ["sword"], "tentacle"),
        ("lizardmen", "skink-priest", ["marking-poison-glands"], "marking-mark-of-the-old-ones"),
        ("lizardmen", "saurus-totem-warrior", ["sword"], "marking-poison-glands"),
        ("lizardmen", "skink-brave", ["reptile-venom"], "marking-mark-of-the-old-ones"),
    ],
)
def test_what_a_warrior_may_carry(kind, fighter, legal, too_much):
    assert not gear_faults(kind, fighter, *legal)
    assert gear_faults(kind, fighter, *legal, too_much)


def test_the_mutant_skill_buys_one_mutation():
    band = Band("beastmen", "bestigor")
    hero, sheet = band["bestigor"], band.sheet
    limits = sheet.rules.items["spines"].limits
    assert sheet.broken(limits, warrior=hero)
    hero.skills.append("beastmen-mutant")
    assert (sheet.total("may_mutate", hero), sheet.broken(limits, warrior=hero)) == (1, [])
    band.give("bestigor", "spines")
    assert sheet.total("may_mutate", hero) == 0


@pytest.mark.parametrize(
    ("kind", "fighter", "skill", "allowed"),
    [
        ("reikland", "mercenary-captain", "battle-tongue", True),
        ("reikland", "champion", "battle-tongue", False),
        ("undead", "vampire", "battle-tongue", False),
        ("undead", "necromancer", "sorcery", True),
        ("witch-hunters", "warrior-priest", "sorcery", False),
        ("witch-hunters", "witch-hunter-captain", "arcane-lore", False),
        ("sisters-of-sigmar", "sigmarite-matriarch", "warrior-wizard", False),
        ("orc-mob", "orc-big-un", "orc-da-cunnin-plan", False),
        ("dark-elves", "sorceress", "dark-elf-powerful-build", False),
        ("clan-pestilens", "plague-monk", "pestilens-contagious", False),
    ],
)
def test_who_may_learn_a_skill(kind, fighter, skill, allowed):
    band = Band(kind, fighter)
    assert (not band.sheet.broken(mordheim().skills[skill].limits, warrior=band[fighter])) == allowed


def test_powerful_build_opens_strength_for_two_at_most():
    band, skill = Band("dark-elves", "high-born", "fellblade", "beastmaster"), "dark-elf-powerful-build"
    refused = []
    for warrior in band.roster.warriors:
        refused.append(bool(band.sheet.broken(mordheim().skills[skill].limits, warrior=warrior)))
        warrior.skills.append(skill)
    assert refused == [False, False, True]
    assert "strength" in band.sheet.skill_lists(band["fellblade"])


def test_the_size_limit_moves():
    band = mercenaries("halfling-scout")
    assert (band.sheet.size, band.sheet.max_size) == (2, 16)
    band.give(None, "halfling-cookbook", "halfling-cookbook")
    assert band.sheet.max_size == 17
    assert Band("carnival-of-chaos", "plague-cart").sheet.max_size == 17


@pytest.mark.parametrize("kind", mordheim().warbands)
def test_every_limit_and_modifier_can_be_worked_out_for_every_fighter(kind):
    rules = mordheim()
    band = Band(kind, *rules.warbands[kind].fighters)
    sheet, item = band.sheet, band.give(None, "sword")
    limits = [limit for rule in (*rules.items.values(), *rules.skills.values()) for limit in rule.limits]
    for warrior in band.roster.warriors:
        assert sheet.broken(rules.warrior_limits, warrior=warrior) == []
        assert sheet.broken([*limits, *sheet.type_of(warrior).limits], warrior=warrior, item=item)
        assert all(sheet.total(modifier, warrior) >= -1 for modifier in rules.modifiers)
    assert len(set(rules.names[sheet.type.names])) >= 16
