"""The location roll."""

from campaign.engine.expressions import Expression
from events.land.hexes import Grid, Hex
from events.rules.game import Game, dice
from events.rules.ground import open_near
from events.rules.schema import MapRules


def location_dice(rules: MapRules, grid: Grid) -> tuple[Expression, Expression]:
    """The pack's for a map of this size. Failing that, two dice a side that reach every hex and favour the middle."""
    for location in rules.locations.values():
        if (location.columns, location.rows) == grid:
            return location.across, location.down
    across, down = (dice(f"D{side // 2 + 1}+D{(side + 1) // 2}-1") for side in grid)
    return across, down


def roll_location(game: Game) -> Hex:
    across, down = location_dice(game.rules, game.land.grid)
    return game.land.grid.clamp(Hex(game.amount(across, "Column"), game.amount(down, "Row")))


def open_place(game: Game) -> Hex:
    """The event's hex, moved if need be to where an army may stand."""
    rolled = game.place
    game.event_at = at = open_near(game.rules, game.land, game.world, rolled)
    if at != rolled:
        game.say(f"{game.where(rolled)} is closed to armies, so the nearest open hex is used.")
    return at
