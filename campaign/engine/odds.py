"""Exact chances, by counting every way that dice can fall."""

import itertools
import math
from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression
from campaign.engine.expressions.values import whole

MOST_THROWS = 6**5


@lru_cache(maxsize=64)
def throws(dice: Expression) -> tuple[tuple[tuple[int, ...], int], ...]:
    """Every way that plain dice can fall, with its total."""
    if math.prod(dice.sides) > MOST_THROWS:
        raise RuleError(f"“{dice}” can fall in more than {MOST_THROWS} ways, too many for a table.")

    def unknown(name: str) -> Any:
        raise RuleError(f"A table's dice cannot depend on “{name}”.")

    every = itertools.product(*(range(1, sides + 1) for sides in dice.sides))
    return tuple((faces, whole(dice.evaluate(unknown, faces), dice)) for faces in every)


def ways(dice: Expression) -> Counter[int]:
    """In how many ways each total comes up."""
    return Counter(total for _, total in throws(dice))


def multiple_in(faces: list[int]) -> list[int]:
    """The largest set of matching dice, and between equal sets the higher."""
    count, face = max(((count, face) for face, count in Counter(faces).items()), default=(0, 0))
    return [face] * count if count > 1 else []


@cache
def pool_odds(dice: int) -> tuple[dict[str, Fraction], dict[int, Fraction]]:
    """For so many D6, the chance of each multiple (such as "3 3 3", or "" for none) and of each total."""
    multiples: Counter[str] = Counter()
    totals: Counter[int] = Counter()
    for faces in itertools.combinations_with_replacement(range(1, 7), dice):
        orders = math.factorial(dice) // math.prod(map(math.factorial, Counter(faces).values()))
        multiples[" ".join(map(str, multiple_in(list(faces))))] += orders
        totals[sum(faces)] += orders
    return (
        {multiple: Fraction(count, 6**dice) for multiple, count in multiples.items()},
        {total: Fraction(count, 6**dice) for total, count in totals.items()},
    )


def set_odds(dice: int, size: int, or_more: bool) -> Fraction:
    """The chance that exactly `size` of so many D6 show one given face, or with `or_more` at least that many."""
    sizes = range(size, (dice if or_more else min(size, dice)) + 1)
    return sum((Fraction(math.comb(dice, each) * 5 ** (dice - each), 6**dice) for each in sizes), Fraction())
