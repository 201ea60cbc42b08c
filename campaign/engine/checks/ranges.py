"""Faults in dice and ranges that do not stop a pack from loading."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence

from campaign.engine.errors import PackFault, RuleError
from campaign.engine.odds import ways
from campaign.engine.packs.layers import Path
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.tables import Row, Table, bounds, covers
from campaign.engine.packs.walking import Written
from campaign.engine.verbs.rolls import RollDice, RollOnTable


def faults(pack: Pack, parts: Sequence[Written]) -> Iterator[PackFault]:
    for part in parts:
        match part.value:
            case Table(dice=None, rows=rows) if any(not bounds(row.roll) for row in rows):
                for place, row in enumerate(rows):
                    if re.fullmatch(r"(\d)\1+", row.roll):
                        yield PackFault(
                            f"write matching dice apart: {' '.join(row.roll)}", (*part.path, "rows", place, "roll")
                        )
            case Table(dice=None, rows=rows):
                for (_, end, _), (start, _, _) in itertools.pairwise(_spans(rows)):
                    if start > end + 1:
                        gap = f"{end + 1:.0f}" + (f" to {start - 1}" if start > end + 2 else "")
                        yield PackFault(f"no row has {gap}", part.path)
            case Table(dice=dice, rows=rows) if dice:
                totals = sorted(ways(dice))
                yield from _never(rows, totals, f"{dice}", (*part.path, "rows"))
            case RollDice(results=rows) as step if rows:
                yield from _overlaps(rows, (*part.path, "results"))
                if totals := totals_of(step):
                    yield from _never(rows, totals, f"{step.roll}", (*part.path, "results"))
                    yield from _for_other_dice(rows, totals, f"{step.roll}", (*part.path, "results"))
            case RollOnTable(table=id) if id in pack.tables and pack.tables[id].dice is None:
                yield PackFault(f"“{id}” has no dice to roll. Use look_up for it.", (*part.path, "table"))


def totals_of(step: RollDice) -> list[int]:
    """What it can come to, or nothing if that depends on the roster or would take long to count."""
    try:
        return sorted(ways(step.roll)) if math.prod(step.roll.sides) <= 216 else []
    except RuleError:
        return []


def _spans(rows: Sequence[Row]) -> list[tuple[int, float, int]]:
    return sorted((*span, place) for place, row in enumerate(rows) if (span := bounds(row.roll)))


def _overlaps(rows: Sequence[Row], path: Path) -> Iterator[PackFault]:
    for (_, end, one), (start, _, other) in itertools.pairwise(_spans(rows)):
        if start <= end:
            yield PackFault(f"{start} is in rows {rows[one].roll} and {rows[other].roll}", (*path, other, "roll"))


def _for_other_dice(rows: Sequence[Row], totals: list[int], dice: str, path: Path) -> Iterator[PackFault]:
    """Results may leave gaps. But if they begin below the dice and stop short of them, the dice have been changed."""
    if (spans := _spans(rows)) and 0 < spans[0][0] < totals[0] and (last := spans[-1][1]) < totals[-1]:
        yield PackFault(f"{dice} gives {totals[0]} to {totals[-1]}, but these are for {spans[0][0]} to {last}", path)


def _never(rows: Sequence[Row], totals: list[int], dice: str, path: Path) -> Iterator[PackFault]:
    for place, row in enumerate(rows):
        if not any(covers(row.roll, total) for total in totals):
            yield PackFault(f"{dice} never gives {row.roll}", (*path, place, "roll"))
