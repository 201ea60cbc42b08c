"""Whether a tally of six-sided dice is out of the ordinary.

Each tally gets seven two-sided tests: one of its total, and one of each face's count. The counts are tested exactly,
since the chi-squared approximation raises false alarms this far into the tail. A Bonferroni correction spreads
`FALSE_ALARMS` over every test on the page.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

FACES = range(1, 7)
FAIR_MEAN = 3.5
FAIR_VARIANCE = 35 / 12
FEWEST_DICE = 60
FALSE_ALARMS = 0.01
TESTS = len(FACES) + 1
FACE_NAMES = ("ones", "twos", "threes", "fours", "fives", "sixes")


@dataclass(frozen=True)
class Tally:
    counts: Sequence[int]

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def total(self) -> int:
        return sum(face * count for face, count in zip(FACES, self.counts, strict=True))

    @property
    def mean(self) -> float:
        return self.total / self.dice

    @property
    def enough(self) -> bool:
        return self.dice >= FEWEST_DICE


def chance_of_total(total: int, dice: int) -> float:
    """Of fair dice landing at least this far from their mean. The normal curve errs on the high side in the tails."""
    gap = max(abs(total - FAIR_MEAN * dice) - 0.5, 0)
    return math.erfc(gap / math.sqrt(2 * FAIR_VARIANCE * dice))


def chance_of_count(count: int, dice: int) -> float:
    """Twice the binomial tail in which one face's count lies."""

    def exactly(hits: int) -> float:
        ways = math.lgamma(dice + 1) - math.lgamma(hits + 1) - math.lgamma(dice - hits + 1)
        return math.exp(ways + (dice - hits) * math.log(5) - dice * math.log(6))

    chance = 0.0
    for hits in range(count, dice + 1) if count * 6 >= dice else range(count, -1, -1):
        chance, before = chance + exactly(hits), chance
        if chance == before:  # the terms only shrink from here on
            break
    return min(2 * chance, 1)


def oddity(tally: Tally, tallies: int) -> str:
    """What is unusual about it, or nothing. `tallies` is how many on the page have enough dice to be tested."""
    if not tally.enough:
        return ""
    dice = tally.dice
    tests = [(chance_of_total(tally.total, dice), "higher rolls" if tally.mean > FAIR_MEAN else "lower rolls")]
    for name, count in zip(FACE_NAMES, tally.counts, strict=True):
        tests.append((chance_of_count(count, dice), f"{'more' if count * 6 > dice else 'fewer'} {name}"))
    chance, what = min(tests)
    return what if chance < FALSE_ALARMS / (TESTS * tallies) else ""
