"""The odds of one attack. The first five cases are the worked examples of the rules."""

from fractions import Fraction

import pytest

from rosters.combat.attack import Attack, Combatant
from rosters.combat.odds import chances
from tests.support.scripted_warbands import Band, mordheim

STATES = mordheim().battle_screen.states


def model(*gear, band="reikland", kind="warrior", skills=(), lost=0, state="", **scores):
    made = Band(band, kind)
    made.roster.items.clear()
    made[kind].profile |= scores
    made[kind].skills += skills
    for item in gear:
        made.give(kind, item)
    return Combatant(made.sheet, made[kind], lost, STATES.get(state))


def attack(attacker, target, *given, weapon=0):
    return Attack(attacker, attacker.weapons(mordheim().combat)[weapon], target, given)


def out(*arguments, **more):
    return chances(attack(*arguments, **more).needs()).out


DWARF = {"band": "dwarf-treasure-hunters", "kind": "clansman"}


@pytest.mark.parametrize(
    ("attacker", "target", "given", "needs", "fractions"),
    [
        (model("sword"), model(), [], (4, 4, 7), "1/2 1/4 1/4 1/9"),
        (model("axe", WS=4, S=4), model("heavy-armour", "shield", "sword"), [], (3, 3, 6), "1/2 1/3 31/108 119/972"),
        (model("dagger"), model("light-armour", **DWARF), [], (4, 5, 5), "1/2 1/6 7/54 43/972"),
        (model("bow", BS=4), model(T=5), ["moved", "cover"], (5, 6, 7), "1/3 1/18 1/18 1/54"),
        (model("handgun", BS=4), model("heavy-armour", T=4, W=2), ["cover"], (4, 4, 7), "1/2 1/4 1/4 1/27"),
    ],
)
def test_the_worked_examples(attacker, target, given, needs, fractions):
    found = attack(attacker, target, *given, weapon=-1).needs()
    assert (found.hit, found.wound, found.save) == needs
    assert list(vars(chances(found)).values()) == list(map(Fraction, fractions.split()))


@pytest.mark.parametrize(
    ("skill", "theirs", "needed"), [(1, 3, 5), (2, 4, 4), (2, 5, 5), (4, 3, 3), (10, 10, 4), (3, 0, 0)]
)
def test_to_hit_in_close_combat(skill, theirs, needed):
    assert attack(model("sword", WS=skill), model(WS=theirs)).needs().hit == needed


@pytest.mark.parametrize(("strength", "toughness", "needed"), [(1, 4, 6), (1, 5, 7), (2, 5, 6), (5, 3, 2), (10, 9, 3)])
def test_to_wound(strength, toughness, needed):
    assert attack(model("sword", S=strength), model(T=toughness)).needs().wound == needed


def test_a_1_always_misses_and_a_7_cannot_be_rolled():
    assert attack(model("bow", BS=8), model(), weapon=-1).needs().hit == 2
    assert out(model("bow", BS=2), model(), "moved", "cover", weapon=-1) == 0


def test_a_sword_and_buckler_parry_twice_two_swords_once_and_nothing_parries_double_strength():
    tries = [attack(model("sword"), model(*gear)).needs().parries for gear in (["sword", "buckler"], ["sword"] * 2, [])]
    assert tries == [2, 1, 0]
    assert attack(model("sword", S=6), model("sword")).needs().parries == 0


def test_the_fallen_are_hit_without_a_roll_but_shot_at_as_usual():
    assert out(model("sword"), model("sword", state="knocked-down")) == Fraction(1, 2)
    assert out(model("dagger"), model("gromril-armour", state="stunned")) == 1
    assert out(model("bow"), model(state="stunned"), weapon=-1) == Fraction(1, 9)


def test_wounds_that_are_gone_count():
    assert out(model("sword"), model(W=3)) == 0
    assert out(model("sword"), model(W=3, lost=2)) == Fraction(1, 9)


def test_a_flail_has_its_strength_only_in_the_first_round():
    assert [attack(model("flail"), model(), *given).strength for given in (["charging"], [])] == [5, 3]


def test_hatred_rerolls_misses_against_the_hated_in_the_first_round():
    dwarf, orc = model("axe", **DWARF), model(band="orc-mob", kind="orc-boy")
    hits = [
        chances(attack(dwarf, *rest).needs()).hit for rest in ([orc, "first_round"], [orc], [model(), "first_round"])
    ]
    assert hits == [Fraction(8, 9), Fraction(2, 3), Fraction(2, 3)]


def test_it_names_what_it_counted_and_what_it_did_not():
    found = attack(
        model("club-mace-hammer", skills=["mighty-blow", "leap", "streetwise"]), model(skills=["step-aside"])
    )
    assert (found.counted, found.not_counted) == (["Mighty Blow", "Step Aside"], ["Leap", "Concussion"])
    assert chances(found.needs()).wound == Fraction(1, 2) * Fraction(2, 3) * Fraction(2, 3)


def test_a_pistol_also_serves_in_close_combat_and_an_animal_needs_no_weapon():
    assert [each.name for each in model("sword", "pistol").weapons(mordheim().combat) if not each.shoots] == [
        *["Sword", "Pistol, in close combat"]
    ]
    assert attack(model(band="witch-hunters", kind="warhound"), model()).strength == 4
    unarmed = attack(model(), model())
    assert (unarmed.strength, unarmed.needs().save) == (2, 6)


def test_scaly_skin_saves_on_6_against_any_strength():
    saurus = model(band="lizardmen", kind="saurus-brave")
    assert [attack(model("sword", S=strength), saurus).needs().save for strength in (3, 7)] == [5, 6]
