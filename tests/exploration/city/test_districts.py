"""The map's districts and what a foothold in each gives."""

from functools import cache

import pytest

from exploration.city.operations import BENEFIT, give_benefits
from rosters.rules import market, outfitting, recruiting
from tests.rosters.test_switches import house
from tests.support.scripted_warbands import Band

# G is a gate, H is hard fought, and W pays its winner. Each link is given from both ends.
MAP = """
west-gate G: raven-barracks memorial-gardens artisan-quarter dwarven-district
river-gate G: statue-of-count-gotthard quayside great-library
east-gate G: temple-of-sigmar city-hall sages-hall
south-gate G: temple-of-morr the-rock amphitheatre poor-quarter
artisan-quarter: dwarven-district west-gate memorial-gardens steinhardts-palace executioners-square gaol
steinhardts-palace W: artisan-quarter memorial-gardens rich-quarter middle-bridge executioners-square
dwarven-district: west-gate artisan-quarter gaol
executioners-square HW: artisan-quarter steinhardts-palace middle-bridge temple-of-morr cemetery
memorial-gardens: west-gate raven-barracks rich-quarter steinhardts-palace artisan-quarter
raven-barracks: west-gate statue-of-count-gotthard rich-quarter memorial-gardens
rich-quarter HW: raven-barracks statue-of-count-gotthard middle-bridge steinhardts-palace memorial-gardens
statue-of-count-gotthard H: raven-barracks rich-quarter middle-bridge river-gate
temple-of-morr: cemetery executioners-square south-gate
cemetery HW: gaol executioners-square temple-of-morr
gaol HW: dwarven-district artisan-quarter cemetery
amphitheatre: the-rock middle-bridge merchants-quarter market-square the-pit poor-quarter south-gate
city-hall H: market-square great-library temple-of-sigmar east-gate the-pit
clock-tower HW: poor-quarter the-pit sages-hall
fence-alley H: merchants-quarter quayside market-square
little-moot: great-library temple-of-sigmar
merchants-quarter W: middle-bridge quayside fence-alley market-square amphitheatre
market-square HW: merchants-quarter fence-alley city-hall the-pit amphitheatre
poor-quarter H: south-gate amphitheatre the-pit clock-tower
quayside: river-gate great-library fence-alley merchants-quarter
sages-hall: the-pit east-gate clock-tower
temple-of-sigmar: city-hall great-library little-moot east-gate
great-library: quayside river-gate little-moot temple-of-sigmar city-hall
the-pit HW: amphitheatre market-square city-hall sages-hall clock-tower poor-quarter
middle-bridge HW: steinhardts-palace rich-quarter statue-of-count-gotthard merchants-quarter amphitheatre \
the-rock executioners-square
the-rock W: middle-bridge amphitheatre south-gate
"""
GATES = ["west-gate", "river-gate", "east-gate", "south-gate"]
HALF_PRICE = {
    "artisan-quarter": "cathayan-silk-clothes hunting-arrows lantern net rope-and-hook superior-blackpowder",
    "steinhardts-palace": "horse warhorse wardog",
    "dwarven-district": "bugmans-ale gromril-armour gromril-sword",
    "amphitheatre": "net",
    "fence-alley": "black-lotus dark-venom crimson-shade mandrake-root mad-cap-mushrooms",
    "little-moot": "halfling-cookbook",
    "merchants-quarter": "elf-bow elven-cloak ithilmar-armour ithilmar-sword",
    "sages-hall": "tome-of-magic",
    "great-library": "halfling-cookbook holy-tome mordheim-map tome-of-magic",
}


@cache
def city():
    return house({"city-map": {}})


def holding(district, *fighters, kind="reikland", **purse):
    band = Band(kind, *fighters or ("mercenary-captain", "champion"), pack=city(), **purse)
    give_benefits(band.sheet, {BENEFIT + id: city().districts[id].benefit for id in district.split()})
    return band


def hurt(district, *answers):
    return holding(district).fight(down=["champion"]).play("injuries", *answers)


def fee(band, type_id):
    return recruiting.fee(band.sheet, type_id, band.sheet.fighter_type(type_id))


def test_the_marks_and_links():
    districts, found = city().districts, {}
    for id, each in districts.items():
        marks = "G" * each.gate + "H" * each.hard_fought + "W" * bool(each.winnings)
        found[f"{id} {marks}".strip()] = {*each.links, *(other for other in districts if id in districts[other].links)}
    rows = (line.split(": ") for line in MAP.strip().splitlines())
    assert found == {name: set(links.split()) for name, links in rows}
    assert (len(found), sum(map(len, found.values()))) == (30, 2 * 63)


@pytest.mark.parametrize(("district", "items"), HALF_PRICE.items())
def test_half_prices_round_down(district, items):
    sheet = holding(district).sheet
    assert set(items.split()) <= city().items.keys()
    assert {market.discounted(sheet, item, 35) for item in items.split()} == {17}
    assert market.discounted(sheet, "sword", 35) == 35


def test_a_rare_item_still_needs_its_roll_and_two_halves_are_one():
    band = holding("artisan-quarter amphitheatre merchants-quarter").fight()
    assert outfitting.ware(band.sheet, band["champion"], "net").price == 2
    assert band.play("buy", "champion", 5, 6, wanted="elf-bow").gear() == []
    assert band.play("buy", 6, 6, 1, 2, 3, "Buy Elf bow", wanted="elf-bow").gold == 100 - 41 // 2


@pytest.mark.parametrize(
    ("district", "hireling", "usual"),
    [
        ("steinhardts-palace", "freelancer", 50),
        ("dwarven-district", "dwarf-troll-slayer", 25),
        ("raven-barracks", "ogre-bodyguard", 80),
        ("gaol", "gaoler", 30),
        ("amphitheatre", "pit-fighter", 30),
        ("little-moot", "halfling-scout", 15),
        ("merchants-quarter", "elf-ranger", 40),
        ("sages-hall", "warlock", 30),
    ],
)
def test_half_fees(district, hireling, usual):
    assert (fee(holding("quayside"), hireling), fee(holding(district), hireling)) == (usual, usual // 2)
    assert fee(holding(district), "champion") == 35


@pytest.mark.parametrize("gate", GATES)
def test_at_a_gate_luthor_is_found_with_no_roll_for_half_his_fee(gate):
    band, luthor = holding(gate).fight(), {"kind": "candidate", "id": "luthor-wolfenbaum"}
    band.play("seek", ["champion"], "Pay 30 gold", candidate=luthor)
    assert band.gold == 70 and band.roster.living[-1].type == "luthor-wolfenbaum"


@pytest.mark.parametrize("district", ["executioners-square", "poor-quarter"])
def test_one_more_exploration_die(district):
    assert holding(district).fight().play("explore", 3, 4, 5).treasure == 3


def test_the_city_hall_moves_a_die():
    band = holding("city-hall").fight().play("explore", 2, 3, "Turn a 2 to a 1")
    assert band.treasure == 1


@pytest.mark.parametrize(
    ("district", "kind", "group", "suits"),
    [
        ("quayside", "reikland", "warrior", True),
        ("quayside", "skaven", "verminkin", False),
        ("memorial-gardens", "skaven", "verminkin", True),
        ("memorial-gardens", "reikland", "warrior", False),
    ],
)
def test_a_third_die_of_veterans(district, kind, group, suits):
    band = holding(district, group, kind=kind).play("veterans", 1, 1, *[3] * suits)
    band[group].experience, band[group].advances = 5, 2
    assert bool(recruiting.reinforcement(band.sheet, band[group]).closed) != suits
    if suits:
        recruiting.enlarge(band.sheet, band[group])
        assert "they have 0 left" in recruiting.reinforcement(band.sheet, band[group]).closed


@pytest.mark.parametrize(("item", "paid", "gets"), [("sword", 10, 10), ("light-armour", 20, 20), ("lantern", 10, 5)])
def test_the_raven_barracks_pay_what_was_paid(item, paid, gets):
    band = holding("raven-barracks", gold=0)
    assert band.play("sell-item", item=band.give(None, item, paid=paid)).gold == gets


@pytest.mark.parametrize("district", ["rich-quarter", "clock-tower"])
def test_locations_yield_their_most(district):
    assert holding(district, gold=0).fight().play("encounter", 2, multiple="2 2").gold == 6  # the Shop's D6
    assert holding(district, gold=0).fight().play("encounter", multiple="6 6").gold == 6  # the Ruined Hovels' D6
    assert holding(district, gold=0).fight().play("encounter", multiple="5 5 5").gold == 12  # the Market Hall's 2D6


def test_the_statue_heartens_only_the_leader():
    band = holding("statue-of-count-gotthard")
    assert [band.profile(name)["Ld"] for name in ("mercenary-captain", "champion")] == [9, 7]


def test_the_temple_of_morr():
    assert [hurt("temple-of-morr", 1, 5, face)["champion"].alive for face in (4, 5)] == [False, True]
    assert hurt("temple-of-morr", 2, 2).effects("champion") == ["Leg wound"]


def test_the_temple_of_sigmar():
    assert [hurt("temple-of-sigmar", 2, 2, face).effects("champion") for face in (4, 5)] == [["Leg wound"], []]
    assert not hurt("temple-of-sigmar", 3, 5, 6).absent("champion")
    assert hurt("temple-of-sigmar", 3, 6).gear("champion") == []
    assert not hurt("temple-of-sigmar", 1, 5)["champion"].alive


def test_the_cemetery():
    undead, living = holding("cemetery", "vampire", kind="undead"), holding("cemetery")
    assert [fee(undead, each) for each in ("zombie", "ghoul", "dreg")] == [10, 30, 20]
    assert "immune to fear" in living.roster.effects[0].text


def test_the_gaol_frees_a_captive():
    band = hurt("gaol", 6, 1)
    assert not band.errands and not band.absent("champion")


def test_the_amphitheatre_always_wins_in_the_pits():
    band = hurt("amphitheatre", 6, 5).play("settle")
    assert (band.gold, band["champion"].experience) == (150, 8 + 2)


def test_the_market_square_adds_two_to_a_search():
    assert holding("market-square").fight().play("buy", "champion", 2, 3, wanted="handgun").gear() == []
    assert holding("market-square").fight().play("buy", "champion", 3, 3, "Buy Handgun", wanted="handgun").gear()


def test_the_sages_hall_chooses_spells():
    band = holding("sages-hall", "necromancer", kind="undead").settle_dues("Spell of Doom")
    assert [city().lores["necromancy"].spells[id].name for id in band["necromancer"].spells] == ["Spell of Doom"]


def test_the_pit():
    def descend(band, hero, *faces):
        return band.fight().play("explore", 1, 1, "Send a Hero into the Pit", hero, *faces)

    assert not descend(holding("the-pit"), "champion", 2)["champion"].alive
    assert descend(holding("the-pit"), "champion", 3, 4).treasure == 1 + 5
    assert descend(holding("the-pit", "magister", "mutant", kind="possessed"), "mutant", 3).treasure == 1 + 7


def test_the_rock_pays_a_fifth_more():
    assert holding("the-rock", gold=0, treasure=1).play("sell", "Sell 1").gold == 54
