import pytest

from campaign.engine.errors import Refused
from events.rules import realms
from events.rules.forces import armies, corrections
from events.rules.forces.units import Pick, Typed
from events.terrain.hexes import Hex
from tests.events.rules.table import BLUE, GREEN, RED

CITY = Hex(1, 1)


def test_a_realm_starts_with_3000_points_a_city_and_a_fort(t):
    assert t.world.realms[RED].points == 3000
    assert armies.muster_places(t.rules, t.land, t.world, RED) == [CITY, (2, 1)]
    t.do(realms.found_realm, GREEN, "Green")
    with pytest.raises(Refused, match="no starting place left"):
        t.do(realms.found_realm, "fourth", "Fourth")


def test_units_are_priced_from_the_pack_or_as_typed(t):
    recruits = [
        Pick("chaos-warriors", 10, ["shields", "champion", "standard", "musician"]),
        Pick("knights", 5),
        Pick("captain", 1, items=["sword-of-might"]),
        Typed("Pegasus Knights", "special", 3, 55, strength=2, movement="flying", extra=20),
    ]
    t.do(armies.raise_army, RED, "First", CITY, recruits)
    [army] = t.world.armies.values()
    assert [unit.points for unit in army.units] == [180, 115, 70, 185]
    assert (army.strength, t.world.realms[RED].points) == (27, 2450)
    t.do(armies.enlarge, RED, army.id, army.units[0].id, 2)
    t.do(armies.dismiss, RED, army.id, army.units[1].id)
    assert t.world.realms[RED].points == 2450 - 30 + 115
    t.begin()
    t.do(armies.dismiss, RED, army.id, army.units[0].id)
    assert t.world.realms[RED].points == 2535


@pytest.mark.parametrize(
    ("name", "at", "recruit", "why"),
    [
        ("A", CITY, Pick("knights", 131), "costs 3,013 points"),
        ("A", Hex(22, 17), Pick("knights", 5), "your own settlements"),
        (" ", CITY, Pick("knights", 5), "name is missing"),
        ("A" * 61, CITY, Pick("knights", 5), "at most 60"),
        ("A", CITY, Pick("dragons", 5), "not among the troops"),
        ("A", CITY, Pick("knights", 0), "from 1 to 500"),
        ("A", CITY, Pick("knights", 5, ["wings"]), "cannot have"),
        ("A", CITY, Typed("Elves", "core", 5, -8), "points a model"),
        ("A", CITY, Typed("Elves", "elite", 5, 8), "its tier"),
        ("A", CITY, Typed("Elves\x00", "core", 5, 8), "control characters"),
    ],
)
def test_a_bad_army_is_refused(t, name, at, recruit, why):
    with pytest.raises(Refused, match=why):
        t.do(armies.raise_army, RED, name, at, [recruit])


def test_splitting_and_merging_keep_every_model_and_point(t):
    army = t.army(RED, 5, 5, 30, 10, extra=25)
    first, second = (unit.id for unit in army.units)
    t.do(armies.split, RED, army.id, {first: 12, second: 10}, "Wing")
    wing = t.world.armies_of(RED)[1]
    assert [(each.strength, each.points) for each in (army, wing)] == [(18, 205), (22, 245)]
    t.do(armies.merge, RED, army.id, wing.id)
    assert [(unit.models, unit.points) for unit in wing.units] == [(30, 325), (10, 125)]
    assert t.world.armies_of(RED) == [wing]


def test_what_cannot_be_rearranged(t):
    army, apart, hungry = t.army(RED, 5, 5), t.army(RED, 5, 6), t.army(RED, 9, 9)
    hungry.hungry = 1
    for act, args, why in (
        (armies.split, (army.id, {army.units[0].id: 0}, "None"), "some of it must leave"),
        (armies.split, (army.id, {army.units[0].id: 31}, "Too many"), "from 0 to 30"),
        (armies.merge, (army.id, apart.id), "same hex"),
        (armies.merge, (army.id, army.id), "same hex"),
        (armies.set_garrison, (army.id, True), "not in one of your settlements"),
        (armies.recruit, (hungry.id, [Pick("archers", 10)]), "out of supply"),
    ):
        with pytest.raises(Refused, match=why):
            t.do(act, RED, *args)


def test_an_item_is_handed_on_and_the_organiser_corrects(t):
    army = t.army(BLUE, 5, 5, 10, 10)
    giver, taker = army.units
    giver.items = ["War Banner"]
    t.do(armies.hand_item, BLUE, army.id, "War Banner", taker.id)
    t.do(corrections.correct_army, army.id, Hex(6, 6), {giver.id: 0})
    assert (army.at, army.units, taker.items) == ((6, 6), [taker], ["War Banner"])


def test_a_new_map_seats_realms_and_their_armies_afresh(t):
    army = t.army(RED, 1, 1)
    t.land.starts.reverse()
    t.do(realms.seat_realms)
    assert (army.at, t.holder(Hex(22, 1)), t.holder(CITY)) == ((22, 1), RED, None)
