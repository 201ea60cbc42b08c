import pytest

from exploration.briefing import rolls_due
from tests.charts.bands import LUSTRIA
from tests.charts.season import Season
from tests.charts.test_lustria import MAZE, lost_in_the_maze


@pytest.mark.django_db
def test_no_roll_is_due_in_the_maze_until_a_battle_has_been_missed():
    band = Season(LUSTRIA)
    band.after_battle(MAZE, {"leads the search": "Second"})
    assert rolls_due(band.sheet) == []
    assert rolls_due(lost_in_the_maze([]).sheet) == ["Second: Lost in the maze"]
