"""Building a warband, hired swords, and the trading post."""

import pytest

from campaign.engine.errors import Refused
from rosters.rules import legality, market, outfitting, perks, ready_made, recruiting
from tests.exploration.wyrdcry.band import alive, band, company, meet

FACTIONS = ["clan-eshin", "mercenaries", "sisters-of-sigmar", "possessed", "witch-hunters", "undead"]


def draft(faction, *traits):
    made = band(faction, gold=1000)
    made.roster.status = "draft"
    perks.take(made.sheet, traits)
    return made


def hire(made, id):
    return recruiting.hire(made.sheet, id, made.sheet.fighter_type(id), name=id)


@pytest.mark.parametrize(
    ("faction", "traits"),
    [(each, []) for each in FACTIONS if each != "mercenaries"]
    + [("mercenaries", ["hardy", "huntsmen"]), ("mercenaries", ["hardy", "desperate"])],
)
def test_a_ready_made_warband_is_legal_armed_and_has_spent_its_gold(faction, traits):
    made = draft(faction, *traits)
    ready_made.fill(made.sheet)
    assert not legality.breaches(made.sheet)
    assert all(made.roster.gear(warrior) for warrior in made.roster.living)
    assert 0 <= made.gold == market.founding_gold(made.sheet) < 60
    assert (made.sheet.max_size, made.sheet.rating) == (20 if faction == "clan-eshin" else 15, 1)


def test_recruits_make_their_picks_and_the_leader_takes_his_advance():
    made = draft("mercenaries", "hardy", "unyielding")
    for id in ("captain", "champion", "warrior"):
        hire(made, id)
    made.settle_dues("Shoot", "A characteristic", "Fight").settle_dues()
    assert (made.profile("champion")["Shoot"], made.profile("captain")["Fight"]) == (4, 5)
    assert [made.profile(id)["Health"] for id in ("captain", "champion", "warrior")] == [14, 16, 12]
    assert made.profile("warrior")["Bravery"] == 4


def test_a_caster_picks_one_ability():
    made = draft("sisters-of-sigmar")
    hire(made, "matriarch")
    made.settle_dues("Soulfire", "A talent", "Tough")
    assert made.offered(0) == ["Words of Healing", "Hammer of Sigmar", "Soulfire"]
    assert made["matriarch"].skills == ["soulfire", "tough"]


@pytest.mark.parametrize(
    "traits", [["hardy"], ["hardy", "hardy"], ["hardy", "infection"], ["hardy", "huntsmen", "desperate"]]
)
def test_mercenaries_pick_exactly_two_province_traits(traits):
    with pytest.raises(Refused, match="pick 2 of their province traits"):
        draft("mercenaries", *traits)


def test_traits_that_were_never_picked_are_due():
    made = company("marksman").settle_dues(["Huntsmen", "State Troopers"]).settle_dues()
    assert (made.profile("marksman")["Shoot"], made.profile("warrior")["Fight"]) == (4, 4)


def test_a_desperate_province_has_youngbloods_at_half_cost_and_no_soldiers():
    made = draft("mercenaries", "desperate", "hardy")
    assert hire(made, "youngblood").paid == 25
    for id in ("warrior", "marksman"):
        with pytest.raises(Refused, match="Desperate"):
            hire(made, id)


def test_patrons_and_drill():
    made = company(gold=0)
    perks.take(made.sheet, ["wealthy-patrons", "well-drilled"])
    made.fight().play("income close")
    assert (made.gold, made["warrior"].experience) == (130, 1)


@pytest.mark.parametrize(
    ("who", "held", "refused", "why"),
    [
        ("champion", ["sword", "shield"], "dagger", "two hands"),
        ("champion", ["halberd"], "shield", "two hands"),
        ("champion", ["bow"], "pistol", "one ranged"),
        ("champion", ["pistol", "pistol"], "pistol", "one ranged"),
        ("champion", ["light-armour"], "heavy-armour", "one suit"),
        ("warrior", ["lantern"], "lantern", "one of each"),
        ("warrior", [], "pistol", "Heroes only"),
        ("warrior", [], "sling", "not on sale"),
    ],
)
def test_what_a_fighter_may_carry(who, held, refused, why):
    made = company(gold=500)
    for id in held:
        outfitting.buy(made.sheet, made[who], id)
    with pytest.raises(Refused, match=why):
        outfitting.buy(made.sheet, made[who], refused)


@pytest.mark.parametrize(
    ("who", "item"), [("war-hound", "dagger"), ("flagellant", "light-armour"), ("flagellant", "bow")]
)
def test_some_carry_nothing_or_no_armour(who, item):
    made = band("witch-hunters", "witch-hunter-captain", who)
    with pytest.raises(Refused, match="takes no"):
        outfitting.buy(made.sheet, made[who], item)


@pytest.mark.parametrize(
    ("item", "price"), [("dagger", 5), ("sword", 5), ("bow", 10), ("pistol", 15), ("heavy-armour", 35)]
)
def test_selling_gives_half_rounded_down_to_5_and_never_less(item, price):
    made = company(gold=0)
    assert made.play("sell-item", item=made.give(None, item)).gold == price


def test_a_magic_item_cannot_be_sold():
    made = company()
    for item in ("skitterflute", "half-a-map", "ornate-key"):
        assert "cannot be sold" in market.why_unsellable(made.sheet, made.give(None, item))
    assert not market.why_unsellable(made.sheet, made.give(None, "grimoire"))


@pytest.mark.parametrize(
    ("helpers", "face", "found"), [([], 5, False), ([], 6, True), (["champion"], 5, True), (["champion"], 4, False)]
)
def test_a_rare_item_needs_6_with_1_for_each_helper(helpers, face, found):
    made = company().fight().play("rest")
    made.play("buy", "captain", helpers, face, *["Buy Elven Cloak"] * found, wanted="elven-cloak")
    assert (made.gear(), made.gold) == ((["elven-cloak"], 50) if found else ([], 100))
    assert [hero.name for hero in made.sheet.searchers] == ["champion"][len(helpers) :]


def test_a_hired_sword_is_outside_the_size_limit_and_serves_one_battle():
    made = company(*["youngblood"] * 12)
    hire(made, "troll-slayer")
    assert (made.gold, made.sheet.size, made.sheet.rating) == (40, 15, 1)
    made.fight(down=["troll-slayer"]).play("injuries rest")
    assert len(made.roster.warriors) == len(alive(made)) == 15 and not made.roster.items
    with pytest.raises(Refused, match="Will not work"):
        hire(made, "rat-ogre")


def test_the_rescued_sword_is_free_and_the_well_connected_pay_half_once():
    made = meet(company(gold=500), "4 4 4 4").play("rest")
    perks.take(made.sheet, ["well-connected", "hardy"])
    assert [hire(made, id).paid for id in ("ogre-bodyguard", "necromancer", "thief")] == [0, 33, 40]
    assert hire(made.fight().play("rest"), "ogre-bodyguard").paid == 40


@pytest.mark.parametrize(("face", "fee"), [(3, 65), (4, 33)])
def test_underground_contacts_halve_a_fee_on_4_or_more(face, fee):
    made = band("undead", "vampire")
    made["vampire"].skills.append("underground-contacts")
    hire(made, "necromancer")
    assert made.settle_dues(face).settle_dues().gold == 100 - fee
