"""What the later warbands do about captives, injuries and a dead leader."""

import pytest

from rosters.rules import market
from tests.exploration.warbands.asking import act, captive_of, leader_dies, may_carry, types, why_not_hire
from tests.support.scripted_warbands import GUEST, Band, mercenaries

LOOT = ["dagger", "sword"]


@pytest.mark.parametrize(
    ("id", "leader"), [("amazons-mordheim", "priestess"), ("sons-of-hashut", "apprentice-sorcerer")]
)
def test_a_sacrifice_earns_the_leader_1_experience(id, leader):
    captor = Band(id, leader)
    before = captor[leader].experience
    assert not captive_of(captor, "Sacrifice")["champion"].alive
    assert (captor[leader].experience - before, captor.gear()) == (1, LOOT)


@pytest.mark.parametrize(("die", "lives", "loot"), [(1, True, []), (2, False, LOOT)])
def test_the_sons_of_hashut_free_nobody_and_work_a_captive_for_a_shard(die, lives, loot):
    captor = Band("sons-of-hashut", "apprentice-sorcerer")
    band = captive_of(captor, "Work him in the mines", die)
    assert band.offered(0) == ["Sacrifice", "Work him in the mines"]
    assert (band["champion"].alive, captor.treasure, captor.gear()) == (lives, 1, loot)


def test_pit_fighters_never_sell_a_captive_but_may_fight_him():
    captor = Band("pit-fighters", "pit-king", "pit-veteran")
    before = captor["pit-veteran"].experience
    band = captive_of(captor, "Fight him in the pit", "The Pit Fighter", "pit-veteran")
    assert "Sell to slavers" not in band.offered(0) and band["champion"].alive
    assert (captor["pit-veteran"].experience - before, captor.gold, captor.gear()) == (2, 150, LOOT)


def slavers(captives):
    band = Band("black-dwarfs", "sorcerer", "gaoler")
    band.give(None, "engine-of-chaos")
    for _ in range(captives):
        band.play("cage", who="someone", bulk=1)
    return band


def test_the_engine_of_chaos_holds_six_and_keeps_their_gear():
    captor = slavers(5)
    assert not captive_of(captor, "Lock him in the Engine")["champion"].alive
    assert (captor.sheet.total("captives"), captor.gear()[1:]) == (6, LOOT)
    assert captive_of(captor, "Lock him in the Engine", "Exchange or release")["champion"].alive


def test_three_captives_sent_home_earn_the_leader_1_and_cost_a_hero_a_battle():
    band = slavers(3)
    before = band["sorcerer"].experience
    act(band, "gaoler", "send-captives-home")
    assert (band["sorcerer"].experience - before, band.sheet.total("captives"), band.absent("gaoler")) == (1, 0, True)


def test_a_flesh_merchant_makes_a_wretch_of_a_captive():
    captor = Band("court-of-profane-pleasures", "flesh-merchant")
    captive_of(captor, "Make him a Wretch")
    assert (types(captor), captor.gold) == (["flesh-merchant", "wretch"], 100)


def test_the_court_grafts_from_the_dead_for_a_shard_and_a_search():
    band = Band("court-of-profane-pleasures", "devout", "beastman", ("cultist", 2), treasure=1)
    band["devout"].leader = True
    band.fight(down=["beastman"]).play("injuries", 1).play("settle", "cultist", "Toughness 4")
    toughness = sorted(each.profile["T"] for each in band.roster.living if each.type == "cultist")
    assert (toughness, band.treasure, band.sheet.searchers) == ([3, 4], 0, [])


@pytest.mark.parametrize(("die", "thralls", "experience"), [(2, 0, 0), (3, 1, 0), (5, 1, 0), (6, 0, 1)])
def test_the_throne_of_worms(die, thralls, experience):
    captor = Band("cursed-cavalcade", "aristocrat")
    before = captor["aristocrat"].experience
    assert not captive_of(captor, "Give him to the Throne of Worms", die)["champion"].alive
    assert (types(captor).count("captured-thrall"), captor["aristocrat"].experience - before) == (thralls, experience)


def test_a_misericordia_takes_two_human_henchmen_at_most_on_a_5():
    captor, band = Band("cursed-cavalcade", "aristocrat"), mercenaries(("warrior", 4))
    captor.give("aristocrat", "cavalcade-misericordia")
    band.fight(down=["warrior"] * 4, opponents=[band.against(captor)])
    band.play("injuries", "Yes", 4, 6, "Yes", 5, "Yes", 6, 6).play("settle")
    assert (band["warrior"].count, len(band.errands)) == (2, 2)


def test_an_ogre_who_eats_a_captive_gains_1_experience():
    captor = Band("maneaters", "captain")
    before = captor["captain"].experience
    captive_of(captor, "Eat him")
    assert (captor["captain"].experience - before, captor.gear(), captor.sheet.total("extra_mouths")) == (1, LOOT, 0)


def test_a_black_orc_succeeds_ahead_of_others():
    band = Band("black-orcs", "black-orc-boss", "youngun", "black-orc")
    band["youngun"].increases["Ld"] = 3
    assert leader_dies(band).roster.leader is band["black-orc"]
    assert "Oi Behave" in band.effects("black-orc")[0]


def test_the_monks_must_hire_a_new_emissary_before_anything_else():
    band = leader_dies(Band("battle-monks-of-cathay", "emissary", "officer"))
    assert "Emissary" in why_not_hire(band, "soldier") and "Emissary" in market.why_not_spend(band.sheet)
    assert not why_not_hire(band, "emissary")
    assert band.hire("emissary").leader and not market.why_not_spend(band.sheet)


def test_a_successor_becomes_the_merchant_or_else_an_apprentice_must_be_hired():
    assert leader_dies(Band("merchant-caravans", "merchant", "apprentice"))["apprentice"].type == "merchant"
    band = leader_dies(Band("merchant-caravans", "merchant", "magician"))
    assert "Apprentice" in why_not_hire(band, "sell-sword") and not why_not_hire(band, "apprentice")


def test_the_reavers_choose_their_leader():
    band = Band("lustrian-reavers", "conqueror", "trapmaster").play("succession", "trapmaster")
    assert band.roster.leader is band["trapmaster"]


def test_a_prospect_takes_a_lost_reavers_type_and_gear():
    band = Band("lustrian-reavers", "trapmaster", "saurus-slayer", "prospect", gold=500).play(
        "succession", "trapmaster"
    )
    gear = band.gear("saurus-slayer")
    band.fight(down=["saurus-slayer"]).play("injuries rest", 1, 1)
    assert "only ever one" in why_not_hire(band, "saurus-slayer")
    band.play("take-his-place", "Combat", "Speed", warrior=band["prospect"], stop_at="advances")
    [heir] = [each for each in band.roster.living if each.type == "saurus-slayer"]
    assert set(gear) <= set(band.gear(heir.name))
    assert (heir.role, heir.skill_lists, band.sheet.advances_due(heir)) == ("hero", ["combat", "speed"], 1)


@pytest.mark.parametrize(("id", "needed"), [("marauders-norse", 13), ("marauders-kurgan", 12), ("marauders-hung", 12)])
def test_the_eye_of_the_gods(id, needed):
    def judged(roll, *answers, **known):
        band = Band(id, "marauder-chieftain", "champion")
        band.fight(marks={"marauder-chieftain": {"led": 1, "kills": 2}}, **known)
        return band.play("settle", 6, roll - 6, *answers)

    won = {"result": "won", "won": True}
    assert judged(needed - 3, **won).effects("marauder-chieftain") == []
    assert judged(needed - 2, "Onogal the Crow", **won).effects("marauder-chieftain") == ["Chosen by Onogal"]
    assert "marauder-chieftain" in types(judged(needed - 2, result="lost", down=["champion"]))
    assert types(judged(needed - 1, result="lost", down=["champion"])) == ["champion", "spawn-of-chaos"]


def test_a_liche_pays_wounds_to_shrug_off_injuries_and_death():
    band = Band("restless-dead", "liche")
    assert band.profile("liche")["W"] == 4
    band.fight(down=["liche"]).play("injuries", 2, 2, "Shrug it off")
    assert (band.profile("liche")["W"], band.profile("liche")["M"]) == (3, 4)
    assert band.fight(down=["liche"]).play("injuries", 1, 1, 3).profile("liche")["W"] == 1
    assert not band.fight(down=["liche"]).play("injuries", 1, 1, 1)["liche"].alive


@pytest.mark.parametrize(("captain", "captive", "becomes"), [((6, 6), (1, 1), "crew"), ((1, 1), (6, 6), "swabbie")])
def test_press_ganging_is_a_contest_of_leadership(captain, captive, becomes):
    captor = Band("pirates", "ships-captain", ("crew", 5))
    assert not captive_of(captor, "Press-gang", *captain, *captive)["champion"].alive
    assert types(captor)[-1] == becomes and len(types(captor)) == 7


def test_the_spell_of_awakening_raises_a_dead_hero_with_his_profile_and_weapons():
    undead, band = Band("undead", "vampire", "necromancer"), mercenaries()
    undead["necromancer"].spells = ["necromancy-6"]
    band.give("champion", "sword", "lucky-charm")
    band.fight(down=["champion"], opponents=[band.against(undead)])
    band.play("injuries", 1, 1).play("settle").run_errand("Raise him as a Zombie")
    zombie = undead.roster.living[-1]
    assert (zombie.profile["WS"], undead.gear(zombie.name), undead.sheet.thresholds(zombie)) == (4, LOOT, [])


def test_nurgles_rot_is_asked_about_only_after_meeting_it():
    assert mercenaries().fight().play("injuries").effects("champion") == []
    band = mercenaries().fight(opponents=[GUEST | {"gear": ["blessing-nurgles-rot"]}])
    assert band.play("injuries", "champion", "Nobody").effects("champion") == ["Nurgle's Rot"]


def test_a_lost_arm_leaves_one_one_handed_weapon():
    band = mercenaries()
    band.give("champion", "sword", "axe", "shield", "bow", "helmet")
    band.fight(down=["champion"]).play("injuries", 2, 3, 1, "Axe")
    assert (band.gear("champion"), band.gear()) == (["dagger", "axe", "helmet"], ["sword", "shield", "bow"])
    assert not may_carry(band, "champion", "shield") and not may_carry(band, "champion", "sword")
