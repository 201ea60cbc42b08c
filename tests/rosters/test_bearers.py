"""Who may carry what, and what is said when nobody may."""

from uuid import uuid4

import pytest

from campaign.engine.packs.loading import build_pack
from campaign.engine.packs.schema import Procedure
from campaign.packs.checking import advice_on, check_layers
from rosters.rules import bearers, legality, market, outfitting, ranks
from rosters.rules.scene import RosterScene
from rosters.rules.state import Item
from tests.campaign.engine.shipped import SHIPPED, layers, rules
from tests.support.scripted_warbands import Band, mercenaries

NOBODY = "Nobody in the warband can use this at present."


def against(band, warrior, type_id):
    warrior = band[warrior] if isinstance(warrior, str) else warrior
    return legality.why_not_carry(band.sheet, warrior, Item("new", type_id, type_id))


def told(band, step):
    scene = RosterScene(band.sheet.rules, band.roster, uuid4())
    scene.play(Procedure.model_validate({"do": [step]}), {})
    return scene.story


def promoted(band, name, *skills):
    hero = ranks.promote(band.sheet, band[name], ["combat", "shooting"])
    hero.skills += skills
    return hero


@pytest.mark.parametrize("armour", ["gromril-armour", "ithilmar-armour", "attlas-plate-mail"])
def test_rare_armour_is_for_whoever_may_wear_heavy_armour(armour):
    band = mercenaries("warrior", "marksman")
    assert [against(band, name, armour) for name in ("champion", "warrior")] == ["", ""]
    assert against(band, "marksman", armour) == "Not on this warrior's equipment list."
    assert against(Band("ostlanders", "priest-of-taal"), "priest-of-taal", armour) == (
        "A Priest of Taal wears no heavy armour."
    )
    assert "takes no armour" in against(Band("sisters-of-sigmar", "augur"), "augur", armour)


def test_toughened_leathers_are_for_heroes_who_may_wear_armour():
    band = mercenaries("warrior")
    assert against(band, "champion", "toughened-leathers") == ""
    assert against(band, "warrior", "toughened-leathers") == "For Heroes only."
    assert against(Band("orc-mob", "orc-shaman"), "orc-shaman", "toughened-leathers")
    assert against(Band("pirates", "crew"), "crew", "toughened-leathers") == ""


def test_toughened_leathers_never_go_with_a_shield_and_cannot_be_sold():
    band, never = mercenaries(), "Toughened leathers are never worn with a shield."
    leathers = band.give("champion", "toughened-leathers")
    band.give("mercenary-captain", "shield")
    assert against(band, "champion", "shield") == against(band, "mercenary-captain", "toughened-leathers") == never
    assert market.why_unsellable(band.sheet, leathers) == "Toughened leathers cannot be sold."


def test_barding_goes_with_a_warhorse():
    band = mercenaries()
    band.give("champion", "horse")
    assert against(band, "champion", "barding") == "Barding is for a warhorse."
    assert bearers.notice(band.sheet, "barding") == f"{NOBODY} Barding is for a warhorse."
    band.give("mercenary-captain", "warhorse")
    assert against(band, "mercenary-captain", "barding") == bearers.notice(band.sheet, "barding") == ""


@pytest.mark.parametrize("item", ["rope-and-hook", "sword", "bow", "light-armour", "lucky-charm", "wardog"])
def test_a_promoted_ghoul_carries_nothing_whatever_he_learns(item):
    band = Band("undead", "vampire", ("ghoul", 2))
    ghoul = promoted(band, "ghoul", "weapons-training", "weapons-expert")
    assert against(band, ghoul, item) == "Ghoul carries nothing, even as a Hero."
    ranks.make_leader(band.sheet, ghoul)
    assert against(band, ghoul, item) == "Ghoul carries nothing, even as a Hero."
    assert all(ware.closed for ware in outfitting.wares(band.sheet, ghoul))


def test_a_hero_with_no_list_takes_equipment_but_never_a_weapon():
    band = Band("possessed", "magister", "possessed")
    band["possessed"].skills.append("weapons-training")
    assert against(band, "possessed", "sword").endswith("never carries weapons or armour.")
    assert against(band, "possessed", "lucky-charm") == ""


def test_a_flagellants_ban_on_missile_weapons_outlasts_skills():
    band = Band("witch-hunters", "witch-hunter-captain", ("flagellant", 2))
    hero = promoted(band, "flagellant", "weapons-training", "weapons-expert")
    assert against(band, hero, "bow") == "Flagellant takes no missile weapons."
    assert against(band, hero, "pistol") == "Flagellant takes no blackpowder."
    assert against(band, hero, "sword") == ""


def test_the_trading_post_says_when_nobody_could_use_an_item(league):
    band = league.found("skaven", ready_made=True)
    band.muster()
    band.befall(lambda sheet: sheet.roster.purse.update(gold=500))
    stock = {each.offer.type: each.notice for shelf in band.get("trading-post").context["stock"] for each in shelf.open}
    assert (stock["heavy-armour"], stock["light-armour"]) == (NOBODY, "")
    assert NOBODY in band.get("trading-post").text


def test_a_rare_item_with_no_bearer_says_so_before_it_is_paid_for():
    band = Band("skaven", "assassin-adept", gold=200).fight()
    band.play("buy", 6, 6, "Leave it", wanted="gromril-armour")
    assert band.asked[-1].options[0].risk == NOBODY


@pytest.mark.parametrize("id", SHIPPED)
def test_each_item_of_a_shipped_pack_has_a_bearer(id):
    assert advice_on(rules(id)) == []


def test_an_item_with_no_bearer_is_a_warning_that_stops_nothing():
    plate = {"name": "Plate", "category": "armour", "cost": "80"}
    edits = {
        "items": {
            "plate": plate,
            "listed-plate": plate | {"listed_with": ["heavy-armour"]},
            "relic": plate | {"name": "Relic", "for_sale": False},
            "unheard-of": plate | {"for_sale": False},
            "horse": {"only_warbands": ["skaven"]},
        },
        "procedures": {"dig": {"do": [{"item": "relic"}]}},
    }
    stack = [*layers("mordheim"), edits]
    assert check_layers(stack) == []
    assert {each.path[1]: each.message.split(",")[0] for each in advice_on(build_pack(stack))} == {
        "horse": "“Horse” is sold",
        "plate": "“Plate” is sold",
        "relic": "“Relic” is found",
    }


def test_a_find_with_no_bearer_says_so():
    band = Band("skaven", "assassin-adept")
    assert [line.text for line in told(band, {"item": "gromril-armour"})][-1] == f"Gromril armour: {NOBODY}"
    assert len(told(mercenaries(), {"item": "gromril-armour"})) == 1


def test_a_find_for_one_who_never_carries_it_goes_to_the_stash():
    band = Band("possessed", "possessed")
    told(band, {"item": "magical-sword", "to": "heroes[0]"})
    assert (band.gear("possessed"), band.gear()) == ([], ["magical-sword"])
