from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.terrain.hexes import Direction, Grid, Hex, direction_to, distance
from events.terrain.paths import cheapest_path, path_to_nearest, reach

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def hexes_of(grid):
    """Edges and corners are as likely as the middle."""

    def along(side):
        return st.sampled_from([1, side]) | st.integers(1, side)

    return st.builds(Hex, along(grid.columns), along(grid.rows))


@st.composite
def on_a_grid(draw, count, largest=60):
    grid = Grid(draw(st.integers(1, largest)), draw(st.integers(1, largest)))
    return grid, *(draw(hexes_of(grid)) for _ in range(count))


def flat(start, end):
    return 1


def test_even_columns_sit_lower():
    assert Hex(3, 3).around() == [(3, 2), (4, 2), (4, 3), (3, 4), (2, 3), (2, 2)]
    assert Hex(4, 3).around() == [(4, 2), (5, 3), (5, 4), (4, 4), (3, 4), (3, 3)]


def test_corners_have_two_or_three_neighbours():
    grid = Grid(22, 17)
    assert [len(grid.neighbours(Hex(*at))) for at in [(1, 1), (22, 1), (1, 17), (22, 17)]] == [2, 3, 3, 2]


@pytest.mark.parametrize(("radius", "count"), [(0, 1), (1, 7), (2, 19), (6, 127)])
def test_a_radius_clear_of_the_edges_is_a_whole_hexagon(radius, count):
    assert len(Grid(22, 17).within(Hex(11, 9), radius)) == len(Grid(22, 17).within(Hex(12, 9), radius)) == count


@seeded
@given(on_a_grid(3))
def test_distance_is_a_metric(case):
    _, a, b, c = case
    assert distance(a, b) == distance(b, a)
    assert (distance(a, b) == 0) == (a == b)
    assert distance(a, c) <= distance(a, b) + distance(b, c)


@seeded
@given(on_a_grid(1), st.sampled_from(Direction), st.integers(1, 9))
def test_steps_add_up_and_can_be_retraced(case, direction, steps):
    start = at = case[1]
    for _ in range(steps):
        before, at = at, at.step(direction)
        assert direction_to(before, at) == direction
        assert at.step(direction.opposite) == before
    assert distance(start, at) == steps
    assert (direction_to(start, at) is None) == (steps > 1)


@seeded
@given(on_a_grid(1, largest=14), st.integers(0, 8))
def test_a_radius_is_what_that_many_steps_reach(case, radius):
    grid, centre = case
    ring = {centre}
    for _ in range(radius):
        ring |= {near for at in ring for near in grid.neighbours(at)}
    assert sorted(grid.within(centre, radius)) == sorted(ring)
    assert reach(grid, centre, flat, radius) == {at: distance(centre, at) for at in ring}


@seeded
@given(on_a_grid(2, largest=7), st.randoms(use_true_random=False))
def test_the_path_found_is_walkable_and_none_is_cheaper(case, chance):
    grid, start, end = case
    prices = {at: chance.choice([0.5, 1, 2, 4, None]) for at in grid.hexes()}
    # Relaxing every step until nothing improves is slow, and plainly right.
    best, improved = {start: 0}, True
    while improved:
        improved = False
        for at in list(best):
            for near in grid.neighbours(at):
                if prices[near] and best[at] + prices[near] < best.get(near, 1e9):
                    best[near], improved = best[at] + prices[near], True
    assert reach(grid, start, lambda _, to: prices[to]) == best
    path = cheapest_path(grid, start, end, lambda _, to: prices[to])
    if end not in best:
        assert path is None
        return
    walked = [start, *path.hexes]
    assert (walked[-1], path.cost) == (end, best[end])
    assert all(grid.holds(to) and distance(at, to) == 1 for at, to in pairwise(walked))
    assert path.costs == [sum(prices[at] for at in path.hexes[: n + 1]) for n in range(len(path.hexes))]


def test_a_limit_cuts_a_search_short_and_the_nearest_goal_wins():
    grid = Grid(9, 9)
    assert cheapest_path(grid, Hex(1, 1), Hex(1, 6), flat, limit=4) is None
    assert cheapest_path(grid, Hex(1, 1), Hex(1, 5), flat, limit=4).cost == 4
    assert path_to_nearest(grid, Hex(1, 1), {Hex(9, 9), Hex(1, 3)}.__contains__, flat).hexes == [(1, 2), (1, 3)]


@pytest.mark.parametrize("text", ["", "7", "7,", "a,b", "1,2,3", "-1,2", "9999,1", "1,2" + " " * 30 + "x"])
def test_what_is_not_a_hex_is_refused(text):
    with pytest.raises(ValueError, match="column and row"):
        Hex.parse(text)


def test_a_hex_is_read_as_it_is_written():
    assert Hex.parse(str(Hex(7, 12))) == Hex.parse(" 7 12 ") == Hex.parse("7, 12") == (7, 12)
