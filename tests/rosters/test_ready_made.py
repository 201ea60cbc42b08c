"""What a ready-made warband is armed with, under the shipped rules and under house rules."""

from functools import cache
from itertools import count

import pytest
from django.conf import settings

from campaign.engine.packs.layers import REMOVED
from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from campaign.packs.checking import check_pack
from rosters.rules import legality, ready_made
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster


@cache
def mordheim():
    return parse_files(read_folder(settings.SHIPPED_PACKS / "mordheim"))


def rules_with(**sections):
    return build_pack([mordheim(), {"format": "1", "id": "house", "name": "House", "amends": "mordheim", **sections}])


@pytest.fixture(scope="module")
def rules():
    return rules_with()


def made(rules, type_id):
    kind, numbers = rules.warbands[type_id], count()
    roster = Roster("ba5e", "Band", type_id, status="draft", purse=dict(kind.purse), tags=kind.alignments[:1])
    sheet = Sheet(rules, roster, lambda: str(next(numbers)))
    ready_made.fill(sheet)
    assert [str(breach) for breach in legality.breaches(sheet)] == [], type_id
    assert sheet.roster.purse["gold"] >= 0
    return sheet


def bought(sheet, warrior):
    free = sheet.type_of(warrior).items
    return [item.type for item in sheet.roster.gear(warrior) if item.paid or item.type not in free]


def arms_of(sheet, fighter):
    return {id for warrior in sheet.roster.living if warrior.type == fighter for id in bought(sheet, warrior)}


@pytest.mark.parametrize(
    ("warband", "fighter", "weapon"),
    [
        ("reikland", "swordsman", "sword"),
        ("middenheim", "swordsman", "sword"),
        ("marienburg", "swordsman", "sword"),
        ("averlanders", "halfling-scout", "bow"),
        ("dark-elves", "beastmaster", "beastlash"),
        ("dark-elves", "shade", "repeater-crossbow"),
        ("dwarf-treasure-hunters", "troll-slayer", "axe"),
        ("dwarf-treasure-hunters", "thunderer", "crossbow"),
        ("kislevites", "streltsi", "handgun"),
        ("sisters-of-sigmar", "sigmarite-matriarch", "sigmarite-warhammer"),
        ("tileans-miragliano", "warrior", "pike"),
        ("tileans-miragliano", "marksman", "crossbow"),
    ],
)
def test_a_fighter_has_the_weapon_that_his_kind_is_known_for(rules, warband, fighter, weapon):
    assert weapon in arms_of(made(rules, warband), fighter)


def test_each_shipped_list_is_hired_exactly_as_it_is_written(rules):
    for type_id, kind in rules.warbands.items():
        sheet = made(rules, type_id)
        written = [(pattern.type, pattern.items) for pattern in kind.ready_made for _ in range(pattern.count)]
        hired = [
            (warrior.type, bought(sheet, warrior)) for warrior in sheet.roster.living for _ in range(warrior.count)
        ]
        assert hired == written, type_id


def test_henchmen_make_one_group_and_heroes_stand_alone(rules):
    living = made(rules, "reikland").roster.living
    assert [warrior.count for warrior in living if warrior.type in ("champion", "marksman")] == [1, 1, 3]


@pytest.mark.parametrize(("gold", "models"), [(300, range(3, 9)), (600, [15])])
def test_another_purse_makes_a_smaller_or_a_larger_warband(gold, models):
    sheet = made(rules_with(warbands={"reikland": {"purse": {"gold": str(gold)}}}), "reikland")
    assert sheet.size in models and all(bought(sheet, warrior) for warrior in sheet.roster.living)


def test_a_fighter_whose_weapon_is_banned_still_comes_and_gets_another():
    lists = {"mercenary-marksman": {"long-bow": REMOVED}}
    sheet = made(rules_with(items={"long-bow": {"for_sale": "no"}}, equipment_lists=lists), "reikland")
    assert arms_of(sheet, "marksman") == {"bow"}


def test_a_removed_fighter_is_passed_over_but_a_misspelt_one_is_a_fault():
    rules = rules_with(warbands={"reikland": {"fighters": {"champion": REMOVED}}})
    assert check_pack(rules) == [] and made(rules, "reikland").size >= 12
    [fault] = check_pack(rules_with(warbands={"reikland": {"ready_made": [{"type": "marksmen"}]}}))
    assert "Did you mean “marksman”?" in fault.message


def test_a_removed_fighter_is_not_taken_for_a_misspelling_of_his_kin():
    assert check_pack(rules_with(warbands={"carnival-of-chaos": {"fighters": {"plague-bearer": REMOVED}}})) == []


def test_a_type_with_no_list_has_its_warband_worked_out():
    rules = rules_with(warbands={id: {"ready_made": []} for id in mordheim()["warbands"]})
    for type_id, kind in rules.warbands.items():
        sheet = made(rules, type_id)
        # The cheapest Ogre is too dear to fill a gap with.
        assert sheet.roster.purse["gold"] <= kind.purse["gold"] // (3 if "ogre" in kind.tags else 10), type_id
