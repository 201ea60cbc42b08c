from collections import Counter
from itertools import combinations
from random import Random

import pytest

from campaign.leagues.season.matching import Past, draw, round_robin, swiss

METHODS = {
    "swiss": lambda field, past, three_way, dice: swiss({each: dice.randrange(9) for each in field}, past, three_way),
    "round robin": lambda field, past, three_way, dice: round_robin(field, past, three_way),
    "draw": draw,
}


def every_seating(field, odd):
    """All the ways to seat a field in pairs, with one table of `odd` if that is not 0."""
    if odd:
        for table in combinations(field, odd):
            yield from ([table, *rest] for rest in every_seating([each for each in field if each not in table], 0))
    elif not field:
        yield []
    else:
        for other in field[1:]:
            yield from ([(field[0], other), *rest] for rest in every_seating([e for e in field[1:] if e != other], 0))


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


@pytest.mark.parametrize("three_way", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_everyone_is_seated_once_while_the_field_changes(method, three_way):
    for seed in range(15):
        dice, tables = Random(seed), []
        for _ in range(5):
            field = sorted(dice.sample(range(1, 13), dice.randint(2, 12)))
            seated = METHODS[method](field, Past(tables), three_way, dice)
            assert sorted(each for table in seated for each in table) == field
            assert [len(table) for table in seated if len(table) != 2] == [3 if three_way else 1] * (len(field) % 2)
            tables += seated


@pytest.mark.parametrize("three_way", [False, True])
@pytest.mark.parametrize("size", range(3, 9))
def test_swiss_has_no_more_rematches_than_the_best_of_all_seatings(size, three_way):
    field = list(range(1, size + 1))
    for seed in range(4):
        dice, tables = Random(seed), []
        for _ in range(size + 1):
            met, seated = meetings(tables), METHODS["swiss"](field, Past(tables), three_way, dice)
            options = every_seating(field, size % 2 * (3 if three_way else 1))
            fewest = min(sum(met[pair] for pair in meetings(option)) for option in options)
            assert sum(met[pair] for pair in meetings(seated)) == fewest
            tables += seated


def test_swiss_matches_like_with_like_and_gives_the_last_the_bye():
    assert swiss({1: 6, 2: 6, 3: 3, 4: 3, 5: 0}, Past(), False) == [(1, 2), (3, 4), (5,)]
    assert swiss({1: 6, 2: 6, 3: 3, 4: 3, 5: 0}, Past(), True) == [(1, 2), (3, 4, 5)]


def test_swiss_looks_past_the_top_table():
    # Pairing the leaders would leave 3 and 4 to meet again.
    assert swiss({1: 6, 2: 6, 3: 0, 4: 0}, Past([(3, 4), (1, 3)]), False) == [(1, 4), (2, 3)]


@pytest.mark.parametrize("size", range(2, 14))
def test_a_round_robin_has_everyone_meet_everyone_and_then_again(size):
    field, tables = list(range(1, size + 1)), []
    for cycle in (1, 2):
        for _ in range(size - 1 + size % 2):
            tables += round_robin(field, Past(tables), False)
        assert meetings(tables) == {frozenset(pair): cycle for pair in combinations(field, 2)}
        assert Past(tables).byes == dict.fromkeys(field if size % 2 else [], cycle)


@pytest.mark.parametrize("size", [3, 5, 7, 9])
def test_a_round_robin_with_three_way_games_misses_no_pair(size):
    field, tables = list(range(1, size + 1)), []
    for _ in field:
        tables += round_robin(field, Past(tables), True)
    assert len(meetings(tables)) == size * (size - 1) // 2


@pytest.mark.parametrize("method", METHODS)
def test_nobody_has_a_second_bye_while_another_has_had_none(method):
    for seed in range(10):
        dice, field, tables = Random(seed), list(range(1, 10)), []
        for _ in range(5):
            tables += METHODS[method](field, Past(tables), False, dice)
        assert list(Past(tables).byes.values()) == [1] * 5


@pytest.mark.parametrize("method", METHODS)
def test_a_late_joiner_is_not_given_the_bye(method):
    for seed in range(10):
        assert (5,) not in METHODS[method]([1, 2, 3, 4, 5], Past([(1, 2), (3, 4)]), False, Random(seed))


def test_a_draw_gives_each_opponent_about_as_often():
    hat = Random(1)
    drawn = meetings(table for _ in range(900) for table in draw([1, 2, 3, 4], Past(), False, hat))
    assert len(drawn) == 6
    assert all(250 < count < 350 for count in drawn.values())


@pytest.mark.parametrize("method", ["swiss", "draw"])
def test_three_way_games_go_round(method):
    for seed in range(10):
        dice, field, tables = Random(seed), list(range(1, 16)), []
        for _ in range(3):
            tables += METHODS[method](field, Past(tables), True, dice)
        assert list(Past(tables).trios.values()) == [1] * 9
