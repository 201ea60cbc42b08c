import pytest

from events.rules import realms
from tests.events.rules.episodes import NURGLE, rise
from tests.events.rules.table import BLUE, GREEN, RED, sizes


def test_it_rises_in_the_nearest_settlement_that_no_realm_started_with(t):
    t.site("mine", 2, 2)
    near, far = t.site("town", 6, 6), t.site("city", 9, 9)
    t.begin(43, (1, 1), rest=1)
    assert (t.holder(near), t.holder(far), t.holder(t.land.starts[0].city)) == ("cult", None, RED)


def test_with_only_starting_landmarks_it_does_not_rise(t):
    t.do(realms.found_realm, GREEN, "Green")
    t.begin(43)
    assert t.world.armies == t.world.markers == {}


def test_the_smallest_forces_keep_their_minimum_sizes(t):
    rise(t)
    [defenders], [raiders] = t.others("defenders"), t.others("raiders")
    horse = [("marauder-horsemen", 5), ("warhounds", 5), ("plaguebearers", 10)]
    leaders = [("exalted-champion", 1), ("sorcerer", 1)]
    assert sizes(defenders.units) == [*leaders, ("chaos-warriors", 10), ("marauders", 10), *horse, ("spawn", 1)]
    assert sizes(raiders.units) == [*[("chaos-warriors", 10)] * 2, *[("marauders", 10)] * 2, *horse]
    assert [unit.points for unit in defenders.units] == [146, 160, 230, 80, 92, 30, 160, 75]


def test_the_largest_forces(t):
    rise(t, rest=6)
    assert [unit.models for unit in t.others("defenders")[0].units] == [1, 1, 24, *[30] * 6, 18, 18, 24, 1]
    assert [unit.models for unit in t.others("raiders")[0].units] == [*[18] * 14, 12, 12, 18]


def test_marauders_have_a_champion_from_twenty_at_home_and_fifteen_on_a_raid(t):
    t.site("fort", 11, 9)
    defenders = [*[1] * 4, 2, 4, 4, 4, 4, 3, *[4] * 5, *[1] * 10]
    t.begin(43, dice=[NURGLE, *defenders, *[1] * 6, 1, 1, 5, 5, 4, 5, 5, 5], rest=1)
    marauders = [unit for army in t.world.armies.values() for unit in army.units if unit.troop == "marauders"]
    assert [(unit.models, "Champion" in unit.notes) for unit in marauders] == [
        (19, False),
        (20, True),
        (14, False),
        (15, True),
    ]


@pytest.mark.parametrize(
    ("face", "mark", "daemons", "lore"),
    [
        (1, "Chaos Undivided", "plaguebearers", "Death"),
        (2, "Chaos Undivided", "plaguebearers", "Death"),
        (3, "Nurgle", "plaguebearers", "Nurgle"),
        (4, "Khorne", "bloodletters", "Death"),
        (5, "Tzeentch", "horrors", "Tzeentch"),
        (6, "Slaanesh", "daemonettes", "Slaanesh"),
    ],
)
def test_the_mark(t, face, mark, daemons, lore):
    rise(t, face)
    [defenders], [raiders] = t.others("defenders"), t.others("raiders")
    assert defenders.units[1].notes == f"Level 2, Mark of {mark}, Lore of {lore}"
    assert (raiders.units[-1].troop, raiders.units[0].notes.endswith(mark)) == (daemons, True)


@pytest.mark.parametrize("wins", [False, True])
def test_in_a_realms_town_it_must_be_fought_inside_the_walls(t, wins):
    town, army = t.site("town", 11, 9, RED), t.army(RED, 11, 9)
    army.garrison = True
    t.begin(43, rest=1)
    assert (t.holder(town), t.others("raiders")) == (RED, [])
    t.move()
    assert "not a siege" in t.task("battle").notes[0]
    t.fight(army if wins else t.others("defenders")[0])
    t.end()
    t.begin(rest=1)
    assert (t.holder(town), len(t.others("raiders")), len(t.world.markers)) == ((RED, 0, 0) if wins else ("cult", 1, 1))


def test_raiders_pass_forts_convert_the_nearest_town_and_march_on(t):
    fort, near, far = t.site("fort", 11, 7), t.site("town", 11, 12), t.site("city", 11, 16)
    rise(t)
    [raiders] = t.others("raiders")
    t.finish()
    assert (raiders.at, t.holder(near), t.holder(fort)) == (near, "cult", None)
    t.begin()
    t.finish()
    assert (t.holder(far), t.others("raiders"), len(t.others("defenders"))) == ("cult", [raiders], 3)


def test_a_second_rising_has_the_same_mark_and_no_second_party(t):
    rise(t)
    t.finish()
    t.site("fort", 3, 15)
    t.begin(43, (3, 15), rest=6)
    assert len(t.others("raiders")) == 1
    assert [army.units[-2].troop for army in t.others("defenders")] == ["plaguebearers"] * 2


def test_beaten_raiders_go_home_disband_and_form_again_next_turn(t):
    town, army = t.site("town", 11, 13, BLUE), t.army(BLUE, 11, 13)
    army.garrison = True
    rise(t)
    [raiders] = t.others("raiders")
    t.move()
    assert "not a siege" in t.task("battle").notes[0]
    t.fight(army)
    t.end()
    assert (raiders.at, t.holder(town)) == ((11, 12), BLUE)
    t.begin()
    t.finish()
    assert t.others("raiders") == []
    t.begin(rest=2)
    assert [(each.at, each.returning) for each in t.others("raiders")] == [((11, 9), False)]


def test_raiders_fight_an_army_in_their_way_and_do_not_pursue(t):
    town, army = t.site("town", 11, 14, BLUE), t.army(RED, 11, 11)
    rise(t)
    t.move()
    assert "do not pursue" in t.task("battle").notes[0]
    t.fight(t.others("raiders")[0])
    t.end()
    t.begin()
    t.finish()
    assert (t.holder(town), army.strength) == ("cult", 30)


def test_taking_its_last_settlement_by_siege_ends_it(t):
    army = t.army(RED, 11, 14)
    seat = rise(t)
    t.order(army, *seat)
    t.finish()
    t.begin()
    t.move(rest=1)
    assert t.task("battle").notes == ["Fight this with the full siege rules."]
    t.fight(army)
    t.end()
    assert (t.holder(seat), list(t.world.armies), t.world.markers) == (RED, [army.id], {})
