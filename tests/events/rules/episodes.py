"""Things that several tests bring about on a map in memory."""

from tests.events.rules.table import BLUE, RED


def clash(t, at=(10, 6)):
    """Red marches south on Blue."""
    red, blue = t.army(RED, at[0], at[1] - 1), t.army(BLUE, *at)
    t.begin()
    t.order(red, *at)
    t.move(rest=1)
    return red, blue


NURGLE = 3


def rise(t, mark=NURGLE, rest=1):
    seat = t.site("fort", 11, 9)
    t.begin(43, dice=[mark], rest=rest)
    return seat
