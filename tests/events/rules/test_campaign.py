"""Whole turns at random, on a generated map."""

from random import Random

from events.rules import realms
from events.rules.movement.ground import impassable
from events.rules.scene import MapScene
from events.rules.state import World
from events.rules.visibility.knowledge import seen_by
from events.simulation import players
from events.terrain.generator import generate
from events.terrain.land import DEFAULT_GRID
from tests.events.rules.table import rules

RESULTS = [43, 21, 12, 15, 16, 34, 41, 44, 31, 13, 14, 35, 24, 51, 11, 44, None, None, None, None]


def test_a_campaign_with_every_event_stays_sound(seed=1):
    chance, pack = Random(seed), rules()
    land, world = generate(str(seed), DEFAULT_GRID, 4, pack.place_names), World("world")
    scene, rolled = MapScene(pack, land, world, lambda sides: rolled.append(sides) or chance.randint(1, sides)), []
    for name in "abcd":
        realms.found_realm(scene, name, name.upper())
        players.muster(scene, name, chance)
    for result in RESULTS:
        rolled.clear()
        reports = players.play_turn(scene, chance, result)
        assert sum(len(line.faces) for report in reports for line in report.lines) == len(rolled)
        assert World.from_records(world.records().items()) == world
        assert world.tasks == {}
        for army in world.armies.values():
            assert army.units and not impassable(pack, land, army.at)
            assert all(unit.living > 0 and unit.models >= 0 and not unit.down for unit in army.units)
        assert {army.realm for army in seen_by(world, "a").armies.values()} <= {"a"}
    assert world.phase == "over"
