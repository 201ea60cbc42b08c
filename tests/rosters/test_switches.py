"""Each ready-made house rule takes effect. They are all on at once, which shows too that they combine."""

from functools import cache

import pytest
from django.conf import settings

from campaign.engine.errors import PackError
from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from campaign.packs.checking import check_pack
from rosters.combat.attack import Attack, Combatant
from rosters.rules import legality, market, outfitting, recruiting
from rosters.rules.state import Item
from tests.support.scripted_warbands import Band, mordheim

PICKED = {"warbands": ["skaven"], "hired-swords": ["warlock"], "dramatis-personae": ["veskit"], "items": ["tentacle"]}
FILLED = {"starting-gold": {"gold": "700"}, "most-heroes": {"heroes": "4"}, "largest-size": {"warriors": "10"}}
FILLED |= {"new-skill": {"skill": "Headbutt", "rule": "One more attack."}, "retiring": {"rating": "100"}}
FILLED |= {id: {"rule": f"Our {id}."} for id in ("critical-hits", "parries", "helmets", "miscasts")}


def layers(*ids):
    return [parse_files(read_folder(settings.ASSETS / "fixtures" / id)) for id in ids]


def house(switched_on, *packs, **edits):
    return build_pack([*layers(*packs or ["mordheim"]), {"amends": "mordheim", "switched_on": switched_on} | edits])


@cache
def all_on(*packs):
    on = {id: {"picked": PICKED.get(id, []), "filled": FILLED.get(id, {})} for id in mordheim().switches}
    return house(on, *packs)


def band(*fighters, kind="reikland", **purse):
    return Band(kind, *fighters or ("mercenary-captain", "champion", ("warrior", 2)), pack=all_on(), **purse)


@pytest.mark.parametrize("packs", [(), ("mordheim", "empire-in-flames"), ("mordheim", "lustria")])
def test_all_of_them_together_have_no_fault(packs):
    assert check_pack(all_on(*packs)) == [] and len(all_on(*packs).in_force) == len(mordheim().switches)


def test_wyrdcry_has_its_own():
    rules = house({"starting-gold": {"filled": {"gold": "800"}}, "warbands": {"picked": ["undead"]}}, "wyrdcry")
    assert {kind.purse["gold"] for kind in rules.warbands.values()} == {800} and rules.warbands["undead"].banned


def test_gold_and_caps():
    bands = all_on().warbands
    assert (bands["reikland"].purse["gold"], bands["marienburg"].purse["gold"]) == (700, 800)
    assert {(kind.max_heroes, kind.max_size) for kind in bands.values()} == {(4, 10)}


def test_a_ban_stops_new_ones_and_leaves_those_that_there_are():
    made = band("mercenary-captain", "champion", "warrior", "warlock")
    assert {"warlock", "veskit"}.isdisjoint(each.type for each in recruiting.recruits(made.sheet))
    assert not legality.breaches(made.sheet)
    cult = band("magister", "mutant", kind="possessed")
    cult.roster.status = "draft"
    assert not outfitting.ware(cult.sheet, cult["mutant"], "tentacle")
    assert outfitting.ware(cult.sheet, cult["mutant"], "great-claw")


@pytest.mark.parametrize(
    ("item", "price"),
    [("light-armour", 10), ("heavy-armour", 25), ("shield", 3), ("pistol", 10), ("club-mace-hammer", 5), ("sword", 10)],
)
def test_prices_change_on_the_lists_and_at_the_trading_post(item, price):
    made = band()
    assert market.listing(made.sheet, made["champion"], item).cost == market.offer_of(made.sheet, item).cost == price


def test_a_third_off_is_rounded_up():
    assert all_on().items["handgun"].cost == 24


def test_gear():
    items, lists = all_on().items, all_on().equipment_lists.values()
    assert (items["sling"].strength, items["sling"].range, items["short-bow"].range) == (2, "16", "20")
    assert all(("simple-club" in each) == ("club-mace-hammer" in each) for each in lists)
    assert (items["simple-club"].cost, items["simple-club"].keywords) == (3, [])
    assert "house-spear" in items["spear"].keywords and "strike-first" not in items["spear"].keywords


@pytest.mark.parametrize(
    ("weapon", "guard", "save", "out_on"),
    [("sword", "shield", 5, 5), ("sword", "buckler", 6, 5), ("bow", "shield", 6, 5), ("handgun", "buckler", 7, 4)],
)
def test_shields_and_handguns_change_the_odds(weapon, guard, save, out_on):
    made = band()
    made.give("champion", weapon)
    made.give("warrior", guard)
    attacker, target = (Combatant(made.sheet, made[name]) for name in ("champion", "warrior"))
    [arm] = [each for each in attacker.weapons(all_on().combat) if each.id == weapon]
    needs = Attack(attacker, arm, target, []).needs()
    assert (needs.save, needs.out_on) == (save, out_on)


def test_limits_on_charms_and_missile_weapons():
    made = band()
    for item, name in (("lucky-charm", "champion"), ("bow", "warrior")):
        assert not legality.why_not_carry(made.sheet, made[name], Item("", item, item))
        made.give(name, item)
        assert "House rule" in legality.why_not_carry(made.sheet, made["mercenary-captain"], Item("", item, item))


def test_a_new_skill_is_open_to_every_hero():
    made = band()
    assert "house" in made.sheet.skill_lists(made["champion"]) and all_on().skills["house-skill"].name == "Headbutt"


def test_a_reminder_goes_to_those_whom_it_concerns():
    made = band("champion", "warrior", "warlock", "youngblood")
    made.give("champion", "sword", "helmet")
    made.give("warrior", "axe")

    def reminded(name):
        names = (rule.name for rule in made.sheet.special_rules(made[name]))
        return {name.removesuffix(" (house rule)") for name in names if "house rule" in name} - {"Critical hits"}

    assert reminded("champion") == {"Two weapons", "Parries", "Helmets"}
    assert reminded("warrior") == {"Two weapons", "One weapon at a time"}
    assert (reminded("warlock"), reminded("youngblood")) == ({"Miscasts"}, set())


@pytest.mark.parametrize(("dice", "alive"), [([5], True), ([4, 1, 2], False), ([4, 1, 3, 1, 4, 1], True)])
def test_armour_saves_against_injury_and_only_11_or_12_kills(dice, alive):
    made = band()
    made.give("champion", "heavy-armour")
    assert made.fight(down=["champion"]).play("injuries", *dice)["champion"].alive == alive


@pytest.mark.parametrize(("face", "stash"), [(4, ["dagger", "sword"]), (3, [])])
def test_a_hero_gives_up_exploring_to_recover_gear(face, stash):
    made = band()
    made.give("champion", "sword")
    made.fight(down=["champion"], won=True).play("injuries house-recover-gear", 1, 1, "Send a Hero", face)
    assert sorted(made.gear()) == stash
    assert len(made.play("house-recover-gear explore", 1).asked[0].sides) == 1


@pytest.mark.parametrize(("treasure", "gold"), [(0, 700 - 60 - 35 - 2 * 25 - 4 * 2), (1, 10)])
def test_a_poor_warband_is_topped_up(treasure, gold):
    assert band(gold=10, treasure=treasure).play("house-top-up").gold == gold


def test_a_warband_retires_at_the_rating():
    made = band()
    assert made.play("house-retire").roster.status == "active"
    made["champion"].experience = 90
    assert made.play("house-retire").roster.status == "retired"


def test_a_share_of_a_price_follows_an_edit_by_hand():
    assert house({"armour-price": {}}, items={"light-armour": {"cost": "30"}}).items["light-armour"].cost == 15


@pytest.mark.parametrize(
    ("on", "edits", "why"),
    [
        ({"slings": {}}, {"items": {"sling": {"range": "12"}}}, "would undo your own edit to Sling"),
        ({"slings": {}}, {"items": {"sling": "(removed)"}}, "no longer fits the items"),
        ({"slings": {"filled": {"range": "far"}}}, {}, "needs a number from 1 to 72"),
        ({"slinks": {}}, {}, "Did you mean “slings”"),
        (
            {"slings": {}, "ours": {}},
            {
                "switches": {
                    "ours": {"name": "Ours", "says": "X", "changes": [{"at": ["items/sling/range"], "number": "9"}]}
                }
            },
            "“Ours” and “Weaker slings” both change Sling",
        ),
    ],
)
def test_what_does_not_combine_says_why(on, edits, why):
    with pytest.raises(PackError, match=why):
        house(on, **edits)
