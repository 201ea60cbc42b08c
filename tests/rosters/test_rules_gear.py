"""What equipment, mutations and the like do between battles."""

import pytest

from tests.support.scripted_warbands import Band, mercenaries


def carrying(*items, name="champion"):
    band = mercenaries()
    band.give(name, *items)
    return band


@pytest.mark.parametrize(
    ("items", "changes"),
    [
        (["heavy-armour"], {}),
        (["heavy-armour", "shield"], {"M": 3}),
        (["gromril-armour", "shield"], {}),
        (["ithilmar-armour", "shield"], {}),
        (["cloven-hoofs"], {"M": 5}),
        (["blessing-mark-of-nurgle"], {"W": 2}),
        (["blessing-bloated-foulness"], {"W": 2, "T": 4, "M": 3}),
    ],
)
def test_gear_changes_the_profile(items, changes):
    assert carrying(*items).profile("champion") == mercenaries().profile("champion") | changes


@pytest.mark.parametrize(
    "item",
    [
        *["black-lotus", "dark-venom", "blessed-water", "bugmans-ale", "superior-blackpowder", "vodka"],
        *["ball-shot", "chain-shot", "grape-shot"],
    ],
)
def test_supplies_are_asked_about_only_when_carried(item):
    band = carrying(item, item)
    band.give(None, item)
    assert band.fight("Kept it").gear("champion") == ["dagger", item, item]
    assert band.fight("Used it", "Kept it").gear("champion") == ["dagger", item]
    assert band.fight("Used it").fight().gear() == [item]


@pytest.mark.parametrize(
    ("item", "faces", "effects", "changes"),
    [
        ("crimson-shade", (1, 2), ["Addicted to crimson shade"], {}),
        ("crimson-shade", (2, 2), [], {}),
        ("crimson-shade", (6, 5), [], {}),
        ("crimson-shade", (6, 6), ["Quickened"], {"I": 4}),
        ("mandrake-root", (1, 2), ["Wasted by mandrake"], {"T": 2}),
        ("mandrake-root", (2, 2), [], {}),
        ("mad-cap-mushrooms", (1,), ["Stupidity"], {}),
        ("mad-cap-mushrooms", (2,), [], {}),
    ],
)
def test_side_effects_of_drugs(item, faces, effects, changes):
    band = carrying(item).fight("Kept it").fight("Used it", *faces)
    assert (band.effects("champion"), band.gear("champion")) == (effects, ["dagger"])
    assert band.profile("champion") == mercenaries().profile("champion") | changes


def test_an_addict_takes_a_dose_each_battle_or_leaves():
    band = carrying("crimson-shade", "crimson-shade").fight("Used it", 1, 1)
    band.give(None, "crimson-shade")
    for _ in range(2):
        assert band.play("before-battle").fight(3, 4)["champion"].alive
    assert not band.play("before-battle")["champion"].alive


@pytest.mark.parametrize(("face", "kept"), [(3, False), (4, True)])
def test_a_downed_leader_may_ruin_his_silks(face, kept):
    band = carrying("cathayan-silk-clothes", name="mercenary-captain")
    band.give("champion", "cathayan-silk-clothes")
    band.fight(down=["champion"]).play("injuries", 4, 4)
    band.fight(down=["mercenary-captain"]).play("injuries", face, 4, 4)
    assert ("cathayan-silk-clothes" in band.gear("mercenary-captain")) == kept


@pytest.mark.parametrize("dog", ["wardog", "baby-cold-one"])
def test_a_downed_wardog_dies_on_1_or_2(dog):
    band = carrying(dog)
    band.give(None, dog)
    band.fight().play("injuries", "It came through").fight().play("injuries", "It went out of action", 3)
    assert dog in band.gear("champion")
    assert dog not in band.fight().play("injuries", "It went out of action", 2).gear("champion")


def test_a_tome_teaches_a_wizard_or_a_student_of_arcane_lore():
    band = Band("undead", "vampire", "necromancer")
    band.play("read-the-tome", "necromancer", 2, item=band.give(None, "tome-of-magic"))
    assert (band.offered(0), band["necromancer"].spells) == (["necromancer", "Nobody yet"], ["necromancy-2"])
    band["vampire"].skills.append("arcane-lore")
    band.play("read-the-tome", "vampire", 3, item=band.give(None, "tome-of-magic"))
    assert (band["vampire"].spells, band.gear()) == (["lesser-magic-3"], [])


def test_a_tome_that_nobody_can_read_is_kept():
    band = mercenaries()
    assert band.play("read-the-tome", item=band.give(None, "tome-of-magic")).gear() == ["tome-of-magic"]


def test_the_liber_bubonicus_teaches_once():
    band = Band("clan-pestilens", "plague-priest", "pestilens-sorcerer")
    band.play("read-the-liber", "pestilens-sorcerer", 4, item=band.give(None, "liber-bubonicus"))
    band.play("read-the-liber", item=band.give(None, "liber-bubonicus"))
    assert (band["pestilens-sorcerer"].spells, band.gear()) == (["horned-rat-4"], ["liber-bubonicus"])


def test_a_master_of_poisons_brews_in_place_of_a_search():
    band = Band("dark-elves", "high-born")
    band["high-born"].skills.append("dark-elf-master-of-poisons")
    [brew] = band.fight().play("before-battle", 6).roster.effects
    assert "2 doses" in brew.text
    assert not band.fight().play("before-battle", 2).roster.effects
    assert not band.fight().play("buy", 1, 1, wanted="lucky-charm").play("before-battle").roster.effects


def test_an_heirloom_is_half_price_and_costs_half_again_to_replace():
    band, captain = Band("kislevites", "druzhina-captain"), "druzhina-captain"
    band.give(captain, "sword", paid=10)
    band.give(captain, "heavy-armour", paid=50)
    assert band.sheet.total("founding_rebate") == 25
    assert band.fight().play("rest").effects(captain) == ["Family heirloom"]
    band.fight(down=[captain]).play("injuries rest before-battle", 3, 6)
    band.give(captain, "sword", paid=10)
    assert band.fight().play("rest before-battle").effects(captain) == ["Family heirloom", "Lost heirloom"]
    band.give(captain, "heavy-armour", paid=50)
    assert (band.play("before-battle", "Pay 25 gold").effects(captain), band.gold) == (["Family heirloom"], 75)
