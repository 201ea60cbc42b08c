"""A Hero who is lost in the Maze."""

from tests.exploration.charts.bands import LUSTRIA
from tests.exploration.charts.season import Season

DARTS, BOULDER, MAZE, NEST, DOOR = "1 1 1", "3 3 3 3 3", "4 4 4 4 4", "5 5 5 5 5", "6 6 6 6 6"
WAY_OUT, FOUND = "seeks the way out", "find from the maze"


def lost_in_the_maze(rolls):
    """Second misses a battle, and one more for each of these rolls."""
    band = Season(LUSTRIA)
    band.after_battle(MAZE, {"leads the search": "Second"})
    for cues in ({}, *({WAY_OUT: roll} for roll in rolls)):
        band.before_battle(cues)
        assert len(band.questions(WAY_OUT)) == len(cues)
        assert "Second" not in band.after_battle()
    return band
