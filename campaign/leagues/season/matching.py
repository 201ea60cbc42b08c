"""The pairing methods, on plain numbers: each entrant is its key, and a table is the entrants of one game.

A table of one is a bye. In a table of three, the last is the odd one out who was added to a pair.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

import networkx

from campaign.leagues.ahead import ahead

Table = tuple[int, ...]
Cost = Callable[[int, int], int]
NOBODY = -1
# Each concern outweighs the sum of all that come after it.
REMATCH, TURN, PLACE, POINTS = 10**36, 10**30, 10**24, 10**8
# Every three-way game is tried in a field of up to 15. In a larger one the first few all but always serve.
TRIO_CANDIDATES, TRIO_EFFORT = 21, 110_000
QUICKLY_MATCHED = 64


class Past:
    """What earlier tables mean for the next ones. `friendlies` are games that nobody paired."""

    def __init__(self, tables: Iterable[Table] = (), friendlies: Iterable[Table] = ()) -> None:
        self.tables = list(tables)
        matches = [*self.tables, *friendlies]
        self.met = Counter(frozenset(pair) for table in matches for pair in combinations(table, 2))
        self.byes = Counter(table[0] for table in self.tables if len(table) == 1)
        self.trios = Counter(each for table in self.tables if len(table) > 2 for each in table)
        self.seen = {each for table in matches for each in table}

    def rematches(self, tables: Iterable[Table]) -> int:
        return sum(self.met[frozenset(pair)] for table in tables for pair in combinations(table, 2))

    def claim_to_play(self, entrant: int) -> int:
        """The bye goes to one with the least. A late joiner should not sit out their first round too."""
        return 2 * self.byes[entrant] + (entrant not in self.seen)


def _cheapest(entrants: Sequence[int], cost: Cost) -> list[Table]:
    """The perfect matching that costs least, in the order of `entrants`. An odd one out meets NOBODY."""
    members = [*entrants, NOBODY] if len(entrants) % 2 else list(entrants)
    costs = tuple(
        (one, other, cost(members[one], members[other])) for one, other in combinations(range(len(members)), 2)
    )
    pairs = ahead(_matched, costs) if len(members) > QUICKLY_MATCHED else _matched(costs)
    return [tuple(members[place] for place in pair if members[place] != NOBODY) for pair in pairs]


def _matched(costs: Sequence[tuple[int, int, int]]) -> list[list[int]]:
    ceiling, graph = max((cost for _, _, cost in costs), default=0) + 1, networkx.Graph()
    graph.add_weighted_edges_from((one, other, ceiling - cost) for one, other, cost in costs)
    return sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))


def swiss(points: Mapping[int, int], past: Past, three_way: bool) -> list[Table]:
    """Like meets like, with the fewest rematches that there can be. `points` is in the order of the standings."""
    order = list(points)
    place = {entrant: number for number, entrant in enumerate(order)}

    def cost(one: int, other: int) -> int:
        if other == NOBODY:
            return past.claim_to_play(one) * TURN + (len(order) - place[one]) * PLACE
        apart = (points[one] - points[other]) ** 2 * POINTS + (place[one] - place[other]) ** 2
        return past.met[frozenset((one, other))] * REMATCH + apart

    if len(order) % 2 == 0 or len(order) < 3 or not three_way:
        return sorted(_cheapest(order, cost), key=lambda table: len(table) == 1)

    def burden(trio: Table) -> tuple[int, ...]:
        return past.rematches([trio]), sum(past.trios[each] ** 2 for each in trio), -sum(map(place.__getitem__, trio))

    candidates = sorted(order, key=lambda each: (past.trios[each], -place[each]))[:TRIO_CANDIDATES]
    trios = sorted(combinations(sorted(candidates, key=place.__getitem__), 3), key=burden)
    best: list[Table] = []
    for trio in trios[: max(3, TRIO_EFFORT // len(order) ** 2)]:
        if best and past.rematches([trio]) >= past.rematches(best):
            break
        tables = [*_cheapest([each for each in order if each not in trio], cost), trio]
        if not best or past.rematches(tables) < past.rematches(best):
            best = tables
    return best


def round_robin(entrants: Sequence[int], past: Past, three_way: bool) -> list[Table]:
    """The next turn of the circle. If the field has changed, whatever repeats the fewest pairings."""
    # An odd one out takes the circle's bye, even when they then join a pair.
    paired = Counter(frozenset(table[:2]) for table in past.tables)
    paired.update(frozenset(table[2:]) for table in past.tables if len(table) == 3)

    def cost(one: int, other: int) -> int:
        pair = frozenset((one, other)) - {NOBODY}
        newcomer = len(pair) == 1 and bool(past.tables) and not pair & past.seen
        return 2 * paired[pair] + newcomer

    def total(tables: list[Table]) -> int:
        return sum(cost(table[0], table[1] if len(table) > 1 else NOBODY) for table in tables)

    fixed, *circle = [NOBODY, *entrants] if len(entrants) % 2 else entrants
    turns = []
    for turn in range(len(circle)):
        members = [fixed, *circle[turn:], *circle[:turn]]
        pairs = [(members[place], members[-1 - place]) for place in range(len(members) // 2)]
        turns.append([tuple(each for each in pair if each != NOBODY) for pair in pairs])
    tables = min(turns, key=total)
    if total(tables):
        tables = min(tables, _cheapest(entrants, cost), key=total)
    tables = sorted(tables, key=lambda table: len(table) == 1)
    return join_a_pair(tables[:-1], tables[-1][0], past) if three_way and len(entrants) % 2 else tables


def join_a_pair(tables: Sequence[Table], entrant: int, past: Past) -> list[Table]:
    """Make a three-way game of the pair that suits best. With no pair to join, the entrant has a bye."""
    host = min(
        (table for table in tables if len(table) == 2),
        key=lambda pair: (past.rematches((each, entrant) for each in pair), sum(past.trios[each] for each in pair)),
        default=(),
    )
    return [*(table for table in tables if table != host), (*host, entrant)]


def draw(entrants: Sequence[int], past: Past, three_way: bool, hat: Random) -> list[Table]:
    """Names out of a hat. A bye or a three-way game falls to those who have had the fewest."""
    order = hat.sample(entrants, len(entrants))
    odd: list[int] = []
    if len(order) % 2:
        odd = (
            sorted(order, key=lambda each: past.trios[each])[:3] if three_way else [min(order, key=past.claim_to_play)]
        )
    rest = [each for each in order if each not in odd]
    return [*zip(rest[::2], rest[1::2], strict=True), *([tuple(odd)] if odd else [])]
