"""The location roll."""

from campaign.engine.expressions.parsing import Expression
from events.rules.movement.ground import open_near
from events.rules.scene import MapScene, dice
from events.rules.schema import MapRules
from events.terrain.hexes import Grid, Hex


def location_dice(rules: MapRules, grid: Grid) -> tuple[Expression, Expression]:
    """The pack's for a map of this size. Failing that, two dice a side that reach every hex and favour the middle."""
    for location in rules.locations.values():
        if (location.columns, location.rows) == grid:
            return location.across, location.down
    across, down = (dice(f"D{side // 2 + 1}+D{(side + 1) // 2}-1") for side in grid)
    return across, down


def roll_location(scene: MapScene) -> Hex:
    across, down = location_dice(scene.rules, scene.land.grid)
    return scene.land.grid.clamp(Hex(scene.amount(across, "Column"), scene.amount(down, "Row")))


def open_place(scene: MapScene) -> Hex:
    """The event's hex, moved if need be to where an army may stand."""
    rolled = scene.place
    scene.event_at = at = open_near(scene.rules, scene.land, scene.world, rolled)
    if at != rolled:
        scene.say(f"{scene.where(rolled)} is closed to armies, so the nearest open hex is used.")
    return at
